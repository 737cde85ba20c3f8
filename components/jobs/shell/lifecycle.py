"""Finds, starts and stops a person's shell."""

import json
import time
from dataclasses import asdict, dataclass

from ...config import run_time
from ...config.values import Json
from ...errors import PlatformError, UsageError
from ...manifests.names import SUBMISSION_LABEL
from ...pods.capacity.objects import is_being_deleted, is_true
from .. import creation
from ..finding import DELETED, Ending, NamedJobs, read_ending
from ..following import POLL_SECONDS, Follower, say
from ..lab import Lab
from ..sizing import size_request
from ..streams import Streams
from .manifests import SETTINGS_ANNOTATION, NewShell, ShellOptions, build_shell, name_home, name_job


@dataclass(frozen=True)
class Shell:
    """A shell that is waiting or running."""

    job: Json

    @property
    def name(self) -> str:
        return str(self.job["metadata"]["name"])

    @property
    def namespace(self) -> str:
        return str(self.job["metadata"]["namespace"])

    @property
    def target(self) -> NamedJobs:
        submission = self.job["metadata"]["labels"][SUBMISSION_LABEL]
        return NamedJobs(namespace=self.namespace, name=submission, is_submission=True)

    @property
    def settings(self) -> Json:
        return dict(json.loads(self.job["metadata"]["annotations"][SETTINGS_ANNOTATION]))


def find_running(lab: Lab, login_name: str, *, queue: str | None) -> Shell | None:
    """A person in several teams can have a shell in each. `queue` then says which team is meant."""
    jobs = lab.get("jobs.batch", f"--field-selector=metadata.name={name_job(login_name)}")
    shells = [Shell(job) for job in jobs if _is_live(job)]
    if shells and queue:
        namespaces = [each.team.namespace for each in lab.list_queues() if each.queue.name == queue]
        shells = [shell for shell in shells if shell.namespace in namespaces or not namespaces]
    if len(shells) > 1:
        options = " or ".join(f"--queue {shell.settings['queue']}" for shell in shells)
        raise UsageError(f"You have a shell in each of several teams. Choose one with {options}.")
    return shells[0] if shells else None


def find_ending(lab: Lab, shell: Shell) -> Ending | None:
    """None for a shell that runs, or that has lost its node and waits for another."""
    jobs = shell.target.read_jobs(lab.kubectl)
    return read_ending(jobs[0], shell.target.read_pods(lab.kubectl)) if jobs else DELETED


def _is_live(job: Json) -> bool:
    is_ending = is_true(job, "SuccessCriteriaMet") or is_true(job, "FailureTarget") or is_being_deleted(job)
    return not is_ending and read_ending(job, []) is None


def require_same(shell: Shell, options: ShellOptions) -> None:
    """Refuses to return to a shell that is not what the options ask for."""
    start_again = "To start a new shell, first end that one with `ml-platform shell --stop`."
    if shell.settings["key"] != options.public_key:
        raise UsageError(
            f"Your shell was started on another computer, and only that computer's key opens it. {start_again}"
        )
    asked = asdict(options.request) | {"idle": options.idle, "home-size": options.home_size}
    for option, value in asked.items():
        actual = shell.settings.get(option)
        if value is not None and not _is_same(option, value, actual):
            has = f"without --{option}" if actual is None else f"with --{option} {actual}"
            raise UsageError(
                f"Your shell is already running, {has}. Leave the option out to return to it. {start_again}"
            )


def _is_same(option: str, asked: object, actual: object) -> bool:
    if option in ("time", "idle"):
        return run_time.to_seconds(str(asked)) == run_time.to_seconds(str(actual))
    return asked == actual


def plan_shell(lab: Lab, options: ShellOptions) -> NewShell:
    queues = lab.list_queues()
    sized = size_request(options.request, queues)
    claims = lab.kubectl.get("persistentvolumeclaims", name_home(options.login_name), namespace=sized.team.namespace)
    return build_shell(options, sized, queues, claims[0] if claims else None)


def start(lab: Lab, new: NewShell) -> Shell:
    kubectl, shell = lab.kubectl, Shell(new.job)
    for job in kubectl.get("jobs.batch", shell.name, namespace=shell.namespace):
        if not _is_live(job):
            stop(lab, Shell(job))
    creation.require_acceptable(kubectl, "create", [new.job])
    creation.require_acceptable(kubectl, "apply", [new.home])
    creation.send(kubectl, "apply", [new.home])
    creation.create(kubectl, new.submission, [new.job])
    settings = shell.settings
    say(
        f"Starting a shell on {settings['queue']}: {new.submission.sized}. "
        f"It ends after {run_time.from_seconds(new.seconds)}, or when it has been idle for {settings['idle']}."
    )
    return shell


def stop(lab: Lab, shell: Shell) -> None:
    creation.delete(lab.kubectl, shell.namespace, shell.target.name)


def wait_until_ready(lab: Lab, shell: Shell) -> None:
    """After Ctrl-C, a shell that has not started yet is removed: it would hold a GPU that nobody is waiting for."""
    if any(map(_is_ready, shell.target.read_pods(lab.kubectl))):
        return
    try:
        _follow_until_ready(lab, shell)
    except KeyboardInterrupt:
        stop(lab, shell)
        say("\nYour shell had not started, and has been cancelled.")
        raise


def _follow_until_ready(lab: Lab, shell: Shell) -> None:
    with Streams(lab.kubectl, to_standard_error=True) as streams:
        follower = Follower(lab.kubectl, shell.target, streams)
        while True:
            follower.poll()
            if any(_is_ready(pod) for state in follower.jobs.values() for pod in state.pods):
                return
            if follower.is_done:
                ending = follower.endings.get(shell.name, DELETED)
                # A Job that was stopped for good is only suspended, and would be taken for a shell that waits.
                stop(lab, shell)
                needs = "" if ending == DELETED else " Its image needs bash, tar, pip, and Python 3.10 or later."
                raise PlatformError(f"Your shell never became ready: it {ending.description}.{needs}")
            time.sleep(POLL_SECONDS)


def _is_ready(pod: Json) -> bool:
    return is_true(pod, "Ready") and not is_being_deleted(pod)
