"""How the capacity controller reads Kubernetes' objects, and what its probe and metrics say."""

import ast
import sys
import time
from http import HTTPStatus

import pytest
import yaml
from kubernetes.utils import parse_quantity

from ml_platform.pods.capacity import manifests
from ml_platform.pods.capacity.autoscaler_status import read_reports
from ml_platform.pods.capacity.health import Health
from ml_platform.pods.capacity.model import JobState, NodeState, PoolReport, Spot
from ml_platform.pods.capacity.names import GPU, HOSTNAME_LABEL
from ml_platform.pods.capacity.nodes import read_node
from ml_platform.pods.capacity.objects import format_time, read_hold
from ml_platform.pods.capacity.quantities import parse_amounts
from ml_platform.pods.capacity.state import WORKLOADS
from ml_platform.pods.capacity.workloads import read_workload
from tests.capacity_world import START, World
from tests.stacks import ROOT, plan

GROUP = {"instanceType": "g5.12xlarge", "max": 4}
POOL = "gpu.us-west-2a"
OWNER = {"metadata": {"name": "settings", "uid": "1"}}


@pytest.fixture
def world():
    return World({"gpu": GROUP}, {"a": {}})


def test_the_controller_imports_only_the_standard_library():
    for file in (ROOT / "components" / "pods" / "capacity").glob("*.py"):
        for statement in ast.walk(ast.parse(file.read_text())):
            if isinstance(statement, ast.Import):
                assert {alias.name.partition(".")[0] for alias in statement.names} <= sys.stdlib_module_names, file
            elif isinstance(statement, ast.ImportFrom):
                assert statement.level == 1 or statement.module.partition(".")[0] in sys.stdlib_module_names, file


@pytest.mark.parametrize("quantity", ["1", "250m", "1.5", "1.5Gi", "129e6", "12E3", "2E", "5k", "100000n", "3Ti", "0"])
def test_quantities_read_as_in_kubernetes_own_client(quantity):
    exact = parse_quantity(quantity)
    amounts = parse_amounts({"cpu": quantity, "memory": quantity})
    assert 0 <= amounts["cpu"] - exact * 1000 < 1
    assert 0 <= amounts["memory"] - exact < 1


def test_an_absurd_quantity_is_only_very_large():
    assert parse_amounts({"example.com/device": "1e999999999"}) == {"example.com/device": 2**63}


@pytest.mark.parametrize("sort_keys", [True, False])
def test_the_autoscalers_status_is_read_in_either_key_order(world, sort_keys):
    message = "Could not launch: status: " + "there is no capacity, " * 9 + "sorry"
    backoff = {"status": "Backoff", "backoffInfo": {"errorCode": "placeholder", "errorMessage": message}}
    prefix = plan().groups["gpu"].pools[0].prefix
    groups = [
        {"name": "eks-other", "health": {"cloudProviderTarget": 9}, "scaleUp": {"status": "InProgress"}},
        {"name": f"eks-{prefix}1", "health": {"status": "Healthy", "cloudProviderTarget": 2}, "scaleUp": backoff},
    ]
    status = {"time": "1970-01-01 00:01:00.123456789 +0000 UTC", "autoscalerStatus": "Running", "nodeGroups": groups}
    reports = read_reports(yaml.safe_dump(status, sort_keys=sort_keys), world.settings)
    assert reports == {POOL: PoolReport(written_at=60.123456, target=2, backoff=f"placeholder: {message}")}
    assert read_reports(yaml.safe_dump(status | {"autoscalerStatus": "Initializing"}), world.settings) == {}


def workload(conditions=None, spec=None, **status):
    container = {"name": "main", "resources": {"limits": {GPU: "2", "memory": "1Gi"}}}
    pod_set = {"name": "main", "count": 3, "template": {"spec": {"containers": [container]}}}
    metadata = {"uid": "1", "namespace": "team-a", "name": "job", "creationTimestamp": format_time(START)}
    listed = [{"type": kind, "status": value} for kind, value in (conditions or {}).items()]
    return {
        "metadata": metadata,
        "spec": {"podSets": [pod_set]} | (spec or {}),
        "status": {"conditions": listed} | status,
    }


@pytest.mark.parametrize(
    ("manifest", "state"),
    [
        (workload(), JobState.WAITING),
        (workload({"Evicted": "True", "Requeued": "True", "QuotaReserved": "False"}), JobState.WAITING),
        (workload({"QuotaReserved": "True"}), JobState.RUNNING),
        (workload({"QuotaReserved": "True", "Evicted": "True"}), JobState.LEAVING),
        (workload({"QuotaReserved": "True", "DeactivationTarget": "True"}), JobState.LEAVING),
        (workload({"QuotaReserved": "True", "Finished": "True"}), None),
        (workload({"Requeued": "False"}), None),
        (workload(spec={"active": False}), None),
    ],
)
def test_a_workload_waits_only_if_kueue_would_consider_it(manifest, state):
    read = read_workload(manifest, {})
    assert (read and read.job.state) == state


def test_a_workload_on_hold_wakes_no_node():
    """As Kueue leaves a RayJob that KubeRay has found invalid."""
    manifest = workload({"QuotaReserved": "False"})
    manifest["status"]["conditions"][0]["reason"] = "OnHold"
    assert read_workload(manifest, {}) is None


