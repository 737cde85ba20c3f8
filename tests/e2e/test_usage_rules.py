"""The usage rules, evaluated by the real promtool on series like those of kube-state-metrics and dcgm-exporter."""

import json
import subprocess

import pytest

from ml_platform.services.monitoring import usage_rules
from sandbox import tools
from tests.stacks import NO_SERVICES, plan

GI = 2**30
LAB = NO_SERVICES | {
    "nodeGroups": {
        "core": {"instanceType": "m6i.2xlarge", "max": 4, "system": True},
        "gpu": {"instanceType": "g5.12xlarge", "max": 4},
    },
    "teams": {
        "vision": {"quota": {"gpu": {"gpu": 12}}},
        "language": {"quota": {"gpu": {"gpu": 2}}, "namespace": "nlp"},
    },
    "prices": {"instances": {"g5.12xlarge": 8, "m6i.2xlarge": 1}, "volume": 0},
}
OWNER = "annotation_ml_platform_io_owner"
ALWAYS = (0, 40)


class Cluster:
    """Series with a sample every 30 s. `during` counts samples: (2, 6) is from 1m until just before 3m."""

    def __init__(self, folder):
        self.folder, self.series, self.lab = folder, [], dict(LAB)

    def add(self, name, value, during=ALWAYS, *, ends="stale", **labels):
        first, last = during
        values = ["_"] * first + [str(value)] * (last - first) + [ends]
        self.series.append({"series": name + format_labels(labels), "values": " ".join(values)})

    def node(self, name, group="gpu", instance_type="g5.12xlarge", capacity="ON_DEMAND", labels=None, **when):
        labels = labels or {
            "label_ml_platform_io_node_group": group,
            "label_node_kubernetes_io_instance_type": instance_type,
            "label_eks_amazonaws_com_capacity_type": capacity,
        }
        self.add("kube_node_labels", 1, node=name, **labels, **when)
        for resource, amount in {"cpu": 40, "memory": 160 * GI, "nvidia_com_gpu": 4}.items():
            self.add("kube_node_status_allocatable", amount, node=name, resource=resource, **when)

    def system_node(self, **when):
        self.node("core-1", "core", "m6i.2xlarge", **when)

    def pod(self, name, node, *, namespace="team-vision", gpus=0, cpu=1, memory=1, phase="Running", job=None, **when):
        """Returns the labels that identify the pod, for more series about it."""
        pod = {"namespace": namespace, "pod": name, "uid": f"uid-{name}"}
        for candidate in ("Pending", "Running", "Succeeded", "Failed", "Unknown"):
            self.add("kube_pod_status_phase", int(candidate == phase), phase=candidate, **pod, **when)
        self.add("kube_pod_owner", 1, owner_kind="Job" if job else "", owner_name=job or "", **pod, **when)
        for resource, amount in {"cpu": cpu, "memory": memory * GI, "nvidia_com_gpu": gpus}.items():
            if amount:
                labels = {"container": "main", "node": node, "resource": resource}
                self.add("kube_pod_container_resource_requests", amount, **labels, **pod, **when)
        return pod

    def expect(self, expression, *samples, at="5m"):
        """Each sample is a value and its labels. Values are compared to four decimal places."""
        check = {
            "expr": f"round(({expression}) * 10000)",
            "eval_time": at,
            "exp_samples": [
                {"labels": format_labels(labels), "value": round(value * 1e4)} for value, labels in samples
            ],
        }
        (self.folder / "rules.json").write_text(json.dumps({"groups": usage_rules.rule_groups(plan(**self.lab))}))
        test = {"interval": "30s", "input_series": self.series, "promql_expr_test": [check]}
        suite = {"rule_files": ["rules.json"], "evaluation_interval": "30s", "tests": [test]}
        (self.folder / "test.json").write_text(json.dumps(suite))
        command = [tools.go_bin("monitoring") / "promtool", "test", "rules", self.folder / "test.json"]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    def expect_total(self, name, by, expected):
        """The amount of the first 15 minutes, by one label. None stands for the label's absence."""
        samples = [(value, {by: key} if key else {}) for key, value in expected.items()]
        self.expect(f"sum by ({by}) (sum_over_time(usage:{name}[1h]))", *samples, at="15m")


