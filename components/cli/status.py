"""`ml-platform status`."""

import json
import shutil

import click

from ..clients.kubectl import Kubectl
from ..errors import PlatformError
from ..status.reading import read_status
from ..status.text import format_status
from .display import Display
from .terminal import is_terminal


@click.command("status")
@click.option(
    "-a", "--all", "show_all", is_flag=True, help="List every job, and every run of a sweep, by its full name."
)
@click.option("--json", "as_json", is_flag=True, help="Print the same facts as JSON, with every job.")
def run(show_all: bool, as_json: bool) -> int:
    """Show each node group's GPUs, each team's use, and the running and waiting jobs.

    The cluster is that of kubectl's current context. The figures lag behind it by about 5 seconds at most. If they
    are out of date because the capacity controller is down, the command says so and exits with 1.

    \b
    Examples:
      ml-platform status
      ml-platform status --all | grep researcher-1
    """
    with Display() as display:
        display.show_activity("Reading the lab's status")
        status, now = read_status(Kubectl())
        display.clear_activity()
        if as_json:
            # `json.dumps` escapes every character that a terminal could take for a command.
            print(json.dumps(status.model_dump(mode="json"), indent=2))
        else:
            width = shutil.get_terminal_size().columns if is_terminal() else None
            for line in format_status(status, now=now, show_all=show_all, width=width):
                display.print_line(line.text, style=line.style)
    return PlatformError.exit_code if status.outage else 0
