"""Follows Jobs to their end: says why they wait, copies their output, and says how each has ended."""

import time
from contextlib import suppress
from dataclasses import dataclass

import click

from ..clients.kubectl import Kubectl
from ..config.problems import printable
from ..config.values import Json
from ..errors import PlatformError
from ..pods.capacity.objects import is_true
from ..why import explain
from . import sweeps
from .finding import EXIT_OUT_OF_TIME, Ending, Target, has_started, read_ending, read_main_state, select_pods
from .streams import Streams

POLL_SECONDS = 2
# An explanation takes a dozen calls to the cluster, and most jobs on a warm node start sooner than the first is due.
_FIRST_EXPLANATION_SECONDS = 4
_EXPLANATION_SECONDS = 20
_OUTAGE_SECONDS = 300
_RANK = "batch.kubernetes.io/job-completion-index"


def say(text: str) -> None:
    """Standard output has only the job's own output, so that a user can pipe it."""
    for line in text.split("\n"):
        click.echo(printable(line), err=True)


@dataclass(frozen=True)
class JobState:
    job: Json
    pods: list[Json]

    @property
    def name(self) -> str:
        return str(self.job["metadata"]["name"])


class Follower:
    """Use `poll` in a loop. Each call reads the cluster once, and says what has changed."""

    def __init__(self, kubectl: Kubectl, target: Target, streams: Streams) -> None:
        self._kubectl, self._target, self._streams = kubectl, target, streams
        self.jobs: dict[str, JobState] = {}
        """As each Job was last seen, by its name."""
        self.endings: dict[str, Ending] = {}
        self._started: set[str] = set()
        self._explain_at = time.monotonic() + _FIRST_EXPLANATION_SECONDS
        self._explanation = ""
        self._unreachable_since: float | None = None

    @property
    def is_done(self) -> bool:
        pods = [pod for state in self.jobs.values() for pod in state.pods]
        return self.endings.keys() == self.jobs.keys() and not any(map(self._streams.is_copying, pods))

    @property
    def is_running(self) -> bool:
        return any(_is_running(state) for state in self.jobs.values() if state.name not in self.endings)

    def poll(self) -> None:
        while not self._try_to_read():
            time.sleep(POLL_SECONDS)
        for state in self.jobs.values():
            self._copy_output(state)
            if state.name not in self.endings:
                self._note_progress(state)
        waiting = [state for state in self.jobs.values() if state.name not in self.endings]
        if waiting and not self.is_running and time.monotonic() >= self._explain_at:
            # The next poll reports an outage.
            with suppress(PlatformError):
                self._explain_wait(waiting)
            self._explain_at = time.monotonic() + _EXPLANATION_SECONDS

    def _try_to_read(self) -> bool:
        try:
            # Jobs first: a pod that is read after its Job has ended shows how the pod ended.
            jobs, pods = self._target.read_jobs(self._kubectl), self._target.read_pods(self._kubectl)
        except PlatformError as error:
            if self._unreachable_since is None:
                self._unreachable_since = time.monotonic()
                say(f"{error}\nTrying again. The job is not affected.")
            elif time.monotonic() - self._unreachable_since > _OUTAGE_SECONDS:
                raise
            return False
        self._unreachable_since = None
        present = {job["metadata"]["name"]: JobState(job, select_pods(job, pods)) for job in jobs}
        for name in self.jobs.keys() - present.keys():
            self.jobs[name] = JobState(self.jobs[name].job, [])
            self._end(name, Ending(1, "was cancelled"))
        self.jobs |= present
        return True

    def _copy_output(self, state: JobState) -> None:
        for pod in state.pods:
            if has_started(pod):
                # A pod on a lost node stays Running long after its Job has ended.
                has_ended = "terminated" in read_main_state(pod) or state.name in self.endings
                self._streams.copy(pod, prefix=self._label(state, pod), has_ended=has_ended)

    def _label(self, state: JobState, pod: Json) -> str:
        parts = [f"run {sweeps.read_index(state.name)}"] if len(self.jobs) > 1 else []
        if state.job["spec"].get("parallelism", 1) > 1:
            rank = pod["metadata"].get("annotations", {}).get(_RANK)
            parts.append(f"node {rank}" if rank else pod["metadata"]["name"])
        return f"[{' '.join(parts)}] " if parts else ""

    def _note_progress(self, state: JobState) -> None:
        if ending := read_ending(state.job, state.pods):
            self._end(state.name, ending)
        elif _is_running(state):
            self._started.add(state.name)
            self._explanation = ""
        elif state.name in self._started and is_true(state.job, "Suspended"):
            self._started.remove(state.name)
            say(f"{state.name} has lost its place, and starts again from the beginning when there is room.")

    def _end(self, name: str, ending: Ending) -> None:
        if name not in self.endings:
            self.endings[name] = ending
            if len(self.jobs) > 1:
                say(f"{name} {ending.description}. {len(self.endings)} of {len(self.jobs)} runs have ended.")

    def _explain_wait(self, waiting: list[JobState]) -> None:
        # At its team's longest run time, a Job is suspended for good, and only its Workload says so.
        workloads = self._kubectl.get("workloads.kueue.x-k8s.io", namespace=self._target.namespace)
        stopped = [workload for workload in workloads if workload["spec"].get("active") is False]
        stopped_uids = {owner["uid"] for each in stopped for owner in each["metadata"].get("ownerReferences", [])}
        explanation = explain(self._kubectl, f"job/{waiting[0].name}", namespace=self._target.namespace)
        if explanation != self._explanation:
            self._explanation = explanation
            say(explanation)
        for state in waiting:
            if state.job["metadata"]["uid"] in stopped_uids:
                self._end(state.name, Ending(EXIT_OUT_OF_TIME, "was stopped, and does not return to the queue"))


def _is_running(state: JobState) -> bool:
    return any(has_started(pod) and pod["status"]["phase"] != "Failed" for pod in state.pods)


def follow(kubectl: Kubectl, target: Target) -> int:
    """Returns the exit code of the first Job that failed, or else 0."""
    try:
        with Streams(kubectl) as streams:
            follower = Follower(kubectl, target, streams)
            follower.poll()
            while not follower.is_done:
                time.sleep(POLL_SECONDS)
                follower.poll()
    except (KeyboardInterrupt, PlatformError, BrokenPipeError):
        say(f"\n{target.name} goes on without you.\n{tell_next_steps(target.name)}")
        raise
    return report_endings(target.name, {name: follower.endings[name] for name in follower.jobs})


def tell_next_steps(name: str) -> str:
    return f"To follow it: ml-platform logs --follow {name}\nTo stop it:   ml-platform cancel {name}"


def report_endings(name: str, endings: dict[str, Ending]) -> int:
    """Returns the exit code of the first Job that failed, or else 0. No `endings` means that the Jobs are deleted."""
    failed = {job: ending for job, ending in endings.items() if ending.exit_code}
    if len(endings) <= 1:
        ending = next(iter(endings.values()), Ending(1, "was cancelled"))
        say(f"{name} {ending.description}.")
        return ending.exit_code
    if not failed:
        say(f"All {len(endings)} runs of {name} have finished.")
        return 0
    indexes = sweeps.format_indexes([sweeps.read_index(job) for job in failed])
    say(f"{len(failed)} of the {len(endings)} runs of {name} did not finish. To repeat them, use --array {indexes}")
    return next(iter(failed.values())).exit_code