def format_labels(labels):
    return "{" + ", ".join(f"{key}={json.dumps(value)}" for key, value in labels.items() if value) + "}"


@pytest.fixture
def cluster(tmp_path):
    return Cluster(tmp_path)


def test_a_job_pays_for_its_largest_share_while_it_runs_and_the_rest_is_idle(cluster):
    cluster.system_node()
    cluster.node("a")
    cluster.node("empty", during=(0, 15))
    cluster.pod("one-gpu", "a", gpus=1, during=(2, 8))
    cluster.pod("much-memory", "a", namespace="nlp", gpus=1, memory=80, during=(0, 12))
    cluster.pod("done", "a", gpus=2, phase="Succeeded")
    cluster.pod("queued", "", gpus=4, phase="Pending")
    cluster.pod("not-a-teams", "a", namespace="kube-system", cpu=20)
    # A quarter of $8 an hour for 3 minutes, and a half for 6 minutes. The GPU nodes ran for 15 and 7.5 minutes.
    cluster.expect_total("job_usd", "team", {"vision": 0.1, "language": 0.4})
    cluster.expect_total("idle_usd", "group", {"gpu": 2.5})
    cluster.expect_total("node_usd", "role", {"worker": 3, "system": 0.25})
    cluster.expect_total("job_gpu_seconds", "team", {"vision": 180, "language": 360})
    cluster.expect_total("idle_gpu_seconds", "group", {"gpu": 4 * 1350 - 540})


def test_lopsided_pods_pay_for_their_node_once(cluster):
    cluster.node("a")
    cluster.pod("gpus", "a", gpus=4)
    cluster.pod("memory", "a", namespace="nlp", memory=96)
    cluster.expect("sum by (team) (team:usd_per_hour)", (5, {"team": "vision"}), (3, {"team": "language"}))
    cluster.expect("group:idle_usd_per_hour", (0, {"group": "gpu"}))


def test_a_pod_holds_the_sum_of_its_containers_or_its_largest_init_container(cluster):
    cluster.node("a")
    gpus = {"node": "a", "resource": "nvidia_com_gpu"}
    cluster.add(
        "kube_pod_container_resource_requests", 1, container="second", **gpus, **cluster.pod("two", "a", gpus=1)
    )
    prepared = cluster.pod("prepared", "a", gpus=1)
    cluster.add("kube_pod_init_container_resource_requests", 2, container="init", **gpus, **prepared)
    cluster.expect("sum by (pod) (pod:gpus)", (2, {"pod": "two"}), (2, {"pod": "prepared"}))


def test_a_second_kube_state_metrics_doubles_nothing(cluster):
    for instance in ("old", "new"):
        cluster.node("a", instance=instance)
        pod = cluster.pod("train-x", "a", gpus=2, job="train", instance=instance)
        cluster.add("kube_pod_annotations", 1, instance=instance, **pod, **{OWNER: "researcher-1"})
    cluster.expect_total("job_usd", "person", {"researcher-1": 1})
    cluster.expect_total("node_usd", "group", {"gpu": 2})


def test_gpus_above_the_quota_are_borrowed_by_all_of_the_teams_jobs_alike(cluster):
    cluster.node("a")
    cluster.node("b")
    cluster.pod("small", "a", namespace="nlp", gpus=1)
    cluster.pod("large", "a", namespace="nlp", gpus=3, during=(0, 10))
    cluster.pod("within-quota", "b", gpus=4)
    cluster.expect_total("job_borrowed_gpu_seconds", "workload", {"pod/small": 0.5 * 300, "pod/large": 1.5 * 300})


