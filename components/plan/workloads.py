"""The pods that the platform runs for itself: their common shape, and the user's `podSpec` on top."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..catalog import versions
from ..config.problems import Path, Problems, choose
from ..config.stack import Stack
from ..config.values import Json
from . import placement, pod_spec
from .groups import Group
from .names import NAME_LABEL, PART_OF, SERVERS_NAMESPACE, service_host
from .pod_spec import Fragment

NOBODY = 65534
# Each of these would put a server's data somewhere else than the store that is protected and backed up.
_VARIABLES_THAT_MOVE_DATA = (
    *("ES_SETTING_PATH_DATA", "ES_SETTING_PATH_REPO", "POSTGRES_INITDB_WALDIR"),
    *("CLEARML_MONGODB_SERVICE_CONNECTION_STRING", "MLFLOW_DEFAULT_ARTIFACT_ROOT", "MLFLOW_REGISTRY_STORE_URI"),
)


@dataclass(frozen=True)
class Workload:
    name: str
    pod: Json
    path: Path
    """The narrowest setting that shapes it."""
    namespace: str = SERVERS_NAMESPACE
    replicas: int = 1
    alone: bool = False
    """The old pod must stop before a new one starts."""
    claim_size: str | None = None
    pinned: bool = False
    """Its node may have no room for a second pod."""

    @property
    def selector(self) -> dict[str, str]:
        return {NAME_LABEL: self.name}


@dataclass(frozen=True)
class Endpoint:
    service: str
    port: int

    @property
    def host(self) -> str:
        return service_host(self.service)

    @property
    def url(self) -> str:
        return f"http://{self.host}:{self.port}"


def plan_images(stack: Stack, kubernetes: str, problems: Problems) -> dict[str, str]:
    images = versions.images(kubernetes)
    for name in stack.images.keys() - images.keys():
        problems.error(("images", name), "The platform has no such image.", choose(name, images))
    if stack.image_registry:
        images = {name: f"{stack.image_registry}/{image.partition('/')[2]}" for name, image in images.items()}
    return images | stack.images


def env(values: Mapping[str, str | Json]) -> list[Json]:
    """A map stands for `valueFrom`."""
    return [{"name": name, "value" if isinstance(value, str) else "valueFrom": value} for name, value in values.items()]


def secret_key(secret: str, key: str) -> Json:
    return {"secretKeyRef": {"name": secret, "key": key}}


def config_key(config_map: str, key: str) -> Json:
    return {"configMapKeyRef": {"name": config_map, "key": key}}


def resources(cpu: str, memory: str, memory_limit: str) -> Json:
    return {"requests": {"cpu": cpu, "memory": memory}, "limits": {"memory": memory_limit}}


def serving(port: int, check: Json) -> Json:
    """A container's port and probes. A server gets ten minutes to start, which covers its migrations."""
    probe = check | {"timeoutSeconds": 5}
    return {
        "ports": [{"name": "main", "containerPort": port}],
        "startupProbe": probe | {"periodSeconds": 2, "failureThreshold": 300},
        "readinessProbe": probe | {"periodSeconds": 10},
        "livenessProbe": probe | {"periodSeconds": 20, "failureThreshold": 6},
    }


def http_check(path: str) -> Json:
    return {"httpGet": {"path": path, "port": "main"}}


def scratch(name: str) -> Json:
    return {"name": name, "emptyDir": {}}


def config_volume(name: str, config_map: str) -> Json:
    return {"name": name, "configMap": {"name": config_map}}


def secret_volume(name: str, secret: str) -> Json:
    return {"name": name, "secret": {"secretName": secret}}


def claim_volume(claim: str) -> Json:
    return {"name": "data", "persistentVolumeClaim": {"claimName": claim}}


