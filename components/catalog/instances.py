"""EC2 instance types and zones."""

from dataclasses import dataclass

from .data import entries

# Types whose nodes always get topology.k8s.aws/network-node-layer-N labels, from the EC2 user guide's topology
# prerequisites (2026-12). g6e and g7e have layers too, but cloud-provider-aws 1.34 leaves such a node unlabelled
# after a passing API error, and Kueue ignores a node that lacks a level. So they are not a default there.
_LAYERS = {
    **dict.fromkeys(
        ("p3dn.24xlarge", "p4d.24xlarge", "p4de.24xlarge", "p5.48xlarge", "p5e.48xlarge", "p5en.48xlarge"), 3
    ),
    "p6e-gb200.36xlarge": 3,
    "p6-b200.48xlarge": 4,
    "p6-b300.48xlarge": 4,
}
_OPT_IN_LAYERS = dict.fromkeys(("g6e", "g7e", "hpc6a", "hpc6id", "hpc7a", "hpc7g", "hpc8a"), 3)


@dataclass(frozen=True)
class Instance:
    name: str
    vcpus: int
    memory_mib: int
    architecture: str
    eni_pods: int
    gpus: int
    accelerator: str
    """Maker and model, such as `NVIDIA A10G`. Empty if there is none."""
    network_layers: int = 0
    layers_dependable: bool = True


def instance(name: str) -> Instance | None:
    if (row := entries("instance_types").get(name)) is None:
        return None
    vcpus, memory_mib, architecture, eni_pods, gpus, accelerator = row
    layers = _LAYERS.get(name) or _OPT_IN_LAYERS.get(name.partition(".")[0], 0)
    return Instance(name, vcpus, memory_mib, architecture, eni_pods, gpus, accelerator, layers, name in _LAYERS)


def instance_names() -> list[str]:
    return list(entries("instance_types"))


def zones_of(region: str) -> list[str]:
    """As one account sees them. Empty for a region that the catalog lacks."""
    return list(entries("zones").get(region, []))
