"""`ml-platform shell`."""

import sys
from dataclasses import replace
from typing import Any

import click

from ..clients.kubectl import Kubectl
from ..errors import PlatformError, UsageError
from ..jobs.following import say
from ..jobs.lab import Lab
from ..jobs.shell import jupyter, lifecycle, manifests
from ..jobs.shell.lifecycle import Shell
from ..jobs.shell.ssh import EXIT_CONNECTION_FAILED, Ssh, read_public_key
from ..jobs.sizing import Request
from .job_options import print_manifests, read_size, read_time, sizing_options

_NEXT_STEPS = "To return to it: ml-platform shell\nTo end it:       ml-platform shell --stop"


@click.command("shell", context_settings={"allow_interspersed_args": False})
@click.argument("command", nargs=-1, type=click.UNPROCESSED)
@click.option("--jupyter", "opens_jupyter", is_flag=True, help="Open JupyterLab in your browser.")
@click.option("--ssh", "sets_up_ssh", is_flag=True, help="Print the host's name for ssh, scp and VS Code.")
@click.option("--stop", is_flag=True, help="End your shell, and free its GPUs. Your home folder stays.")
@sizing_options
@click.option("--time", type=read_time, metavar="TIME", help=f"The time limit. [default: {manifests.DEFAULT_TIME}]")
@click.option(
    "--idle", type=read_time, metavar="TIME", help=f"End when idle for this long. [default: {manifests.DEFAULT_IDLE}]"
)
@click.option(
    "--home-size",
    type=read_size,
    metavar="SIZE",
    help=f"The size of your home folder, which can only grow. [default: {manifests.DEFAULT_HOME_SIZE}]",
)
@click.option("--no-browser", is_flag=True, help="With --jupyter, only print the link.")
@click.option("--dry-run", is_flag=True, help="Print the YAML of a new shell, and start nothing.")
def run(
    command: tuple[str, ...],
    opens_jupyter: bool,
    sets_up_ssh: bool,
    stop: bool,
    idle: str | None,
    home_size: str | None,
    no_browser: bool,
    dry_run: bool,
    **sizing: Any,
) -> int:
    """Open a terminal, JupyterLab or SSH on a GPU, or run COMMAND there.

    You have one shell in each of your teams. If the shell is running, this command returns to it. Your home folder
    stays from one shell to the next. The cluster is that of kubectl's current context.

    \b
    Examples:
      ml-platform shell
      ml-platform shell --gpus 2 --time 4h --jupyter
      ml-platform shell --ssh
      ml-platform shell --stop
    """
    if sum(map(bool, (command, opens_jupyter, sets_up_ssh, stop))) > 1 or (stop and dry_run):
        raise UsageError("Choose one of COMMAND, --jupyter, --ssh and --stop. All but --stop can go with --dry-run.")
    lab = Lab(Kubectl())
    owner, request = lab.require_owner(), Request(**sizing)
    shell = None if dry_run else lifecycle.find_running(lab, owner, queue=request.queue)
    if stop:
        return _stop(lab, shell)

    wish = manifests.Wish(request=request, owner=owner, public_key=read_public_key(), idle=idle, home_size=home_size)
    if shell is None:
        new = lifecycle.plan_shell(lab, replace(wish, request=replace(request, nodes=1)))
        if dry_run:
            print_manifests([new.home, new.job])
            return 0
        shell = lifecycle.start(lab, new)
    else:
        lifecycle.require_same(shell, wish)
    lifecycle.wait_until_ready(lab, shell)

    ssh = Ssh.set_up(lab, shell)
    if sets_up_ssh:
        say(ssh.write_instructions())
        click.echo(ssh.host)
        return 0
    try:
        exit_code = jupyter.serve(lab, shell, ssh, opens_browser=not no_browser) if opens_jupyter else ssh.run(command)
    except (KeyboardInterrupt, PlatformError):
        say(f"\nYour shell goes on until it is idle.\n{_NEXT_STEPS}")
        raise
    return _leave(lab, shell, exit_code, offers_to_stop=not command and not opens_jupyter)


def _stop(lab: Lab, shell: Shell | None) -> int:
    if shell is None:
        say("You have no shell running.")
    else:
        lifecycle.stop(lab, shell)
        say("Your shell has ended. Your home folder stays.")
    return 0


def _leave(lab: Lab, shell: Shell, exit_code: int, *, offers_to_stop: bool) -> int:
    if exit_code == EXIT_CONNECTION_FAILED:
        say("The connection has closed. If your shell is still running, `ml-platform shell` returns to where you were.")
    elif not lifecycle.is_running(lab, shell):
        say("Your shell has ended. Your home folder stays.")
    elif offers_to_stop and sys.stdin.isatty() and _wants_to_stop():
        _stop(lab, shell)
    else:
        say(f"Your shell goes on until it is idle.\n{_NEXT_STEPS}")
    return exit_code


def _wants_to_stop() -> bool:
    try:
        return click.confirm("End the shell and everything that runs in it, to free its GPUs?", default=True, err=True)
    except click.Abort:
        return False