def test_use_is_unknown_where_no_gpu_reports(cluster):
    cluster.node("a")
    cluster.pod("measured", "a", gpus=2)
    cluster.pod("silent", "a", gpus=2)
    for gpu, percent in (("0", 100), ("1", 50)):
        cluster.add("DCGM_FI_DEV_GPU_UTIL", percent, (0, 20), namespace="team-vision", pod="measured", gpu=gpu)
    cluster.add("DCGM_FI_DEV_GPU_UTIL", 100, gpu="2")
    cluster.expect_total("job_used_gpu_seconds", "workload", {"pod/measured": 1.5 * 600})
    cluster.expect_total("job_measured_gpu_seconds", "workload", {"pod/measured": 2 * 600})


def test_each_pod_counts_for_its_job_and_for_the_person_that_it_names(cluster):
    cluster.node("a")
    for name in ("train-0", "train-1"):
        cluster.pod(name, "a", job="train")
    cluster.add("kube_job_annotations", 1, namespace="team-vision", job_name="train", **{OWNER: "a@example.edu"})
    cluster.pod("train-2", "a", job="train", namespace="nlp")
    cluster.add("kube_pod_annotations", 1, **cluster.pod("clearml-id-abc", "a"), **{OWNER: "researcher-1"})
    for rank in ("clearml-id-def", "clearml-id-123"):
        gang = {"label_kueue_x_k8s_io_pod_group_name": "clearml-def-0a1b2c"}
        cluster.add("kube_pod_labels", 1, **cluster.pod(rank, "a"), **gang)
    cluster.add("kube_pod_annotations", 1, **cluster.pod("essay", "a"), **{OWNER: "x" * 1000})
    cluster.add("kube_pod_annotations", 1, **cluster.pod("markup", "a"), **{OWNER: "<b>;=1+1"})
    cluster.expect(
        "count by (team, workload, person) (pod:usd_per_hour)",
        (2, {"team": "vision", "workload": "job/train", "person": "a@example.edu"}),
        (1, {"team": "language", "workload": "job/train"}),
        (1, {"team": "vision", "workload": "task/abc", "person": "researcher-1"}),
        (2, {"team": "vision", "workload": "task/def"}),
        (1, {"team": "vision", "workload": "pod/essay"}),
        (1, {"team": "vision", "workload": "pod/markup"}),
    )


def test_the_pods_of_a_ray_cluster_count_for_their_ray_job(cluster):
    cluster.lab["ray"] = {"enabled": True}
    cluster.node("a")
    for name in ("head", "worker"):
        cluster.add("kube_pod_owner", 1, owner_kind="RayCluster", owner_name="my-tune-x7k2p", **cluster.pod(name, "a"))
    cluster.pod("train-0", "a", job="train")
    by_workload = (2, {"workload": "rayjob/my-tune"}), (1, {"workload": "job/train"})
    cluster.expect("count by (workload) (pod:usd_per_hour)", *by_workload)


def test_a_pod_with_two_owners_stops_no_rule(cluster):
    cluster.node("a")
    cluster.add("kube_pod_owner", 1, owner_kind="Job", owner_name="other", **cluster.pod("x", "a", gpus=4, job="one"))
    cluster.expect_total("job_usd", "team", {"vision": 2})


def test_a_job_waits_once_however_many_pods_it_has_and_not_after_kueue_has_stopped_it(cluster):
    cluster.system_node()
    vision = {"namespace": "team-vision"}
    cluster.add("kube_job_status_suspended", 1, (0, 4), job_name="gang", **vision)
    cluster.add("kube_job_annotations", 1, job_name="gang", **vision, **{OWNER: "researcher-1"})
    for name in ("gang-0", "gang-1"):
        cluster.pod(name, "", job="gang", phase="Pending", during=(3, 6))
    cluster.pod("gated", "", phase="Pending", during=(0, 2))
    cluster.add("kube_job_status_suspended", 1, job_name="out-of-time", **vision)
    cluster.add("kube_workload_active", 0, owner_kind="Job", owner_name="out-of-time", **vision)
    cluster.add("kube_job_status_suspended", 0, job_name="running", **vision)
    cluster.add("kube_job_status_suspended", 1, job_name="restore", namespace="ml-platform")
    cluster.expect_total("job_waiting_seconds", "workload", {"job/gang": 180, "pod/gated": 60})
    cluster.expect_total("job_waiting_seconds", "person", {"researcher-1": 180, None: 60})


