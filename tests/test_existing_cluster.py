"""Stacks that describe a cluster instead of making one."""

import json
import re

import pytest

from ml_platform.config.parse import deep_merge
from ml_platform.config.problems import InvalidStackError, dotted
from ml_platform.diff import changes
from ml_platform.plan.change import Kind
from ml_platform.plan.scheduling.capacity_controller import build_settings
from ml_platform.stack import plan_stack
from tests import stacks
from tests.stacks import Graph, shipped

POOL = "kops.k8s.io/instancegroup"
OIDC = "arn:aws:iam::111122223333:oidc-provider/oidc.example.com/id/1"
BASE = {
    "cluster": {"version": "1.34"},
    "existingCluster": {"context": "research"},
    "nodeGroups": {
        "core": {"instanceType": "m6i.2xlarge", "max": 2, "system": True, "nodeLabel": {POOL: "core"}},
        "gpu": {"instanceType": "g5.12xlarge", "max": 4, "nodeLabel": {POOL: "gpu"}},
    },
    "mlflow": {"storage": {"type": "nfs", "server": "nfs.example.com", "path": "/mlflow"}},
    "backups": {"storage": {"type": "nfs", "server": "nfs.example.com", "path": "/backups"}},
}
WITH_AWS = {"aws:region": "us-west-2", "existingCluster": {"oidcProviderArn": OIDC}}


def settings(*layers):
    merged = BASE
    for layer in layers:
        merged = deep_merge(merged, layer)
    return merged


def plan(*layers):
    return plan_stack(settings(*layers), "test")


def gpu_group(**keys):
    return {"nodeGroups": {"gpu": keys}}


def has(*parts):
    return {"existingCluster": {"has": list(parts)}}


def test_with_nfs_it_makes_nothing_in_aws_and_installs_nothing_that_is_there():
    graph = shipped("existing-cluster-no-aws")
    assert not [each["urn"] for each in graph.resources if "aws" in each["type"]]
    assert not graph.all("Release", "CustomResourceDefinition", "StorageClass", "IngressRoute", "Middleware")
    assert "kube-system/cluster-autoscaler" not in [each["name"] for each in graph.all("Deployment")]
    assert graph.one("kubernetes", "cluster")["inputs"]["context"] == "research"
    classes = {each["inputs"]["spec"]["storageClassName"] for each in graph.all("PersistentVolumeClaim")}
    assert classes == {"fast", ""}


def test_their_controller_gets_a_plain_ingress_for_every_address():
    graph = Graph(
        settings(
            {
                "existingCluster": {"ingress": {"className": "nginx", "https": True}},
                "ingress": {"domain": "ml.example.com"},
            }
        )
    )
    routes = [each["inputs"] for each in graph.all("Ingress")]
    served = {f"https://{route['spec']['rules'][0]['host']}" for route in routes}
    assert served == {address.rstrip("/") for address in graph.outputs["addresses"].values()}
    assert len(served) == 5
    for route in routes:
        assert route["spec"]["ingressClassName"] == "nginx"
        assert route["metadata"]["annotations"]["nginx.ingress.kubernetes.io/proxy-body-size"] == "0"


def test_nothing_selects_a_label_that_the_nodes_were_not_said_to_have():
    graph = Graph(settings())
    selectors = [pod["spec"].get("nodeSelector", {}) for pod, _, _ in graph.pods]
    selectors += [each["inputs"]["spec"]["nodeLabels"] for each in graph.all("ResourceFlavor")]
    selectors += [graph.one("Release", "traefik")["inputs"]["values"]["nodeSelector"]]
    assert {key for selector in selectors for key in selector} == {POOL}
    for name in ("nvidia-device-plugin", "gpu-exporter"):
        pod = graph.one("DaemonSet", f"kube-system/{name}")["inputs"]["spec"]["template"]
        wanted = pod["spec"]["affinity"]["nodeAffinity"]
        (term,) = wanted["requiredDuringSchedulingIgnoredDuringExecution"]["nodeSelectorTerms"]
        assert term["matchExpressions"] == [{"key": POOL, "operator": "In", "values": ["gpu"]}]
    with_their_plugin = Graph(settings(has("nvidiaDevicePlugin"))).all("DaemonSet")
    assert [each["name"] for each in with_their_plugin] == ["kube-system/gpu-exporter"]


def test_a_group_that_nothing_scales_is_always_whole_and_waits_for_no_autoscaler():
    fixed = plan()
    assert (fixed.groups["gpu"].min, fixed.groups["gpu"].levels) == (4, ["kubernetes.io/hostname"])
    assert not fixed.autoscaler
    assert "--ask-for-nodes" not in fixed.capacity_controller.pod["spec"]["containers"][0]["command"]


