"""Finds the pod or Job that the user means, and reads the objects that concern it."""

import re
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from ..clients.kubectl import ForbiddenError, Kubectl
from ..config.values import Json
from ..errors import PlatformError
from ..plan.scheduling.job_pod import BUCKET_KEY, TEAM_CONFIG_MAP
from ..pods.capacity.names import AUTOSCALER_CONFIG_MAP, NAMESPACE
from . import ray
from .controller import read_cluster_time, read_controller
from .facts import TASK_POD_PREFIX, Facts

_OBJECT_NAME = re.compile(r"[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?")
_TASK_ID = re.compile(r"[0-9a-f]{32}")
_KINDS_BY_PREFIX = {
    "": "pods,jobs.batch",
    **dict.fromkeys(("pod", "pods"), "pods"),
    **dict.fromkeys(("job", "jobs"), "jobs.batch"),
    **dict.fromkeys(("rayjob", "rayjobs", "rayjob.ray.io"), ray.RESOURCE),
}
_PARALLEL_QUERIES = 11


def gather_facts(kubectl: Kubectl, target: str, *, namespace: str | None) -> Facts:
    subject = _find_subject(kubectl, target, namespace=namespace)
    namespace = subject["metadata"]["namespace"]

    # The queries run in parallel, because each kubectl spends about a second on getting a token from AWS.
    with ThreadPoolExecutor(_PARALLEL_QUERIES) as pool:

        def query(*arguments: str, namespace: str | None = None) -> Future[list[Json] | None]:
            return pool.submit(_get_if_allowed, kubectl, *arguments, namespace=namespace)

        pods = query("pods", namespace=namespace)
        workloads = query("workloads.kueue.x-k8s.io", namespace=namespace)
        events = query("events", namespace=namespace)
        local_queues = query("localqueues.kueue.x-k8s.io", namespace=namespace)
        cluster_queues = query("clusterqueues.kueue.x-k8s.io")
        cohorts = query("cohorts.kueue.x-k8s.io")
        flavors = query("resourceflavors.kueue.x-k8s.io")
        autoscaler = query("configmaps", AUTOSCALER_CONFIG_MAP, namespace=NAMESPACE)
        team = query("configmaps", TEAM_CONFIG_MAP, namespace=namespace)
        controller = pool.submit(read_controller, kubectl)
        now = pool.submit(read_cluster_time, kubectl)

    readable_workloads = workloads.result()
    if readable_workloads is None:
        raise PlatformError(f"You may not list Kueue's Workloads in the namespace {namespace}. Ask an admin.")
    workload = _find_newest_workload(subject, readable_workloads)
    return Facts(
        now=now.result(),
        subject=subject,
        pods=_select_pods(pods.result() or [], subject),
        workload=workload,
        events=events.result() or (),
        team_pods=pods.result() or (),
        team_workloads=readable_workloads,
        local_queues=local_queues.result(),
        cluster_queues=cluster_queues.result(),
        cohorts=cohorts.result(),
        flavors=flavors.result(),
        autoscaler=autoscaler.result(),
        bucket=next((each.get("data", {}).get(BUCKET_KEY) for each in team.result() or ()), None),
        controller=controller.result(),
    )


def _get_if_allowed(kubectl: Kubectl, *arguments: str, namespace: str | None) -> list[Json] | None:
    try:
        return kubectl.get(*arguments, namespace=namespace)
    except ForbiddenError:
        return None


def _find_newest_workload(subject: Json, workloads: list[Json]) -> Json | None:
    """The Workload of a Job's pod belongs to the Job, so the subject's owners count too."""
    uids = {subject["metadata"]["uid"]} | _get_owner_uids(subject)
    name = ray.get_workload_name(subject)
    owned = [each for each in workloads if _get_owner_uids(each) & uids or each["metadata"]["name"] == name]
    return max(owned, key=lambda workload: workload["metadata"]["creationTimestamp"], default=None)


def _get_owner_uids(resource: Json) -> set[str]:
    return {owner["uid"] for owner in resource["metadata"].get("ownerReferences", [])}


def _select_pods(pods: list[Json], subject: Json) -> list[Json]:
    if subject["kind"] == "Pod":
        return [subject]
    if subject["kind"] == ray.KIND:
        return ray.select_pods(pods, subject)
    return [pod for pod in pods if subject["metadata"]["uid"] in _get_owner_uids(pod)]


def _find_subject(kubectl: Kubectl, target: str, *, namespace: str | None) -> Json:
    prefix, _, name = target.rpartition("/")
    kinds = _KINDS_BY_PREFIX.get(prefix.lower().removesuffix(".batch"))
    if kinds is None or not _OBJECT_NAME.fullmatch(name):
        raise PlatformError(
            f"{target!r} is not a pod, a Job or a ClearML task. "
            "Give NAME, pod/NAME, job/NAME, rayjob/NAME or a task id."
        )
    if namespace is not None and not _OBJECT_NAME.fullmatch(namespace):
        raise PlatformError(f"{namespace!r} is not the name of a namespace. A team's namespace is team-NAME.")
    is_task = not prefix and _TASK_ID.fullmatch(name) is not None
    if is_task:
        kinds = "pods"
        name = TASK_POD_PREFIX + name

    matches = _search(kubectl, kinds=kinds, name=name, namespace=namespace)
    if len(matches) > 1:
        choices = [f"{match['kind'].lower()}/{name} -n {match['metadata']['namespace']}" for match in matches]
        raise PlatformError(f"Several pods or Jobs are called {name}. Ask about one of: {', '.join(choices)}.")
    if matches:
        return matches[0]
    searched = f"namespace {namespace}" if namespace else "any namespace"
    if is_task:
        raise PlatformError(
            f"Task {target} has no pod in {searched}. Either the task has ended, or it is still in its ClearML queue. "
            "A task stays there while the queue has maxPods pods or the queue's agent is down. "
            "ClearML's Workers & Queues page shows which."
        )
    raise PlatformError(f"There is no {prefix or 'pod or Job'} called {name} in {searched}.")


def _search(kubectl: Kubectl, *, kinds: str, name: str, namespace: str | None) -> list[Json]:
    """With no namespace, searches the current namespace first, because a team's member may read no other."""
    by_name = f"--field-selector=metadata.name={name}"
    if namespace:
        try:
            return kubectl.get(kinds, by_name, namespace=namespace)
        except ForbiddenError:
            raise PlatformError(
                f"You may not read namespace {namespace}. Sign in with a role that is among the team's `members`."
            ) from None
    with suppress(ForbiddenError):
        if matches := kubectl.get(kinds, by_name):
            return matches
    try:
        return kubectl.get(kinds, by_name, "--all-namespaces")
    except ForbiddenError:
        raise PlatformError(
            f"{name} is not in your current namespace, and you may not search the others. Add -n team-NAME."
        ) from None
