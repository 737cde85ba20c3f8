"""`ml-platform usage`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import click

from ..clients.kubectl import Kubectl
from ..clients.prometheus import Prometheus, connect_to_service, connect_to_url
from ..errors import PlatformError
from ..manifests.names import SERVERS_NAMESPACE
from ..services.monitoring.servers import USAGE_HISTORY
from ..usage import formats
from ..usage.lines import COLUMNS_BY, keep_team
from ..usage.page import format_page
from ..usage.period import choose_period
from ..usage.reading import Usage, read_usage
from .display import Display

_FORMATS = ("table", "csv", "json", "html")


@click.command("usage")
@click.option("--month", metavar="YYYY-MM", help="One month. By default: this month, until now.")
@click.option("--from", "since", metavar="DATE", help="The first day, or a time such as 2026-11-30T14:00.")
@click.option("--to", "until", metavar="DATE", help="The last day, or a time. By default: now.")
@click.option("--by", type=click.Choice(list(COLUMNS_BY)), default="team", help="What a line is. By default: team.")
@click.option("--team", metavar="NAME", help="Report only this team's jobs.")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(_FORMATS),
    help="By default: the ending of the output file, or else table.",
)
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write the report to this file.")
@click.option("--prometheus", "url", metavar="URL", help="A Prometheus of your own that runs the stack's rules.")
def run(
    month: str | None,
    since: str | None,
    until: str | None,
    by: str,
    team: str | None,
    format_name: str | None,
    output: Path | None,
    url: str | None,
) -> None:
    """Report who held the GPUs in a period, how busy the GPUs were, and what the nodes cost.

    The cluster is that of kubectl's current context. Days and times are in UTC.
    """
    period = choose_period(month=month, since=since, until=until, now=datetime.now(UTC))
    with Display() as display:
        display.show_activity(f"Reading the usage of {period}")
        with _connect(url) as prometheus:
            usage = read_usage(prometheus, period)
    if team is not None:
        usage = keep_team(usage, team)

    format_name = format_name or _guess_format(output)
    report = _format_report(usage, format_name, by)
    if output:
        output.write_text(report, encoding="utf-8")
    else:
        print(report, end="")
    # CSV has no place for remarks, and whoever writes a file should see them before sending it on.
    if output or format_name == "csv":
        print(formats.format_remarks(usage), end="", file=sys.stderr)


@contextmanager
def _connect(url: str | None) -> Iterator[Prometheus]:
    if url is not None:
        with connect_to_url(url) as prometheus:
            yield prometheus
        return
    kubectl, service = Kubectl(), USAGE_HISTORY.name
    if not kubectl.get("service", service, namespace=SERVERS_NAMESPACE):
        raise PlatformError(
            f"This cluster has no server {service}, which keeps the usage data. Either the stack has monitoring "
            "switched off, or kubectl points at another cluster. If your own Prometheus runs the stack's rules, give "
            "its address with --prometheus."
        )
    with connect_to_service(
        kubectl, namespace=SERVERS_NAMESPACE, service=service, port=USAGE_HISTORY.listens_on
    ) as prometheus:
        yield prometheus


def _guess_format(output: Path | None) -> str:
    ending = output.suffix.lower().removeprefix(".") if output else ""
    return ending if ending in _FORMATS else "table"


def _format_report(usage: Usage, format_name: str, by: str) -> str:
    if format_name == "html":
        return format_page(usage)
    if format_name == "csv":
        return formats.format_csv(usage, by)
    if format_name == "json":
        return formats.format_json(usage, by)
    return formats.format_table(usage, by)
