"""EKS's node repair and its agent, and what the capacity controller does about a node whose GPU has failed."""

import json

import pytest

from ml_platform.config.parse import deep_merge
from ml_platform.manifests.names import GPU
from ml_platform.pods.capacity import faults
from ml_platform.pods.capacity.decide import Cause
from ml_platform.pods.capacity.names import GPU_CONDITION, GPU_FAULT
from tests.queued_cluster import QueuedCluster, condition
from tests.stacks import plan, shipped

USERS_BUGS = {"NvidiaXID13Error", "NvidiaXID31Error", "ForkFailedOutOfPIDs", "PodStuckTerminating"}


def repair_configs(**changes):
    return {group.name: group.pools[0].node_group.get("nodeRepairConfig") for group in plan(**changes).eks_groups}


def actions(config):
    return {each["nodeUnhealthyReason"]: each["repairAction"] for each in config["nodeRepairConfigOverrides"]}


def override(reason, action):
    fields = {"nodeUnhealthyReason": reason, "repairAction": action, "minRepairWaitTimeMins": 10}
    return fields | {"nodeMonitoringCondition": GPU_CONDITION}


def with_repair(**config):
    return {"gpu": {"nodeGroup": {"nodeRepairConfig": config}}}


def test_worker_groups_are_repaired_but_never_for_a_users_bug():
    configs = repair_configs()
    assert configs["core"] is None and configs["gpu"]["enabled"]
    left_alone = dict.fromkeys([*USERS_BUGS, "DCGMError", "IPAMDNotReady"], "NoAction")
    assert actions(configs["gpu"]) == left_alone | {"DCGMHealthCode120": "Replace"}


def test_a_users_overrides_are_added_to_the_platforms():
    written = [override("NvidiaXID31Error", "Reboot"), override("NvidiaXID63Error", "NoAction")]
    config = repair_configs(nodeGroups=with_repair(nodeRepairConfigOverrides=written))["gpu"]
    assert len(config["nodeRepairConfigOverrides"]) == len(actions(config))
    assert (actions(config)["NvidiaXID31Error"], actions(config)["NvidiaXID13Error"]) == ("Reboot", "NoAction")
    assert repair_configs(nodeGroups=with_repair(enabled=False))["gpu"] == {"enabled": False}


def test_a_group_whose_node_holds_mlflows_artifacts_is_not_repaired():
    groups = {"disk": {"instanceType": "m6i.2xlarge", "min": 1, "max": 1, "labels": {"role": "disk"}}}
    mlflow = {"storage": {"type": "host", "path": "/mnt/mlflow"}, "podSpec": {"nodeSelector": {"role": "disk"}}}
    configs = repair_configs(nodeGroups=groups, mlflow=mlflow)
    assert configs["disk"] == {"enabled": False} and configs["gpu"]["enabled"]


def test_the_agent_reaches_gpu_nodes_and_requests_only_what_the_plan_counts():
    values = json.loads(shipped("dev").one("Addon", "eks-node-monitoring-agent")["inputs"]["configurationValues"])
    assert values["dcgmAgent"] == {"tolerations": [{"operator": "Exists"}]}
    assert values["nodeAgent"]["resources"]["requests"] == {"cpu": "0", "memory": "0"}


def test_the_controller_cannot_change_the_nodes_of_an_existing_cluster():
    def verbs_on_nodes(stack):
        rules = shipped(stack).objects["ClusterRole", None, "ml-platform-capacity-controller"]["inputs"]["rules"]
        return {verb for rule in rules if "nodes" in rule["resources"] for verb in rule["verbs"]}

    assert verbs_on_nodes("dev") - verbs_on_nodes("existing-cluster") == {"patch"}


class Lab(QueuedCluster):
    """One node, on which the Job `train` runs."""

    def __init__(self, **groups):
        super().__init__(**groups)
        self.node = self.add_node("ip-1")
        self.node["status"]["nodeInfo"] = {"bootID": "first"}
        self.workload = self.start("train", "vision", "ip-1")
        self.pod = self.add_pod("train", "ip-1")
        self.pod["spec"]["containers"] = [{"resources": {"limits": {GPU: "1"}}}]

    def report(self, reason=None):
        self.node["status"]["conditions"][1:] = [condition(GPU_CONDITION, reason is None, reason=reason or "Ready")]

    def settle(self):
        """Carries out a pass's changes to the node, and returns the causes of that pass's stops."""
        decision = self.run_controller()
        patches = [faults.build_cordon(self.node, fault) for fault in decision.cordon]
        for patch in patches + [faults.build_release(self.node) for _ in decision.release]:
            self.node |= deep_merge(self.node, patch)
            annotations = self.node["metadata"]["annotations"]
            self.node["metadata"]["annotations"] = {key: value for key, value in annotations.items() if value}
        return [stop.cause for stop in decision.stops]

    @property
    def is_cordoned(self):
        return bool(self.node["spec"].get("unschedulable"))


