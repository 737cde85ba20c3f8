"""The resources that a node offers to pods, and arithmetic on amounts of resources.

"Allocatable" is Kubernetes' term for what is left of a node after the kubelet's reservations. "Available" resources are
the allocatable ones minus the requests of the node's DaemonSets.
"""

from collections.abc import Iterable

from ...catalog.instances import Instance
from ...config import quantity
from ...config.quantity import GI, MI
from ...config.stack import ReserveConfig
from ...config.teams import ResourcesConfig
from ...manifests.names import EFA, GPU, HUGE_PAGES
from ...manifests.requests import Amounts, to_amounts, total

# The kernel sees less memory than EC2 advertises. Karpenter subtracts 7.5% for the difference.
_VISIBLE_MEMORY = 0.925
# The kubelet evicts pods when 10% of the disk is free, and the file system takes a little more.
_USABLE_DISK = 0.88
# The requests of the add-ons' DaemonSets: the CNI, kube-proxy, the Pod Identity agent and the EBS driver.
_ADD_ON_REQUESTS = {"cpu": 180, "memory": 120 * MI, "pods": 4}
HUGE_PAGE_BYTES = 2 * MI
EFA_HUGE_PAGES = 5128
"""How many huge pages Amazon Linux sets aside when it finds an EFA, according to the EKS user guide."""
_ROUNDING_UNITS = {"memory": MI, "ephemeral-storage": MI, HUGE_PAGES: HUGE_PAGE_BYTES}


def default_kube_reserved(instance: Instance) -> Amounts:
    """What the EKS AL2023 image reserves for the kubelet (amazon-eks-ami, kubelet/config.go)."""
    memory = (255 + 11 * instance.eni_pods) * MI
    return {"cpu": _reserved_millicores(instance.vcpus), "memory": memory, "ephemeral-storage": GI}


def estimate_allocatable(instance: Instance, *, disk_gib: int, efa: bool) -> Amounts:
    """A low estimate, using the reservations of the EKS AL2023 image."""
    reserved = default_kube_reserved(instance)
    eviction_threshold_mib = 100
    pod_limit = 110 if instance.vcpus < 30 else 250
    allocatable = {
        "cpu": instance.vcpus * 1000 - reserved["cpu"],
        "memory": (int(instance.memory_mib * _VISIBLE_MEMORY) - eviction_threshold_mib) * MI - reserved["memory"],
        "ephemeral-storage": int(disk_gib * _USABLE_DISK) * GI - reserved["ephemeral-storage"],
        "pods": min(instance.eni_pods, pod_limit),
    }
    if instance.gpus:
        allocatable[GPU] = instance.gpus
    if efa:
        # The image sets huge pages aside when it finds an EFA. The EKS user guide and the image's script (efa-config
        # 1.18) disagree on how many. Offer the smaller huge-page count, and subtract the larger from memory.
        pages_in_script = 110 * instance.vcpus + 1
        allocatable["memory"] -= max(EFA_HUGE_PAGES, pages_in_script) * HUGE_PAGE_BYTES
        allocatable[EFA] = len(instance.efa_cards)
        allocatable[HUGE_PAGES] = min(EFA_HUGE_PAGES, pages_in_script) * HUGE_PAGE_BYTES
    return allocatable


def _reserved_millicores(cores: int) -> int:
    """6% of the first core, 1% of the second, 0.5% of the next two, and 0.25% of the others, rounded up."""
    second_core = min(cores - 1, 1)
    third_and_fourth_cores = max(min(cores, 4) - 2, 0)
    other_cores = max(cores - 4, 0)
    return 60 + 10 * second_core + 5 * third_and_fourth_cores + (5 * other_cores + 1) // 2


def subtract_daemon_sets(allocatable: Amounts, *, reserve: ReserveConfig, plugins: Iterable[Amounts]) -> Amounts:
    """A node's available resources. `reserve` covers the user's DaemonSets, and `plugins` the device plugins."""
    user_requests = to_amounts({"cpu": reserve.cpu, "memory": reserve.memory})
    requested = total([_ADD_ON_REQUESTS, user_requests, *plugins])
    return {resource: max(amount - requested.get(resource, 0), 0) for resource, amount in allocatable.items()}


def beyond_default_reserve(requests: Amounts, reserve: ReserveConfig) -> Amounts:
    """What the services' DaemonSets take from jobs. They use the default reserve first, but not a user's own."""
    defaults = to_amounts(reserve.model_dump(exclude=reserve.model_fields_set))
    return {resource: max(amount - defaults.get(resource, 0), 0) for resource, amount in requests.items()}


def count_monitoring_agent(instance: Instance) -> Amounts:
    """EKS's node monitoring agent, and its DCGM server on a GPU node. `aws/addons.py` gives them no other request."""
    return {"pods": 2 if instance.gpus else 1}


def quantities(given: Amounts) -> dict[str, str]:
    """The amounts as Kubernetes quantities, such as `500m` and `2Gi`."""
    return {name: quantity.from_int(name, amount) for name, amount in given.items()}


def as_written(resources: ResourcesConfig) -> dict[str, str]:
    """The resources that the stack file sets, by their Kubernetes names.

    The order matters: callers fill in the missing resources in proportion to the first entry.
    """
    by_name = {
        GPU: resources.gpu,
        "cpu": resources.cpu,
        "memory": resources.memory,
        "ephemeral-storage": resources.ephemeral_storage,
    }
    return {name: str(value) for name, value in by_name.items() if value is not None}


def fraction(whole: Amounts, part: int, of: int) -> Amounts:
    """`part / of` of every resource, rounded down so that the fractions never add up to more than the whole."""
    result = {}
    for name, amount in whole.items():
        unit = _ROUNDING_UNITS.get(name, 1)
        share = amount * part // max(of, 1)
        result[name] = share // unit * unit
    return result


def shortfalls(needed: Amounts, available: Amounts) -> list[str]:
    """The names of the resources of which more is needed than is available."""
    return [name for name, amount in needed.items() if amount > available.get(name, 0)]


def how_many_fit(needed: Amounts, available: Amounts) -> int:
    """How many pods that each request `needed` fit in the available resources."""
    return min(available.get(name, 0) // amount for name, amount in needed.items() if name in available or amount)