def test_what_ended_while_prometheus_was_down_is_not_charged_afterwards(cluster):
    """Prometheus marks no series as stale then, and a selector goes on finding them for five minutes."""
    cluster.node("a")
    cluster.node("gone", during=(0, 6), ends="_")
    cluster.pod("gone", "a", gpus=4, during=(0, 6), ends="_")
    cluster.expect_total("job_gpu_seconds", "team", {"vision": 4 * 180})
    cluster.expect_total("node_seconds", "group", {"gpu": 900 + 180})


def test_a_reservation_is_unused_where_it_has_no_node_but_not_while_the_nodes_are_unknown(cluster):
    reserved = {"instanceType": "g5.12xlarge", "max": 4, "capacityReservation": "cr-0123456789abcdef0"}
    cluster.lab["nodeGroups"] = LAB["nodeGroups"] | {"gpu": reserved}
    cluster.system_node(during=(0, 15))
    cluster.node("a", during=(0, 6))
    cluster.expect_total("unused_reservation_usd", "group", {"gpu": 4 * 1 - 0.4})
    cluster.expect_total("unused_reservation_gpu_seconds", "group", {"gpu": 4 * (4 * 450 - 180)})
    cluster.expect_total("recorded_seconds", "nothing", {None: 450})


def test_a_node_has_the_price_of_its_type_and_capacity_with_its_disk(cluster):
    spot = {"instanceType": ["m6i.xlarge", "m5.xlarge"], "max": 4, "spot": True, "onDemandFallback": True}
    cluster.lab["nodeGroups"] = LAB["nodeGroups"] | {"Spot_CPU": spot | {"diskSize": "100Gi"}}
    cluster.lab["prices"] = {"spot": {"m6i.xlarge": 0.05}, "instances": {"m5.xlarge": 0.3}, "volume": 0.073}
    cluster.node("own-spot", "spot-cpu", "m6i.xlarge", "SPOT")
    cluster.node("fallback", "spot-cpu", "m6i.xlarge")
    cluster.node("no-spot-price", "spot-cpu", "m5.xlarge", "SPOT")
    cluster.node("from-before-an-edit", "spot-cpu", "m4.xlarge")
    cluster.expect(
        'sum by (node, price) (node:price{group="Spot_CPU"})',
        (0.06, {"node": "own-spot", "price": "stack-file"}),
        (0.202, {"node": "fallback", "price": "list"}),
        (0.31, {"node": "no-spot-price", "price": "on-demand-for-spot"}),
        (0, {"node": "from-before-an-edit", "price": "none"}),
    )


def test_an_existing_clusters_nodes_are_found_by_their_own_labels(cluster):
    cluster.lab |= {
        "cluster": None,
        "existingCluster": {"context": "lab"},
        "nodeGroups": {
            "core": {"instanceType": "m6i.2xlarge", "max": 2, "system": True, "nodeLabel": {"role": "any"}},
            "gpu": {"instanceType": "g5.12xlarge", "max": 4, "nodeLabel": {"kops.k8s.io/instanceGroup": "gpus"}},
        },
    }
    cluster.node("in-both", labels={"label_kops_k8s_io_instance_group": "gpus", "label_role": "any"})
    cluster.node("system", labels={"label_role": "any"})
    cluster.node("someone-elses", labels={"label_role": "web"})
    cluster.expect(
        "sum by (node, group) (node:usd_per_hour)",
        (8, {"node": "in-both", "group": "gpu"}),
        (1, {"node": "system", "group": "core"}),
    )