@pytest.fixture
def faulty():
    lab = Lab()
    lab.report("NvidiaXID79Error")
    lab.settle()
    return lab


@pytest.mark.parametrize("has_topology", [True, False])
def test_a_faulty_node_is_cordoned_before_its_jobs_are_evicted(has_topology):
    lab = Lab() if has_topology else Lab(gpu={"topologyLevels": []})
    if not has_topology:
        del lab.workload["status"]["admission"]["podSetAssignments"][0]["topologyAssignment"]
    lab.add_node("ip-2")
    lab.start("elsewhere", "vision", "ip-2")
    lab.report("NvidiaXID79Error")
    assert (lab.settle(), lab.is_cordoned) == ([], True)
    assert lab.settle() == [Cause.FAULTY_NODE]


def test_a_job_whose_pods_an_operator_owns_is_evicted_from_a_faulty_node():
    lab = Lab()
    lab.pod["metadata"]["ownerReferences"] = [{"kind": "RayCluster", "name": "train-x7k2p", "uid": "cluster"}]
    lab.pod["metadata"]["annotations"] = {"kueue.x-k8s.io/workload": lab.workload["metadata"]["name"]}
    lab.report("NvidiaXID79Error")
    lab.settle()
    assert lab.settle() == [Cause.FAULTY_NODE]


@pytest.mark.parametrize(
    ("groups", "reason"),
    [
        ({}, None),
        ({}, "NvidiaXID13Error"),
        ({}, "NvidiaXID31Error"),
        ({}, "DCGMError"),
        (with_repair(enabled=False), "NvidiaXID79Error"),
        (with_repair(nodeRepairConfigOverrides=[override("NvidiaXID63Error", "NoAction")]), "NvidiaXID63Error"),
    ],
)
def test_what_eks_is_told_to_leave_alone_stops_no_job(groups, reason):
    lab = Lab(**groups)
    lab.report(reason)
    assert (lab.settle(), lab.settle(), lab.is_cordoned) == ([], [], False)


@pytest.mark.parametrize("later_reason", [None, "DCGMError"])
def test_only_a_reboot_ends_a_fault_that_the_agent_has_forgotten(faulty, later_reason):
    faulty.report(later_reason)
    assert (faulty.settle(), faulty.is_cordoned) == ([Cause.FAULTY_NODE], True)
    faulty.node["status"]["nodeInfo"]["bootID"] = "second"
    assert (faulty.settle(), faulty.is_cordoned, faulty.node["metadata"]["annotations"]) == ([], False, {})


def test_an_operator_can_end_the_cordon_only_once_the_agent_reports_no_fault(faulty):
    faulty.node["spec"]["unschedulable"] = False
    faulty.settle()
    assert faulty.is_cordoned
    faulty.report(None)
    faulty.node["spec"]["unschedulable"] = False
    faulty.settle()
    assert not faulty.is_cordoned and GPU_FAULT not in faulty.node["metadata"]["annotations"]


def test_turning_repair_off_returns_the_node_to_service(faulty):
    faulty.settings["data"] = Lab(**with_repair(enabled=False)).settings["data"]
    assert (faulty.settle(), faulty.is_cordoned) == ([], False)


def test_an_operators_own_cordon_outlasts_a_fault():
    lab = Lab()
    lab.node["spec"]["unschedulable"] = True
    lab.report("NvidiaXID48Error")
    lab.settle()
    assert lab.settle() == [Cause.FAULTY_NODE]
    lab.report(None)
    lab.node["status"]["nodeInfo"]["bootID"] = "second"
    assert (lab.settle(), lab.is_cordoned, lab.node["metadata"]["annotations"]) == ([], True, {})


def test_why_names_the_fault_and_advises_nobody_to_uncordon_the_node(faulty):
    faulty.stop_jobs()
    assert "a GPU of its node ip-1 has failed (NvidiaXID79Error)" in faulty.why("train")
    faulty.submit("gang", gpus=4, pods=4)
    answer = faulty.why("gang")
    assert "Node ip-1 is out of service for a GPU fault" in answer and "uncordon" not in answer
