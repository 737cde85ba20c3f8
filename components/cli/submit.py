"""`ml-platform submit`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ..clients.kubectl import Kubectl
from ..clients.wording import format_count
from ..errors import UsageError
from ..jobs import code, creation, handwritten, sweeps
from ..jobs.finding import Target
from ..jobs.following import follow, say, tell_next_steps
from ..jobs.lab import Lab
from ..jobs.manifests import Submission, build_attachments, build_job, make_name
from ..jobs.sizing import Request, size_request
from .job_options import print_manifests, read_time, sizing_options

_OPTIONS_WITH_FILE = ("file", "queue", "priority", "detach", "dry_run")


def _read_variable(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        raise click.BadParameter(f"{name!r} is not NAME=VALUE, with a name of letters, digits and underscores.")
    return name, value


@click.command("submit", context_settings={"allow_interspersed_args": False})
@click.argument("command", nargs=-1, type=click.UNPROCESSED)
@sizing_options
@click.option("--nodes", type=click.IntRange(min=1), help="Run this many copies at once, as a gang.")
@click.option("--time", type=read_time, metavar="TIME", help="Stop the job after this long, such as 90m or 2d.")
@click.option("--array", metavar="RUNS", help="Run a sweep: 30 runs, or the runs 1-3,7. Each gets ML_PLATFORM_INDEX.")
@click.option("--name", metavar="NAME", help="The start of the job's name. By default, the folder's name.")
@click.option("--env", type=_read_variable, metavar="NAME=VALUE", multiple=True, help="A variable that is no secret.")
@click.option("--exclude", metavar="PATTERN", multiple=True, help="Leave these files out of the upload.")
@click.option("--no-code", is_flag=True, help="Upload nothing, as for a command that is in the image.")
@click.option("--no-install", is_flag=True, help="Do not install the folder's requirements.txt.")
@click.option(
    "-f",
    "--file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Submit a hand-written manifest, with the team's mounts, secrets and logins added.",
)
@click.option("-d", "--detach", is_flag=True, help="Print the job's name and exit, without waiting.")
@click.option("--dry-run", is_flag=True, help="Print the YAML, and submit nothing.")
def run(
    command: tuple[str, ...],
    array: str | None,
    name: str | None,
    env: Sequence[tuple[str, str]],
    exclude: Sequence[str],
    no_code: bool,
    no_install: bool,
    file: Path | None,
    detach: bool,
    dry_run: bool,
    **sizing: Any,
) -> int:
    """Run COMMAND on the cluster, with the code in the current folder.

    Shows the job's output, and exits with the job's exit code. After Ctrl-C, the job goes on. Options come before
    COMMAND, which no shell reads. The cluster is that of kubectl's current context.

    \b
    Examples:
      ml-platform submit --gpus 1 python train.py --epochs 3
      ml-platform submit --gpus 4 --nodes 2 torchrun train.py
      ml-platform submit --array 30 python sweep.py
      ml-platform submit --file job.yaml
    """
    request = Request(**sizing)
    if file:
        return _submit_file(file, request, detach=detach, dry_run=dry_run)
    _check_command(command)
    indexes = sweeps.parse_indexes(array) if array is not None else None
    folder = Path.cwd()
    files = {} if no_code else code.list_files(folder, exclude)
    archive = code.pack(files) if files else None

    lab = Lab(Kubectl())
    submission = Submission(
        name=make_name(name or folder.name),
        sized=size_request(request, lab.list_queues()),
        owner=lab.find_owner(),
        command=command,
        archive=archive,
        installs_requirements="requirements.txt" in files and not no_install,
        variables=dict(env),
    )
    if indexes is None:
        jobs = [build_job(submission, submission.name)]
    else:
        jobs = [build_job(submission, sweeps.name_run(submission.name, index), index) for index in indexes]
    creation.require_acceptable(lab.kubectl, "create", jobs[:1])
    upload = f"{format_count(len(files), 'file')} ({len(archive or b'') / 1024:.0f} KiB)"
    if dry_run:
        print_manifests([*(each for each in build_attachments(submission) if each["kind"] != "Secret"), *jobs])
        say(f"Nothing was submitted. The YAML leaves out the Secrets with the code: {upload}.")
        return 0

    creation.create(lab.kubectl, submission, jobs)
    runs = f"{format_count(len(jobs), 'run')}, each with " if indexes else ""
    say(f"Submitted {submission.name} to {submission.sized.queue.name}: {runs}{submission.sized}. Uploaded {upload}.")
    return _follow_or_detach(
        lab, Target(namespace=submission.namespace, name=submission.name, is_submission=True), detach
    )


def _check_command(command: Sequence[str]) -> None:
    if not command or not command[0]:
        raise click.UsageError("Give a command, as in `ml-platform submit python train.py`.")
    if len(command) == 1 and " " in command[0] and not Path(command[0]).exists():
        raise UsageError(
            f"No shell reads the command, so {command[0]!r} would be the name of one program. "
            "Remove the quotes, or put `bash -c` before them."
        )
    for word in command:
        if any("\ud800" <= letter <= "\udfff" for letter in word):
            raise UsageError(f"The argument {word!r} is not valid Unicode, which Kubernetes needs. Retype it.")


def _submit_file(file: Path, request: Request, *, detach: bool, dry_run: bool) -> int:
    context = click.get_current_context()
    for option, value in context.params.items():
        if option not in _OPTIONS_WITH_FILE and value not in (None, ()) and value is not False:
            given = "a command" if option == "command" else f"--{option.replace('_', '-')}"
            raise UsageError(f"The file says what to run and with what, so {given} cannot go with --file.")
    written = handwritten.read_manifests(file)
    lab = Lab(Kubectl())
    if request.queue is None and not handwritten.asks_for_gpus(written):
        request = replace(request, gpus=0)
    sized = size_request(request, lab.list_queues())
    name, namespace = make_name(file.stem), sized.team.namespace
    manifests = [handwritten.fill_in(each, sized, submission=name, owner=lab.find_owner()) for each in written]
    jobs = [each for each in manifests if handwritten.has_pods(each)]
    others = [each for each in manifests if not handwritten.has_pods(each)]
    creation.require_acceptable(lab.kubectl, "create", jobs)
    creation.require_acceptable(lab.kubectl, "apply", others)
    if dry_run:
        print_manifests(manifests)
        return 0

    created = creation.create_handwritten(lab.kubectl, namespace, name, jobs, others)
    listed = ", ".join(f"{each['kind']} {each['name']}" for each in created)
    say(f"Submitted {listed} to {sized.queue.name}, in the namespace {namespace}.")
    if [each["kind"] for each in created] != ["Job"]:
        return 0
    return _follow_or_detach(lab, Target(namespace=namespace, name=created[0]["name"], is_submission=False), detach)


def _follow_or_detach(lab: Lab, target: Target, detach: bool) -> int:
    if not detach:
        return follow(lab.kubectl, target)
    say(tell_next_steps(target.name))
    click.echo(target.name)
    return 0
