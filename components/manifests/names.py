"""The names and labels that several modules share, and functions that make valid, unique names."""

import hashlib
import json
import re
from collections.abc import Iterable

from ..config.problems import Path, Problems, dotted
from ..pods.capacity import names as controller_names

GROUP_LABEL = "ml-platform.io/node-group"
TEAM_LABEL = "ml-platform.io/team"
TEAM_NAME = "ml-platform.io/team-name"
"""An annotation on the namespace of a renamed team, with the team's current name."""
LAST_IMAGE = "ml-platform.io/last-image"
"""An annotation on a PersistentVolumeClaim whose server is switched off, with the image that the server last ran."""
QUEUED_LABEL = "ml-platform.io/queued"
"""Marks the namespaces whose pods and Jobs go through Kueue."""
NAME_LABEL = "app.kubernetes.io/name"
PART_OF = {"app.kubernetes.io/part-of": "ml-platform"}

QUEUE_LABEL = "kueue.x-k8s.io/queue-name"
PRIORITY_LABEL = "kueue.x-k8s.io/priority-class"
SAFE_TO_EVICT = "cluster-autoscaler.kubernetes.io/safe-to-evict"
# The capacity controller runs without the rest of this package, so it defines the names that both need.
ZONE_LABEL = controller_names.ZONE_LABEL
HOSTNAME_LABEL = controller_names.HOSTNAME_LABEL
GPU = controller_names.GPU
OWNER_ANNOTATION = controller_names.OWNER_ANNOTATION
SUBMISSION_LABEL = controller_names.SUBMISSION_LABEL
ARCHITECTURE_LABEL = "kubernetes.io/arch"
GPU_PRESENT = {"nvidia.com/gpu.present": "true"}
EFA_PRESENT = {"vpc.amazonaws.com/efa.present": "true"}
EFA = "vpc.amazonaws.com/efa"
HUGE_PAGES = "hugepages-2Mi"

SHELL_PREFIX = "ml-shell-"
"""The start of the name of each Job that `ml-platform shell` makes, and so of its pod's name."""

MEMBERS_GROUP = "ml-platform:members"
"""The Kubernetes RBAC group that has the members of every team."""
ADDRESSES_CONFIG_MAP = "front-door"
"""The ConfigMap with the ingress's addresses. Its name is in deployed stacks' state, so it cannot change."""

RETAINING_CLASS = "gp3-retain"
SCRATCH_CLASS = "gp3"
STORAGE_CLASSES = (SCRATCH_CLASS, RETAINING_CLASS, "gp2")
"""The StorageClasses of a cluster that the stack creates. EKS creates gp2."""
NVIDIA_RUNTIME_CLASS = "nvidia"

CLUSTER_DOMAIN = "cluster.local"
CLUSTER_DNS_ADDRESSES = ("10.100.0.10", "172.20.0.10")
"""EKS gives Services one of two ranges, and the cluster's DNS the tenth address in that range."""

SERVERS_NAMESPACE = "ml-platform"
SERVICES_NAMESPACE = "ml-services"
KUEUE_NAMESPACE = "kueue-system"
TRAEFIK_NAMESPACE = "traefik"
SYSTEM_NAMESPACE = "kube-system"


def digest(value: object, length: int = 6) -> str:
    """A short, stable hash of any value that can be written as JSON."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:length]


def slug(name: str, limit: int = 63) -> str:
    """The name as a DNS label. A label that must be shortened to `limit` ends in a hash of the full label."""
    plain = re.sub("[^a-z0-9]+", "-", name.lower()).strip("-")
    return plain if len(plain) <= limit else f"{plain[: limit - 7].rstrip('-')}-{digest(plain)}"


def refuse_collisions(kind: str, claims: Iterable[tuple[str, Path]], problems: Problems) -> None:
    """Reports each name that two settings would both use. `claims` pairs each name with the path of its setting."""
    owners: dict[str, Path] = {}
    for name, path in claims:
        if name in owners:
            message = f"The {kind} `{name}` is already used by {dotted(owners[name])}."
            problems.error(path, message, fix=f"rename or change one of the two, so that each has its own {kind}.")
        owners.setdefault(name, path)


def service_host(service: str, namespace: str = SERVERS_NAMESPACE) -> str:
    """The DNS name of a Kubernetes Service, inside the cluster."""
    return f"{service}.{namespace}.svc"