def test_a_workloads_requests_have_the_namespaces_defaults_and_its_nodes_are_unpacked():
    named = {"individual": {"prefix": "ip-", "suffix": ".internal", "roots": ["1", "2"]}}
    slices = [
        {"domainCount": 2, "valuesPerLevel": [named], "podCounts": {"universal": 1}},
        {"domainCount": 1, "valuesPerLevel": [{"universal": "other"}], "podCounts": {"individual": [1]}},
    ]
    assignment = {"name": "main", "topologyAssignment": {"levels": [HOSTNAME_LABEL], "slices": slices}}
    manifest = workload({"QuotaReserved": "True"}, admission={"podSetAssignments": [assignment]})
    job = read_workload(manifest, {"cpu": "100m", "memory": "128Mi"}).job
    assert job.requests == {GPU: 6, "cpu": 300, "memory": 3 * 2**30}
    assert job.placement == (Spot("ip-1.internal", 0, 1), Spot("ip-2.internal", 0, 1), Spot("other", 0, 1))


def test_a_partly_admitted_job_counts_only_its_admitted_pods():
    manifest = workload({"QuotaReserved": "True"}, admission={"podSetAssignments": [{"name": "main", "count": 2}]})
    assert read_workload(manifest, {}).job.requests[GPU] == 4


def test_a_slice_on_one_node_waits_as_one_large_pod_and_a_preferred_level_is_noted():
    manifest = workload()
    request = {"preferred": "rack", "podSetSliceRequiredTopology": HOSTNAME_LABEL, "podSetSliceSize": 3}
    manifest["spec"]["podSets"][0]["topologyRequest"] = request
    (pod_set,) = read_workload(manifest, {}).job.pod_sets
    assert (pod_set.count, pod_set.requests[GPU], pod_set.required_level) == (1, 6, None)
    assert "rack" in pod_set.named_levels


def test_a_finished_workload_is_not_kept():
    assert WORKLOADS.reduce(workload({"Finished": "True"})) is None
    assert WORKLOADS.reduce(workload()) == workload()


@pytest.mark.parametrize(("now", "read"), [(1, (0, True)), (100, (100, False))])
def test_a_promotion_is_undone_unless_the_user_has_changed_the_priority_meanwhile(now, read):
    manifest = workload(spec={"priority": now})
    manifest["metadata"]["annotations"] = {"ml-platform.io/original-priority": "0"}
    job = read_workload(manifest, {}).job
    assert (job.priority, job.is_promoted) == read


def test_a_hold_is_read_back_as_it_was_decided_and_takes_what_its_job_will(world):
    world.add_nodes("gpu", 2)
    world.submit("gang", "a", gpus=2, pods=5)
    (hold,) = world.decide().holds
    manifest = manifests.build_hold(hold, world.jobs["gang"], OWNER)
    manifest["status"] = manifests.build_hold_status(hold, world.jobs["gang"], START)
    manifest["metadata"] |= workload()["metadata"]
    as_kueue_sees_it = read_workload(manifest, {}).job
    assert read_hold(manifest) == hold
    assert (as_kueue_sees_it.placement, as_kueue_sees_it.requests[GPU]) == (hold.placement, 8)


@pytest.mark.parametrize(
    ("gpus", "spec", "age", "state"),
    [
        (4, {}, 0, NodeState.READY),
        (0, {}, 60, NodeState.STARTING),
        (4, {"taints": [{"key": "ebs.csi.aws.com/agent-not-ready", "effect": "NoExecute"}]}, 60, NodeState.STARTING),
        (0, {}, 3600, NodeState.UNUSABLE),
        (4, {"unschedulable": True}, 60, NodeState.UNUSABLE),
        (4, {"taints": [{"key": "ToBeDeletedByClusterAutoscaler", "effect": "NoSchedule"}]}, 60, NodeState.UNUSABLE),
    ],
)
def test_a_node_is_ready_once_kueue_can_use_it(world, gpus, spec, age, state):
    labels = world.pools[POOL][1].labels | {HOSTNAME_LABEL: "host"}
    manifest = {
        "metadata": {"name": "node", "labels": labels, "creationTimestamp": format_time(START - age)},
        "spec": spec,
        "status": {"allocatable": {GPU: gpus, "cpu": "48"}, "conditions": [{"type": "Ready", "status": "True"}]},
    }
    node = read_node(manifest, world.settings, {"cpu": 500}, START)
    assert (node.name, node.pool, node.state) == ("host", POOL, state)
    assert state == NodeState.STARTING or node.room["cpu"] == 47500

    manifest["status"]["conditions"][0]["status"] = "Unknown"
    assert read_node(manifest, world.settings, {}, START).state == NodeState.UNUSABLE


def test_the_probe_fails_without_a_recent_pass_and_the_metrics_count_what_waits(world):
    health = Health()
    assert health.answer("/healthz")[0] == HTTPStatus.SERVICE_UNAVAILABLE
    world.submit("task", "a")
    health.record_pass(world.cluster(), world.decide(), {("promotions_total", ""): 2}, time.time())
    assert health.answer("/healthz")[0] == HTTPStatus.OK
    assert {
        'ml_platform_capacity_waiting_jobs{team="a",prospect="Booting"} 1',
        "# TYPE ml_platform_capacity_promotions_total counter",
        "ml_platform_capacity_promotions_total 2",
    } <= set(health.answer("/metrics")[1].splitlines())

    health.record_pass(world.cluster(), world.decide(), {}, time.time() - 120)
    assert health.answer("/healthz")[0] == HTTPStatus.SERVICE_UNAVAILABLE
