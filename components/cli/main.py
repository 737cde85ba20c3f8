"""The entry point: finds the subcommand, runs it, and turns its errors into a message and an exit code."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from ..errors import PlatformError, UsageError

_EXIT_INTERRUPTED = 130

# The summaries are here so that `--help` imports no subcommand.
_COMMANDS = {
    "init": "Start a new project, with a stack file and GitHub workflows.",
    "check": "List a stack file's problems, or what the stack gives and costs.",
    "diff": "Say what a change to stack files would do, as Markdown.",
    "render": "Run the Pulumi program offline, and write its resources to files.",
    "doctor": "Check the AWS account and the running lab, or run a smoke job.",
    "login": "Sign in to a lab, and set up ClearML's and MLflow's clients.",
    "connect": "Open a tunnel to ClearML and MLflow, through your kubeconfig.",
    "submit": "Run a command on a queue, with the code in the current folder.",
    "shell": "Open a terminal, JupyterLab or SSH on a GPU.",
    "logs": "Print the output of a job.",
    "cancel": "Stop a job, whether it is waiting or running.",
    "why": "Say why a pod, Job or ClearML task is pending.",
    "usage": "Report who held the GPUs, how busy they were, and the cost.",
    "rules": "Print the Prometheus rules, for a Prometheus of your own.",
    "recover": "Repair Pulumi's state after `pulumi up` was killed.",
}


class _LazyGroup(click.Group):
    """Imports only the subcommand that runs. Pulumi takes seconds to load, and `check` needs none of it."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"{__package__}.{cmd_name}").run
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="ml-platform", message="%(prog)s %(version)s")
def _root() -> None:
    """Run jobs on a lab's cluster, and check, compare and render the lab's stack files."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a subcommand and returns its exit code. The default arguments are those of the process."""
    if arguments is None:
        arguments = sys.argv[1:]
        if arguments and arguments[0] in ("check", "diff"):
            _tune_for_short_process()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows would otherwise get a code page that lacks most letters.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        exit_code: int | None = _root.main(arguments, prog_name="ml-platform", standalone_mode=False)
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except PlatformError as error:
        return _report(error)
    except BrokenPipeError:
        # Python flushes stdout once more at exit, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PlatformError.exit_code
    except OSError as error:
        return _report(UsageError(f"{error.filename}: {error.strerror}" if error.filename else error))
    except (click.Abort, KeyboardInterrupt):
        return _EXIT_INTERRUPTED
    return exit_code or 0


def _tune_for_short_process() -> None:
    """Saves time in `check` and `diff`, which need neither garbage collection nor pydantic's search for plugins."""
    gc.disable()
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"


def _report(error: PlatformError) -> int:
    print(f"ml-platform: {error}", file=sys.stderr)
    return error.exit_code