def test_an_empty_group_has_a_topology_only_if_its_autoscaler_answers_provisioning_requests():
    scaled = (WITH_AWS, gpu_group(autoScalingGroups="gpu.research"))
    assert plan(*scaled, has("autoscaler")).groups["gpu"].levels == []
    assert plan(*scaled, has("autoscaler", "provisioningRequests")).groups["gpu"].needs_scale_up
    assert plan(*scaled, has("kueue")).groups["gpu"].needs_scale_up


def test_our_autoscaler_may_resize_only_the_named_groups():
    graph = Graph(settings(WITH_AWS, gpu_group(max=5, autoScalingGroups=["gpu.a", "gpu.b"])))
    (container,) = graph.one("Deployment", "kube-system/cluster-autoscaler")["inputs"]["spec"]["template"]["spec"][
        "containers"
    ]
    assert [flag for flag in container["command"] if re.match("--node", flag)] == [
        "--nodes=0:3:gpu.a",
        "--nodes=0:2:gpu.b",
    ]
    rights = json.loads(graph.one("RolePolicy", "autoscaler")["inputs"]["policy"])["Statement"]
    (resize,) = (each for each in rights if "autoscaling:SetDesiredCapacity" in each["Action"])
    assert [arn.rpartition("/")[2] for arn in resize["Resource"]] == ["gpu.a", "gpu.b"]


def test_each_role_trusts_the_service_account_that_names_it():
    graph = shipped("existing-cluster")
    assert not graph.all("PodIdentityAssociation", "Vpc", "Cluster", "NodeGroup", "LoadBalancer")
    for role in graph.all("Role"):
        if not role["type"].startswith("aws:"):
            continue
        (trust,) = json.loads(role["inputs"]["assumeRolePolicy"])["Statement"]
        (subjects,) = trust["Condition"]["StringEquals"].values()
        _, _, namespace, name = subjects[0].split(":")
        account = graph.objects["ServiceAccount", namespace, name]
        assert (
            role["inputs"]["namePrefix"] in account["inputs"]["metadata"]["annotations"]["eks.amazonaws.com/role-arn"]
        )
    assert len(graph.all("Bucket")) >= 2


def test_pod_identity_uses_the_clusters_own_name():
    graph = Graph(
        settings(
            {"aws:region": "us-west-2", "cluster": {"name": "by-eksctl"}, "existingCluster": {"podIdentity": True}}
        )
    )
    assert {each["inputs"]["clusterName"] for each in graph.all("PodIdentityAssociation")} == {"by-eksctl"}


@pytest.mark.parametrize(
    ("layers", "path"),
    [
        ([{"nodeGroups": {"more": {"instanceType": "m6i.xlarge", "max": 1}}}], "nodeGroups.more.nodeLabel"),
        (
            [{"nodeGroups": {"more": {"instanceType": "g5.xlarge", "max": 1, "nodeLabel": {"a": "b"}}}}],
            "nodeGroups.more.nodeLabel",
        ),
        ([gpu_group(min=0)], "nodeGroups.gpu.min"),
        ([has("autoscaler"), gpu_group(topologyLevels=["kubernetes.io/hostname"])], "nodeGroups.gpu.topologyLevels"),
        ([gpu_group(launchTemplate={"keyName": "mine"})], "nodeGroups.gpu.launchTemplate"),
        ([has("autoscaler"), gpu_group(autoScalingGroups="gpu")], "aws:region"),
        ([{"aws:region": "us-west-2"}, gpu_group(autoScalingGroups="gpu")], "existingCluster.has"),
        ([WITH_AWS, gpu_group(autoScalingGroups="gpu*")], "nodeGroups.gpu.autoScalingGroups[0]"),
        ([WITH_AWS, gpu_group(autoScalingGroups=["gpu", "gpu"])], "nodeGroups.gpu.autoScalingGroups"),
        ([{"mlflow": {"storage": None}}], "mlflow.storage.type"),
        ([WITH_AWS, {"mlflow": {"database": {"type": "rds"}}}], "mlflow.database.type"),
        ([{"teams": {"vision": {"datasets": "images"}}}], "teams.vision.datasets"),
        ([{"teams": {"vision": {"members": "arn:aws:iam::111122223333:role/vision"}}}], "teams.vision.members"),
        ([{"cluster": {"zones": ["us-west-2a", "us-west-2b"]}}], "cluster.zones"),
        ([{"cluster": {"version": "1.31"}}], "cluster.version"),
        ([{"network": {"natPerZone": True}}], "network.natPerZone"),
        ([{"ingress": {"domain": "example.com", "hostedZoneId": "Z123"}}], "ingress.hostedZoneId"),
        ([{"existingCluster": {"ingress": {"className": "nginx"}}}], "ingress.domain"),
        ([{"aws:region": "us-west-2", "existingCluster": {"podIdentity": True}}], "cluster.name"),
    ],
)
def test_what_cannot_work_is_refused_at_its_setting(layers, path):
    with pytest.raises(InvalidStackError) as refused:
        plan(*layers)
    assert [dotted(each.path).removeprefix("ml-platform:") for each in refused.value.problems.errors] == [path]


