"""The autoscaler stand-in's decisions. The e2e tests run its whole loop, and pass with the real one too."""

import time

import pytest

from sandbox.autoscaler import flags, scale_down, scale_up
from sandbox.autoscaler.groups import TEMPLATE_TAG, Backoff, Group, template
from sandbox.autoscaler.simulation import GPU, GPU_LABEL, Pod, place
from sandbox.errors import SandboxError

G5 = {
    "InstanceType": "g5.12xlarge",
    "VCpuInfo": {"DefaultVCpus": 48},
    "MemoryInfo": {"SizeInMiB": 196608},
    "GpuInfo": {"Gpus": [{"Count": 4}]},
    "ProcessorInfo": {"SupportedArchitectures": ["x86_64"]},
}


def node(tags=None, node_group=None):
    tags = {f"{TEMPLATE_TAG}/{key}": value for key, value in (tags or {}).items()}
    return template(tags, "us-west-2a", G5, node_group or {})


def pod(asks=None, metadata=None, **spec):
    containers = [{"resources": {"limits": asks or {GPU: 1}}}]
    return Pod({"namespace": "team"} | (metadata or {}), {"containers": containers} | spec)


def group(name, target=0, maximum=4, **fields):
    return Group(name, {"MinSize": 0, "MaxSize": maximum}, target, **fields)


@pytest.mark.parametrize(
    ("tags", "candidate", "fits"),
    [
        ({}, pod({GPU: 4, "cpu": 48}), True),
        ({}, pod({GPU: 5}), False),
        ({"resources/cpu": "47"}, pod({"cpu": 48}), False),
        ({"resources/cpu": "many"}, pod({"cpu": 48}), True),
        ({}, pod({"ephemeral-storage": "1Gi"}), False),
        ({"resources/ephemeral-storage": "80Gi"}, pod({"ephemeral-storage": "1Gi"}), True),
        ({}, pod(nodeSelector={"pool": "a"}), False),
        ({"label/pool": "a"}, pod(nodeSelector={"pool": "a"}), True),
        ({"taint/gpu": ":NoSchedule"}, pod(), False),
        ({"taint/gpu": ":NoSchedule"}, pod(tolerations=[{"key": "gpu", "operator": "Exists"}]), True),
        ({"taint/gpu": "yes:NO_SCHEDULE"}, pod(), True),
        ({}, pod(initContainers=[{"restartPolicy": "Always", "resources": {"limits": {GPU: 4}}}]), False),
        ({}, pod(initContainers=[{"resources": {"limits": {GPU: 4}}}]), True),
    ],
)
def test_an_empty_group_is_judged_by_its_tags(tags, candidate, fits):
    assert (node(tags).objections(candidate) == []) is fits


def test_eks_wins_on_labels_but_its_taints_without_a_value_are_missed():
    taints = [{"key": "a", "effect": "NO_SCHEDULE"}, {"key": "b", "value": "x", "effect": "NO_EXECUTE"}]
    made = node({"label/pool": "wrong"}, {"nodegroupName": "g", "labels": {"pool": "right"}, "taints": taints})
    assert made.labels["pool"] == "right"
    assert made.taints == [{"key": "b", "value": "x", "effect": "NoExecute"}]


def test_pods_beyond_the_room_are_left_over():
    assert len(place([pod() for _ in range(9)], [node(), node()])) == 1


def test_a_gang_gets_all_its_nodes_from_one_group_or_none():
    templates = {group("a", target=2): node(), group("b", target=2): node()}
    gang = [pod({GPU: 4}) for _ in range(3)]
    assert scale_up.options(gang, templates, all_or_nothing=True) == []
    assert [each.nodes for each in scale_up.options(gang, templates, all_or_nothing=False)] == [2, 2]


@pytest.mark.parametrize(
    ("expanders", "spot_failed", "chosen"),
    [
        (["least-waste"], False, "small"),
        (["priority", "least-waste"], False, "spot"),
        (["priority", "least-waste"], True, "small"),
    ],
)
def test_expanders_choose_among_groups_that_are_not_backed_off(expanders, spot_failed, chosen):
    backoff = Backoff("code", "message", time.time(), 300) if spot_failed else None
    templates = {
        group("spot", backoff=backoff): node(),
        group("large"): node(),
        group("small"): node({"resources/cpu": "8"}),
    }
    candidates = scale_up.options([pod({"cpu": 4})], templates, all_or_nothing=True)
    assert scale_up.choose(candidates, expanders, {50: ["^spot"], 10: [".*"]}).group.name == chosen


def test_a_gpu_node_is_underused_by_its_gpus_alone():
    gpu_node = node({f"label/{GPU_LABEL}": "a10g"})
    gpu_node.pods = [pod({GPU: 1, "cpu": 48})]
    assert scale_down.is_underused(gpu_node, flags.Flags())
    gpu_node.pods.append(pod({GPU: 2}))
    assert not scale_down.is_underused(gpu_node, flags.Flags())


def test_bare_and_protected_pods_hold_their_node():
    of_a_job = {"ownerReferences": [{"kind": "Job", "controller": True}]}
    protected = of_a_job | {"annotations": {scale_down.SAFE_TO_EVICT: "false"}}
    movable = [scale_down.is_movable(pod(metadata=each), flags.Flags()) for each in (of_a_job, {}, protected)]
    assert movable == [True, False, False]


def test_flags_are_read_as_go_reads_them():
    read = flags.parse(["--scan-interval=5s", "--scan-interval=1m30s", "--enable-provisioning-requests", "--v=4"])
    assert (read.scan_interval, read.enable_provisioning_requests) == (90, True)


@pytest.mark.parametrize("flag", ["--scan-interval=5", "--scale-down-enabled=maybe", "--expander=price"])
def test_a_bad_flag_is_refused_by_name(flag):
    with pytest.raises(SandboxError, match=flag.partition("=")[0]):
        flags.parse([flag])
