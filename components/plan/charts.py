"""The core's two Helm releases, Kueue and Traefik, and their values."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import yaml

from ..catalog.versions import CHARTS
from ..config.parse import deep_merge
from ..config.stack import ChartConfig
from ..config.values import Json
from ..manifests.names import (
    HOSTNAME_LABEL,
    KUEUE_NAMESPACE,
    NAME_LABEL,
    SERVERS_NAMESPACE,
    TRAEFIK_NAMESPACE,
    ZONE_LABEL,
)
from ..manifests.pods import resources
from .ingress import NODE_PORTS, IngressPlan
from .pods import Pods
from .scheduling import kueue
from .scheduling.job_kinds import JobKind
from .workloads import Workload

# The value that takes each field of the pod. `main` is its main container, and `containers` the sidecars.
_KUEUE_VALUES = {
    **{key: f"controllerManager.{key}" for key in ("nodeSelector", "tolerations", "topologySpreadConstraints")},
    **{key: f"controllerManager.{key}" for key in ("imagePullSecrets", "dnsPolicy", "hostNetwork")},
    "priorityClassName": "controllerManager.manager.priorityClassName",
    "securityContext": "controllerManager.manager.podSecurityContext",
    "annotations": "controllerManager.manager.podAnnotations",
    "main.resources": "controllerManager.manager.resources",
    "main.securityContext": "controllerManager.manager.containerSecurityContext",
}
_TRAEFIK_VALUES = {
    **{key: key for key in ("nodeSelector", "tolerations", "topologySpreadConstraints", "affinity")},
    **{key: key for key in ("priorityClassName", "hostNetwork")},
    **{key: f"deployment.{key}" for key in ("imagePullSecrets", "dnsPolicy", "dnsConfig", "hostAliases")},
    **{key: f"deployment.{key}" for key in ("initContainers", "runtimeClassName", "terminationGracePeriodSeconds")},
    **{f"main.{key}": key for key in ("resources", "securityContext", "env", "envFrom")},
    "securityContext": "podSecurityContext",
    "annotations": "deployment.podAnnotations",
    "labels": "deployment.podLabels",
    "volumes": "deployment.additionalVolumes",
    "containers": "deployment.additionalContainers",
    "main.volumeMounts": "additionalVolumeMounts",
}
# The chart adds these itself, and Kubernetes refuses a pod that has a volume's name or path twice.
_TRAEFIK_VOLUMES = {"data": "/data", "tmp": "/tmp"}


@dataclass(frozen=True)
class Release:
    """A Helm release."""

    workload: Workload
    """The parts of the chart's pod that the platform sets."""
    location: str
    version: str
    values: Json


def kueue_release(config: ChartConfig, pods: Pods, kinds: Sequence[JobKind]) -> Release:
    configuration = kueue.build_configuration(kinds)
    repository, tag = split_image(pods.images["kueue"])
    values = {
        "controllerManager": {
            "manager": {"image": {"repository": repository, "tag": tag, "pullPolicy": "IfNotPresent"}}
        },
        "managerConfig": {"controllerManagerConfigYaml": yaml.safe_dump(configuration)},
    }
    container = {"name": "manager", "resources": resources("200m", "512Mi", "1Gi")}
    pod = {"metadata": {}, "spec": {"containers": [container], "priorityClassName": "system-cluster-critical"}}
    workload = Workload("kueue", pods.server(pod, "kueue"), ("podSpec",), KUEUE_NAMESPACE)
    values = with_pod_values(values, workload, _KUEUE_VALUES, pods)
    if config.values:
        # Imported here, so that `check` is not slowed down for a stack that gives no values.
        from .chart_values.kueue import read_values

        workload, written = read_values(
            config.values,
            workload,
            value_paths=_KUEUE_VALUES,
            frameworks=configuration["integrations"]["frameworks"],
            system=pods.system,
            is_pinned_version=_is_pinned_version("kueue", config),
            is_in_own_cluster=not pods.shares_cluster,
            problems=pods.problems,
        )
        values = deep_merge(values, written)
    return _release(workload, config, values)


