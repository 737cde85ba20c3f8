"""What AWS and Kueue are told about a node group."""

import json

import pytest

from tests.stacks import errors, plan, shipped

TEMPLATE = "k8s.io/cluster-autoscaler/node-template"


def pools(**group):
    (made,) = (eks_group for eks_group in plan(nodeGroups={"gpu": group}).eks_groups if eks_group.name == "gpu")
    return made.pools


def tags_of(graph, node_group):
    tags = (tag["inputs"]["tag"] for tag in graph.all("Tag") if node_group["urn"] in tag["dependencies"])
    return {tag["key"]: tag["value"] for tag in tags}


@pytest.mark.parametrize(
    ("kind", "image", "gpus"),
    [
        ("m6i.xlarge", "AL2023_x86_64_STANDARD", None),
        ("c7g.xlarge", "AL2023_ARM_64_STANDARD", None),
        ("g5.12xlarge", "AL2023_x86_64_NVIDIA", "4"),
        ("g5g.xlarge", "AL2023_ARM_64_NVIDIA", "1"),
    ],
)
def test_image_taint_and_gpus_follow_from_the_type(kind, image, gpus):
    pool = pools(instanceType=kind)[0]
    assert pool.node_group["amiType"] == image
    assert [taint["key"] for taint in pool.node_group["taints"]] == (["nvidia.com/gpu"] if gpus else [])
    assert pool.asg_tags.get(f"{TEMPLATE}/resources/nvidia.com/gpu") == gpus


@pytest.mark.parametrize("size", ["large", "xlarge", "2xlarge", "8xlarge"])
def test_the_hubs_labels_and_taints_reach_both_the_nodes_and_the_autoscaler(size):
    hub, name = shipped("research-hub"), f"notebook-r5-{size}"
    group = hub.one("NodeGroup", f"{name}.us-west-2a")
    keys = ["hub.jupyter.org_dedicated", "hub.jupyter.org/dedicated"]
    assert group["inputs"]["scalingConfig"] == {"minSize": 0, "desiredSize": 0, "maxSize": 20}
    assert group["inputs"]["labels"]["hub.jupyter.org/pool-name"] == name
    assert group["inputs"]["taints"] == [{"key": key, "value": "user", "effect": "NO_SCHEDULE"} for key in keys]
    tags = tags_of(hub, group)
    assert tags[f"{TEMPLATE}/label/hub.jupyter.org/pool-name"] == name
    assert [tags[f"{TEMPLATE}/taint/{key}"] for key in keys] == ["user:NoSchedule"] * 2


def test_the_hub_has_no_load_balancer_and_no_device_plugin():
    assert not shipped("research-hub").all("LoadBalancer", "Ingress", "DaemonSet")


@pytest.mark.parametrize(("low", "high", "expected"), [(1, 5, [(1, 3), (0, 2)]), (0, 1, [(0, 1)])])
def test_min_and_max_count_the_whole_group_across_its_zones(low, high, expected):
    made = pools(instanceType="m6i.xlarge", min=low, max=high)
    assert [(eks_pool.pool.min, eks_pool.pool.max) for eks_pool in made] == expected


def test_a_gpu_group_keeps_to_the_first_zone():
    assert [eks_pool.pool.zone for eks_pool in pools()] == ["us-west-2a"]


def test_defaults_merge_deeply_under_each_group():
    made = plan(nodeGroupDefaults={"labels": {"a": "1", "b": "1"}}, nodeGroups={"gpu": {"labels": {"b": "2"}}})
    assert {"a": "1", "b": "2"}.items() <= made.groups["gpu"].labels.items()


def test_a_fallback_is_an_empty_on_demand_pool():
    made = pools(spot=True, onDemandFallback=True, min=1)
    assert [(eks_pool.node_group["capacityType"], eks_pool.pool.min) for eks_pool in made] == [
        ("SPOT", 1),
        ("ON_DEMAND", 0),
    ]


def test_native_fields_and_a_declared_type_reach_aws():
    graph = shipped("native-fields")
    group = graph.one("NodeGroup", "gpu.us-west-2a")["inputs"]
    assert group["updateConfig"] == {"updateStrategy": "MINIMAL", "maxUnavailable": 2}
    assert group["amiType"] == "AL2023_x86_64_NVIDIA"
    assert graph.one("LaunchTemplate", "gpu")["inputs"]["monitoring"] == {"enabled": True}


@pytest.mark.parametrize(
    ("group", "path"),
    [
        ({"nodeGroup": {"capacityType": "SPOT"}}, "nodeGroup.capacityType"),
        ({"launchTemplate": {"monitorin": {}}}, "launchTemplate.monitorin"),
        ({"instanceType": "g5.13xlarge"}, "instanceType"),
        ({"min": 5}, "min"),
    ],
)
def test_a_bad_group_is_refused_at_the_setting(group, path):
    assert list(errors(nodeGroups={"gpu": group})) == [f"nodeGroups.gpu.{path}"]


def test_too_many_taints_are_counted_with_the_automatic_gpu_taint():
    taints = [f"key-{number}:NoSchedule" for number in range(8)]
    message = errors(nodeGroups={"gpu": {"taints": taints}})["nodeGroups.gpu.taints"]
    assert "The group has 9 taints, including the automatic GPU taint. Kueue allows 8." in message


def test_topology_levels_follow_from_the_type_or_the_user():
    graph = shipped("topology")
    levels = {
        topology["name"].rpartition("-")[0]: [level["nodeLabel"] for level in topology["inputs"]["spec"]["levels"]]
        for topology in graph.all("Topology")
    }
    zone, host = "topology.kubernetes.io/zone", "kubernetes.io/hostname"
    layers = [f"topology.k8s.aws/network-node-layer-{layer}" for layer in (1, 2, 3)]
    assert levels == {"a10g": [zone, host], "h100": [zone, *layers, host]}


def test_the_controller_grows_only_groups_below_their_max_and_kueue_evicts_only_without_a_topology():
    graph = shipped("topology")
    settings = json.loads(graph.one("ConfigMap", "kube-system/capacity-settings")["inputs"]["data"]["settings"])
    assert {group["name"]: group["can_grow"] for group in settings["groups"]} == {"a10g": True, "h100": False}

    queues = [queue["inputs"] for queue in shipped("dev").all("ClusterQueue")]
    reclaims = {queue["metadata"]["name"]: queue["spec"]["preemption"]["reclaimWithinCohort"] for queue in queues}
    assert reclaims == {"default": "Never", "default-cpu": "Any"}


@pytest.mark.parametrize("version", ["1.35", "1.36"])
def test_the_autoscaler_runs_at_the_clusters_version(version):
    assert f":v{version}." in plan(cluster={"version": version}).autoscaler.pod["spec"]["containers"][0]["image"]