@pytest.mark.parametrize("wrong", [{"context": None}, "true", {"podIdentity": True, "oidcProviderArn": OIDC}])
def test_a_mistake_in_the_section_does_not_make_it_a_new_cluster(wrong):
    with pytest.raises(InvalidStackError) as refused:
        plan({"existingCluster": wrong})
    assert [each.path[0] for each in refused.value.problems.errors] == ["existingCluster"]


def test_a_cluster_of_our_own_keeps_its_rules():
    assert "nodeGroups.gpu.autoScalingGroups" in stacks.errors(**gpu_group(autoScalingGroups="gpu"))
    assert any(POOL in path for path in stacks.errors(**gpu_group(labels={POOL: "gpu"})))
    assert list(stacks.errors(**{"aws:region": None})) == ["aws:region"]


def test_diff_tells_a_renamed_context_from_a_move_to_another_cluster():
    renamed = changes(plan(), plan({"existingCluster": {"context": "other"}, "cluster": {"name": "other"}}))
    assert renamed and not [change for change in renamed if change.kind in (Kind.DATA, Kind.JOBS, Kind.REFUSED)]
    assert changes(stacks.plan(), plan())[0].kind == Kind.DATA


@pytest.mark.parametrize("protected", [True, False])
def test_diff_tells_of_buckets_that_would_go_and_whether_pulumi_refuses(protected):
    before = (WITH_AWS, {"protectData": protected})
    found = changes(plan(*before), plan(*before, {"aws:region": "us-east-1"}))
    assert found[0].kind == Kind.DATA and "bucket" in found[0].text
    assert any(change.kind == Kind.REFUSED for change in found) == protected


def test_buckets_are_kept_when_pods_lose_their_roles():
    found = changes(plan(WITH_AWS), plan(WITH_AWS, {"existingCluster": {"oidcProviderArn": None}}))
    assert found[0].kind == Kind.KEPT and "bucket/team-default" in found[0].text


def test_diff_tells_of_buckets_that_a_move_to_a_cluster_in_another_region_takes():
    def buckets_go(region):
        found = changes(stacks.plan(), plan(WITH_AWS, {"aws:region": region}))
        return any("bucket/team-" in change.text for change in found if change.kind is Kind.DATA)

    assert buckets_go("us-east-1") and not buckets_go("us-west-2")


@pytest.mark.parametrize(
    "cluster",
    [{"auditLog": True}, {"auditLog": {"retentionDays": 90}}, {"auditLog": {}}, {"endpoint": {}}],
    ids=json.dumps,
)
def test_a_section_that_only_repeats_its_defaults_is_accepted(cluster):
    assert plan({"cluster": cluster}).problems == plan().problems


def test_a_section_that_changes_what_the_stack_does_not_make_is_refused():
    with pytest.raises(InvalidStackError) as refused:
        plan({"cluster": {"auditLog": {"retentionDays": 30}}})
    assert [problem.path for problem in refused.value.problems.errors] == [("cluster", "auditLog")]


@pytest.mark.parametrize(("asgs", "pools"), [([], 1), (["all-zones"], 1), (["in-a", "in-b"], 2)])
def test_the_controller_asks_for_a_zone_only_if_the_file_says_which_auto_scaling_group_is_there(asgs, pools):
    zones = ["us-west-2a", "us-west-2b"]
    planned = plan(WITH_AWS, has("autoscaler", "provisioningRequests"), gpu_group(zones=zones, autoScalingGroups=asgs))
    (group,) = build_settings(planned.groups, planned.teams, planned.eks_groups)["groups"]
    selected = [pool["selector"].get("topology.kubernetes.io/zone") for pool in group["pools"]]
    assert selected == (zones if pools == 2 else [None])
    assert sum(pool["max"] for pool in group["pools"]) == group["max"]