def traefik_release(
    config: ChartConfig, ingress_plan: IngressPlan, pods: Pods, created_elsewhere: Collection[str]
) -> Release:
    repository, tag = split_image(pods.images["traefik"])
    registry, _, path = repository.partition("/")
    if not path or not {".", ":"} & set(registry):
        registry, path = "docker.io", repository
    # Trackers percent-encode artifact names, and some Traefik versions refuse that by default.
    encoded = {f"allowEncoded{name}": True for name in ("Slash", "Percent", "Hash", "QuestionMark", "Semicolon")}
    entry_point = {
        "http": {"encodedCharacters": encoded},
        "transport": {
            # The read timeout covers a whole upload, and is a minute by default.
            "respondingTimeouts": {"readTimeout": "3600s"},
            "lifeCycle": {"requestAcceptGraceTimeout": "10s", "graceTimeOut": "100s"},
        },
    }
    ports = {name: deep_merge(entry_point, {"nodePort": port}) for name, port in NODE_PORTS.items()}
    if ingress_plan.tls != "none":
        redirect = {"entryPoint": {"to": "websecure", "scheme": "https", "permanent": True}}
        ports["web"] = deep_merge(ports["web"], {"http": {"redirections": redirect}})
    values: Json = {
        "image": {"registry": registry, "repository": path, "tag": tag},
        # The chart accepts `service.type` and ignores it, which would leave a load balancer that Pulumi does not own.
        "service": {"spec": {"type": "NodePort"}},
        "ports": ports,
        "deployment": {"replicas": 2},
        "podDisruptionBudget": {"enabled": True, "maxUnavailable": 1},
        "global": {"checkNewVersion": False},
        "api": {"dashboard": False},
    }
    if pods.shares_cluster:
        # The stack's Traefik must neither become the cluster's default nor serve the Ingresses of others.
        own_namespace = {"namespaces": [SERVERS_NAMESPACE]}
        values["ingressClass"] = {"isDefaultClass": False}
        # Traefik's own Service is outside that namespace, so each try to publish its address would log an error.
        ingress = own_namespace | {"publishedService": {"enabled": False}}
        values["providers"] = {"kubernetesCRD": own_namespace, "kubernetesIngress": ingress}
    spread = [
        {
            "maxSkew": 1,
            "topologyKey": key,
            "whenUnsatisfiable": "ScheduleAnyway",
            "labelSelector": {"matchLabels": {NAME_LABEL: "traefik"}},
        }
        for key in (ZONE_LABEL, HOSTNAME_LABEL)
    ]
    container = {"name": "traefik", "resources": resources("50m", "128Mi", "512Mi")}
    spec = {"containers": [container], "terminationGracePeriodSeconds": 120, "topologySpreadConstraints": spread}
    pod = pods.server({"metadata": {}, "spec": spec}, "traefik", added_later=_TRAEFIK_VOLUMES)
    workload = Workload("traefik", pod, ("podSpec",), TRAEFIK_NAMESPACE, replicas=2)
    values = with_pod_values(values, workload, _TRAEFIK_VALUES, pods)
    if config.values:
        from .chart_values.traefik import read_values

        workload, written = read_values(
            config.values,
            workload,
            value_paths=_TRAEFIK_VALUES,
            ingress=ingress_plan,
            system=pods.system,
            is_pinned_version=_is_pinned_version("traefik", config),
            is_in_own_cluster=not pods.shares_cluster,
            created_elsewhere=created_elsewhere,
            problems=pods.problems,
        )
        values = deep_merge(values, written)
    return _release(workload, config, values)


def _is_pinned_version(chart: str, config: ChartConfig) -> bool:
    """The catalog knows the values of only one version of each chart."""
    return config.version is None or config.version.removeprefix("v") == CHARTS[chart][1]


def split_image(image: str) -> tuple[str, str]:
    """The repository and the tag. The tag keeps any `@digest`, because the charts join the two parts with a colon."""
    name, at, digest = image.partition("@")
    repository, colon, tag = name.rpartition(":")
    # A colon before a slash belongs to the registry's port.
    if not colon or "/" in tag:
        repository, tag = name, "latest"
    return repository, tag + at + digest


def with_pod_values(values: Json, workload: Workload, value_paths: dict[str, str], pods: Pods) -> Json:
    """Puts each field of the workload's pod into the chart's value for that field."""
    main, *sidecars = workload.pod["spec"]["containers"]
    fields = workload.pod["metadata"] | workload.pod["spec"] | {"containers": sidecars}
    fields |= {f"main.{key}": value for key, value in main.items() if key != "name"}
    unsupported = []
    for field, value in fields.items():
        if value in ([], {}):
            continue
        if field not in value_paths:
            unsupported.append(field.removeprefix("main."))
            continue
        for key in reversed(value_paths[field].split(".")):
            value = {key: value}
        values = deep_merge(values, value)
    if unsupported:
        pods.problems.warn(
            ("podSpec",),
            f"The {workload.name} chart has no value for {', '.join(unsupported)}, so its pod goes without.",
            fix="move those fields to the podSpec of the service, team or queue that needs them.",
        )
    return values


def _release(workload: Workload, config: ChartConfig, values: Json) -> Release:
    location, version = CHARTS[workload.name]
    return Release(
        workload=workload,
        location=config.location or location,
        version=config.version or version,
        values=values,
    )