def server_pod(
    name: str,
    container: Json,
    mounts: Mapping[str, Json],
    *,
    user: int = NOBODY,
    init: Sequence[Json] = (),
    spec: Json | None = None,
) -> Json:
    """A pod that is not root and cannot write to its image. `mounts` gives a volume for each path."""
    mounts = {"/tmp": scratch("tmp"), **mounts}
    common = {
        "volumeMounts": [{"name": volume["name"], "mountPath": path} for path, volume in mounts.items()],
        "securityContext": {
            "allowPrivilegeEscalation": False,
            "readOnlyRootFilesystem": True,
            "capabilities": {"drop": ["ALL"]},
        },
    }
    base = {
        "containers": [{"name": "main"} | common | container],
        "volumes": list(mounts.values()),
        "automountServiceAccountToken": "serviceAccountName" in (spec or {}),
        # ClearML and MLflow would read the variables that Kubernetes injects for each Service as their own settings.
        "enableServiceLinks": False,
        "securityContext": {
            "runAsNonRoot": True,
            "runAsUser": user,
            "runAsGroup": user,
            "fsGroup": user,
            "fsGroupChangePolicy": "OnRootMismatch",
            "seccompProfile": {"type": "RuntimeDefault"},
        },
    }
    if init:
        base["initContainers"] = [common | step for step in init]
    return {"metadata": {"labels": {NAME_LABEL: name} | PART_OF}, "spec": base | (spec or {})}


class Pods:
    """Gives pods their images, their place and the user's fragments."""

    def __init__(self, stack: Stack, kubernetes: str, problems: Problems) -> None:
        self.images = plan_images(stack, kubernetes, problems)
        self.problems = problems
        self.shares_cluster = stack.existing_cluster is not None
        self.stack_level = pod_spec.read(stack.pod_spec, ("podSpec",), problems)
        self.system: Group | None = None

    def fragment(self, written: Json, *owner: str) -> Fragment:
        return pod_spec.read(written, (*owner, "podSpec"), self.problems)

    def daemon(self, pod: Json, image: str) -> Json:
        # A device plugin must be the node's own root, which root in a user namespace is not.
        fragment = self.stack_level.without_placement().without("hostUsers")
        if pod["spec"].get("hostNetwork"):
            fragment = fragment.without("hostNetwork")
        return pod_spec.apply(pod, [fragment], f"images.{image}", self.problems)

    def server(
        self,
        pod: Json,
        image: str,
        *levels: Fragment,
        chart_volumes: Mapping[str, str] | None = None,
        account_has_rights: bool = True,
    ) -> Json:
        """Keeps to the system group, unless the user's own placement rules that out."""
        fragments = [self.stack_level, *levels]
        for fragment in fragments:
            for key in ("activeDeadlineSeconds", "ephemeralContainers", "restartPolicy"):
                if fragment.spec.get(key, "Always") != "Always":
                    fix = "set it on a team or a queue, where it reaches only tasks."
                    self.problems.error((*fragment.path, key), "A server's pod cannot have this.", fix)
            self._refuse_moving_data(pod, fragment)
        pod = pod_spec.apply(
            pod,
            fragments,
            f"images.{image}",
            self.problems,
            added_later=chart_volumes or _volumes_shared_with_a_store(pod),
            account_has_rights=account_has_rights,
        )
        spec = pod["spec"]
        if self.system and "nodeName" not in spec and placement.matching_pools(spec, self.system):
            spec = spec | {"nodeSelector": spec.get("nodeSelector", {}) | self.system.selector}
        if self.system and self.system.tolerations:
            spec = spec | {"tolerations": self.system.tolerations + spec.get("tolerations", [])}
        return pod | {"spec": spec}

    def _refuse_moving_data(self, pod: Json, fragment: Fragment) -> None:
        for kind, index, written, _ in fragment.changes_to_containers_of(pod):
            for position, variable in enumerate(written.get("env", [])):
                if variable["name"] in _VARIABLES_THAT_MOVE_DATA:
                    message = f"{variable['name']} would move a server's data out of the store that the platform keeps."
                    fix = "remove it. `external`, `mlflow.storage` and `mlflow.database` choose where data is kept."
                    self.problems.error((*fragment.path, kind, index, "env", position), message, fix)


def _volumes_shared_with_a_store(pod: Json) -> dict[str, str]:
    """A backup's job gets one of its store's volumes after the merge, at the path in its variable FOLDER."""
    for variable in pod["spec"]["containers"][0].get("env", []):
        if variable["name"] == "FOLDER":
            return dict.fromkeys(("data", "snapshots"), variable["value"])
    return {}
