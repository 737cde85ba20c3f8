"""`ml-platform doctor`: prints each finding as soon as a check makes it."""

import signal
import time
from pathlib import Path

import click

from ..clients.aws import Account
from ..clients.findings import Finding
from ..clients.wording import format_count
from ..config.problems import Problem
from ..config.reader import provider_settings
from ..doctor.checks import run_checks
from ..doctor.smoke import run_smoke_test
from ..errors import UsageError
from ..plan.scheduling.smoke import Route, routes
from ..plan.stack import Plan
from . import stack_file
from .display import Display


@click.command("doctor")
@stack_file.file_argument
@click.option("--queue", metavar="NAME", help="Send a smoke job through this queue, which may start a node.")
@click.option(
    "--timeout",
    type=click.IntRange(min=1, max=999_999_999),
    default=1800,
    show_default=True,
    metavar="SECONDS",
    help="How long to wait for the smoke job.",
)
def run(file: Path, queue: str | None, timeout: int) -> int:
    """Check the AWS account and the running lab, or run a smoke job.

    FILE is a stack file, such as Pulumi.dev.yaml. Without --queue, doctor only reads. The exit code is 1 if doctor
    finds an error.
    """
    # The stack file's own warnings are left to `check`.
    _, plan = stack_file.load_or_exit(file, show_warnings=False)
    route = None if queue is None else _find_route(plan, queue, file=file)
    account = Account(plan.cluster.region, provider_settings(file, "aws"))
    with Display() as display:
        report = _PrintedReport(display, shows_elapsed_time=route is not None)
        if route is None:
            run_checks(plan, account, report)
        else:
            _treat_termination_as_ctrl_c()
            run_smoke_test(plan, account, report, route=route, timeout=timeout)
        totals = f"{format_count(report.errors, 'error')}, {format_count(report.warnings, 'warning')}"
        display.print_line()
        display.print_line(f"{file}: {totals}.", style="bold")
    return 1 if report.errors else 0


def _find_route(plan: Plan, queue: str, *, file: Path) -> Route:
    routes_by_queue = routes(plan)
    if queue not in routes_by_queue:
        raise UsageError(f"{file} has no queue {queue!r}. Its queues are: {', '.join(routes_by_queue) or 'none'}.")
    return routes_by_queue[queue]


def _treat_termination_as_ctrl_c() -> None:
    """Lets doctor remove the smoke job when a CI job is cancelled or a terminal is closed."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if hasattr(signal, "SIGHUP"):  # Windows has none.
        signal.signal(signal.SIGHUP, signal.default_int_handler)


class _PrintedReport:
    """Prints findings, and counts the problems among them."""

    def __init__(self, display: Display, *, shows_elapsed_time: bool) -> None:
        self.errors = 0
        self.warnings = 0
        self._display = display
        self._shows_elapsed_time = shows_elapsed_time
        self._start_time = time.monotonic()

    def add(self, finding: Finding) -> None:
        if isinstance(finding, Problem):
            self._add_problem(finding)
        elif self._shows_elapsed_time:
            minutes, seconds = divmod(round(time.monotonic() - self._start_time), 60)
            self._display.print_labelled_line(f"{minutes:2}:{seconds:02}", finding, label_style="dim")
        else:
            self._display.print_labelled_line("ok:", finding, label_style="green")

    def show_activity(self, description: str) -> None:
        self._display.show_activity(description)

    def _add_problem(self, problem: Problem) -> None:
        if problem.severity == "error":
            self.errors += 1
        else:
            self.warnings += 1
        self._display.print_problem(problem)
