"""The pod in which a job runs. A queue's tasks and `doctor`'s smoke jobs both start from it."""

from collections.abc import Mapping, Sequence
from copy import deepcopy

from ...config.problems import Problems
from ...config.values import Json
from ...manifests.names import SAFE_TO_EVICT, SCRATCH_CLASS
from ...manifests.pods import config_key, env, scratch, secret_key
from ..nodes.groups import Group
from . import logins
from .logins import TaskIdentity

SERVICE_ACCOUNT = "task"
# AWS chooses the end of a bucket's name, so the name reaches pods through a ConfigMap in the team's namespace.
TEAM_CONFIG_MAP = "team"
BUCKET_KEY = "bucket"
# What a container in a job's namespace gets if it asks for nothing. With no request at all it would use no quota.
DEFAULT_REQUESTS = {"cpu": "100m", "memory": "128Mi"}
# A Job's `podFailurePolicy`, with which a pod that the cluster took away is replaced and does not fail the Job. Kueue
# sets the second condition when it fails a pod whose node was tainted before the pod got there, as in a scale-down.
REPLACE_LOST_PODS: Json = {
    "rules": [
        {"action": "Ignore", "onPodConditions": [{"type": condition, "status": "True"}]}
        for condition in ("DisruptionTarget", "TerminatedByKueue")
    ]
}

Variables = Mapping[str, str | Json]
"""Environment variables. A map stands for `valueFrom`."""


def bucket_variables(identity: TaskIdentity) -> dict[str, str | Json]:
    if not identity.has_bucket:
        return {}
    return {"TEAM_BUCKET": config_key(TEAM_CONFIG_MAP, BUCKET_KEY)}


def build_job_pod(
    *,
    identity: TaskIdentity,
    groups: Sequence[Group],
    labels: dict[str, str],
    image: str,
    resources: Json,
    variables: Variables,
) -> Json:
    """A pod template, before any `podSpec` is merged in. A pod for several groups also needs `with_group_affinity`."""
    # Data loaders pass batches through shared memory, and the runtime's default is 64 MiB.
    volumes: dict[str, Json] = {"/dev/shm": {"name": "shm", "emptyDir": {"medium": "Memory"}}}
    # A script that writes to /scratch must work on each group. Without local disks, the volume is on the root disk.
    if any(group.local_disks for group in groups):
        volumes["/scratch"] = scratch("local-disks")
    container = {
        "name": "task",
        "image": image,
        "env": env(variables),
        "resources": resources,
        "volumeMounts": [{"name": volume["name"], "mountPath": path} for path, volume in volumes.items()],
    }
    tolerations = {
        (toleration["key"], toleration["effect"]): toleration for group in groups for toleration in group.tolerations
    }
    spec = {
        "containers": [container],
        "volumes": list(volumes.values()),
        "nodeSelector": groups[0].selector if len(groups) == 1 else {},
        "tolerations": list(tolerations.values()),
        "restartPolicy": "Never",
        "serviceAccountName": SERVICE_ACCOUNT,
        "automountServiceAccountToken": False,
        "enableServiceLinks": False,
    }
    if identity.credentials.registries:
        spec["imagePullSecrets"] = [{"name": logins.REGISTRY_SECRET}]
    return {"metadata": {"labels": labels, "annotations": {SAFE_TO_EVICT: "false"}}, "spec": spec}


def with_secret_variables(pod: Json, identity: TaskIdentity, problems: Problems) -> Json:
    """The pod holds only references, so neither its template nor a tracker's record of the task has a value."""
    (container,) = pod["spec"]["containers"]
    set_by_platform = {variable["name"] for variable in container["env"]}
    variables: dict[str, str | Json] = {}
    for name in identity.credentials.secret_env:
        if name in set_by_platform:
            path = (*identity.path, "secretEnv", name)
            problems.error(path, f"The platform sets {name}.", fix="give your variable another name.")
        variables[name] = secret_key(logins.VARIABLES_SECRET, name)
    container = container | {"env": [*container["env"], *env(variables)]}
    return pod | {"spec": pod["spec"] | {"containers": [container]}}


def with_default_requests(pod: Json) -> Json:
    """Spells out what the namespace's LimitRange would add, so that the fit check counts it."""
    spec = dict(pod["spec"])
    for kind in ("containers", "initContainers"):
        if kind in spec:
            spec[kind] = [_with_default_request(container) for container in spec[kind]]
    return pod | {"spec": spec}


def _with_default_request(container: Json) -> Json:
    resources = container.get("resources", {})
    # Kubernetes takes a limit as the request, before the LimitRange applies.
    missing = {key: value for key, value in DEFAULT_REQUESTS.items() if key not in resources.get("limits", {})}
    return container | {"resources": resources | {"requests": missing | resources.get("requests", {})}}


def with_scratch_class(pod: Json) -> Json:
    """The default class retains its volumes, so an `ephemeral` volume of that class would outlive each task."""
    pod = deepcopy(pod)
    for volume in pod["spec"]["volumes"]:
        if claim := volume.get("ephemeral", {}).get("volumeClaimTemplate", {}).get("spec"):
            claim.setdefault("storageClassName", SCRATCH_CLASS)
    return pod
