"""`ml-platform logs`."""

import click

from ..clients.kubectl import Kubectl
from ..errors import UsageError
from ..jobs import following, past_output
from ..jobs.finding import find_target
from ..jobs.lab import Lab


@click.command("logs")
@click.argument("name")
@click.option("-f", "--follow", is_flag=True, help="Go on until the job ends, and exit with the job's exit code.")
def run(name: str, follow: bool) -> int:
    """Print the output of a job, a sweep, or one run of a sweep.

    Once a job's node has gone, the output comes from your team's bucket.

    \b
    Examples:
      ml-platform logs --follow train-a1b2c
      ml-platform logs sweep-d3e4f-17
    """
    lab = Lab(Kubectl())
    target = find_target(lab, name)
    if target is None:
        if not past_output.print_copies(lab, name, namespace=None):
            raise UsageError(f"Your teams have no job called {name}. `ml-platform status` lists the jobs.")
        if follow:
            raise UsageError(f"{name} has been deleted, so its exit code is not known.")
        return 0
    if follow and not past_output.has_ended(lab, target):
        return following.follow(lab.kubectl, target)
    endings = past_output.print_output(lab, target)
    if not endings:
        return 0
    exit_code = following.report_endings(name, endings)
    return exit_code if follow else 0
