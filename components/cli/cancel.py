"""`ml-platform cancel`."""

import click

from ..clients.kubectl import Kubectl
from ..clients.wording import format_count
from ..errors import UsageError
from ..jobs import creation
from ..jobs.finding import find_target, read_ending
from ..jobs.lab import Lab


@click.command("cancel")
@click.argument("name")
def run(name: str) -> None:
    """Stop a job, a sweep, or one run of a sweep, whether it is waiting or running.

    A running job gets SIGTERM, and then has its grace period to save its work. To stop a ClearML task, choose Abort in
    ClearML.

    \b
    Examples:
      ml-platform cancel train-a1b2c
      ml-platform cancel sweep-d3e4f-17
    """
    lab = Lab(Kubectl())
    target = find_target(lab, name)
    if target is None:
        raise UsageError(f"Your teams have no job called {name}. `ml-platform status` lists the jobs.")
    jobs = target.read_jobs(lab.kubectl)
    unfinished = [job for job in jobs if read_ending(job, []) is None]
    if not unfinished:
        click.echo(f"{name} has already ended.")
        return
    if target.is_submission:
        creation.delete(lab.kubectl, target.namespace, name, kinds="jobs.batch")
    else:
        lab.kubectl.run("delete", "jobs.batch", name, "--wait=false", "--ignore-not-found", namespace=target.namespace)
    runs = f", with {format_count(len(unfinished), 'unfinished run')}" if len(jobs) > 1 else ""
    click.echo(f"Cancelled {name}{runs}.")
