"""What `ml-platform doctor` says about the capacity controller."""

import json
from types import SimpleNamespace

import pytest

from ml_platform.doctor import existing, lab, smoke
from ml_platform.doctor.controller import check_controller
from ml_platform.plan.scheduling.smoke import routes
from ml_platform.stack import plan_stack, read_settings
from tests.queued_cluster import FakeKubectl, QueuedCluster
from tests.stacks import SHIPPED


@pytest.fixture
def cluster():
    cluster = QueuedCluster()
    cluster.run_controller()
    return cluster


def find_error(cluster):
    problem = check_controller(FakeKubectl(cluster))
    assert problem.severity == "error" and "The capacity controller is down" in problem.message
    return str(problem)


def test_a_controller_that_makes_its_passes_is_in_order(cluster):
    assert check_controller(FakeKubectl(cluster)).startswith("The capacity controller is running")


def test_a_controller_that_is_ready_but_publishes_nothing(cluster):
    cluster.now += 300
    error = find_error(cluster)
    assert "no status for 5 minutes" in error and "kubectl logs -n kube-system deployment/capacity-controller" in error


def test_a_controller_whose_pod_is_not_ready(cluster):
    cluster.deployment["status"] = {}
    assert "its pod is not ready" in find_error(cluster)


def test_a_controller_that_is_scaled_to_zero(cluster):
    cluster.deployment["spec"]["replicas"] = 0
    assert "kubectl scale -n kube-system deployment/capacity-controller --replicas=1" in find_error(cluster)


def test_a_deleted_controller_is_an_error_but_one_that_was_never_deployed_is_not(cluster):
    cluster.objects.remove(cluster.deployment)
    assert "pulumi up --refresh" in find_error(cluster)
    cluster.objects.remove(cluster.settings)
    assert "The next deploy installs it" in check_controller(FakeKubectl(cluster))


def test_the_controller_of_the_stacks_own_cluster_is_checked_once_the_cluster_exists(cluster, monkeypatch):
    monkeypatch.setattr(lab, "find_cluster", lambda plan, account: FakeKubectl(cluster))
    cluster.now += 300
    assert not list(lab.check_own_cluster(cluster.plan, SimpleNamespace(find_eks_cluster=lambda name: None)))
    problem, *_ = lab.check_own_cluster(cluster.plan, SimpleNamespace(find_eks_cluster=lambda name: {}))
    assert problem.severity == "error"


def test_the_controller_of_an_existing_cluster_is_checked(cluster, monkeypatch):
    class TheirKubectl(FakeKubectl):
        def run(self, *arguments):
            answers = {"version": json.dumps({"serverVersion": {"major": "1", "minor": "34"}}), "api-versions": ""}
            return answers[arguments[0]] if arguments[0] in answers else super().run(*arguments)

    monkeypatch.setattr(existing, "find_cluster", lambda plan, account: TheirKubectl(cluster))
    cluster.add("ClusterRole", "ml-platform-member")
    cluster.now += 300
    findings = existing.check_cluster(plan_stack(read_settings(SHIPPED["existing-cluster-no-aws"]), "test"), None)
    assert any("The capacity controller is down" in str(finding) for finding in findings)


def test_no_smoke_job_is_sent_to_a_group_that_nobody_would_wake(cluster, monkeypatch):
    monkeypatch.setattr(smoke, "find_cluster", lambda plan, account: FakeKubectl(cluster))
    cluster.now += 300
    findings = []
    report = SimpleNamespace(add=findings.append, show_activity=pytest.fail)
    smoke.run_smoke_test(cluster.plan, None, report, route=routes(cluster.plan)["vision-gpu"], timeout=1)
    assert "The capacity controller is down" in findings[-1].message
