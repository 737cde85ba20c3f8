"""Ray as a service: what turning it on plans and deploys. tests/e2e/test_ray.py tries the policies on a real server."""

import json
import os

import pytest
import yaml

from ml_platform.clients.kubectl import Kubectl
from ml_platform.doctor.existing import _check_operators
from ml_platform.live.jobs import refuse_abandoning_jobs
from ml_platform.live.volumes import ClusterAccess
from ml_platform.plan.safety.from_state import State
from tests.deployments import state_of
from tests.stacks import NO_SERVICES, Graph, errors, plan, settings, shipped

ON = {"enabled": True}
EXISTING = NO_SERVICES | {
    "existingCluster": {"context": "lab", "podIdentity": True},
    "nodeGroups": {name: {"nodeLabel": {"pool": name}} for name in ("core", "gpu")},
    "cluster": {"name": "lab", "zones": None, "admins": None},
}


def frameworks(planned):
    configuration = yaml.safe_load(planned.kueue.values["managerConfig"]["controllerManagerConfigYaml"])
    return configuration["integrations"]["frameworks"]


def test_ray_is_off_by_default_and_then_leaves_no_trace():
    rendered = json.dumps(shipped("prod").resources, default=str).lower()
    assert [word for word in ("kuberay-operator", "ray.io/rayjob", "rayjob/$1") if word in rendered] == []


def test_kueue_queues_ray_jobs_even_when_the_stack_file_edits_its_configuration():
    assert frameworks(plan(ray=ON)) == ["batch/job", "pod", "ray.io/rayjob"]
    for listed in ([], ["ray.io/rayjob"]):
        values = {"managerConfig": {"controllerManagerConfigYaml": {"integrations": {"frameworks": listed}}}}
        planned = plan(ray=ON, charts={"kueue": {"values": values}})
        assert (frameworks(planned), list(planned.problems)) == (["batch/job", "pod", "ray.io/rayjob"], [])


def test_the_operator_follows_the_mirrors_and_runs_on_the_system_group():
    chart = "oci://mirror.example.com/charts/kuberay-operator"
    planned = plan(ray=ON | {"chartLocation": chart}, imageRegistry="mirror.example.com")
    (operator,) = planned.operators
    assert (operator.location, operator.values["image"]["repository"]) == (chart, "mirror.example.com/kuberay/operator")
    assert operator.values["nodeSelector"] == planned.system.selector


def test_an_operator_that_does_not_fit_the_system_group_is_refused():
    too_much = {"resources": {"requests": {"memory": "100Gi"}, "limits": {"memory": "100Gi"}}}
    assert "kuberay-operator" in "".join(errors(ray=ON | {"podSpec": {"containers": [too_much]}}).values())


def test_the_operator_outlives_the_namespaces_and_the_policies_outlive_the_members_rights():
    graph = shipped("ray")
    operator = graph.one("Release", "kuberay-operator")
    assert graph.comes_after(graph.one("Release", "kueue"), operator)
    assert graph.comes_after(graph.one("Namespace", "team-vision"), operator)
    rights = graph.one("RoleBinding", "team-language/ml-platform-ray-member")
    for name in ("queued-rayjobs", "new-rayjobs", "queued-rayjob-deletions", "ray-fit-language", "priority-language"):
        assert graph.comes_after(rights, graph.one("ValidatingAdmissionPolicyBinding", f"ml-platform-{name}"))


def test_an_existing_clusters_own_operator_is_trusted_and_not_installed_again():
    ray = ON | {"existingOperator": "ray-system/theirs"}
    graph = Graph(settings(**EXISTING, ray=ray))
    assert [release["name"] for release in graph.all("Release")] == ["kueue"]
    for name in ("queued-pods", "fit-default", "queued-rayjobs"):
        policy = graph.one("ValidatingAdmissionPolicy", f"ml-platform-{name}")
        assert "system:serviceaccount:ray-system:theirs" in json.dumps(policy["inputs"])
    assert list(errors(ray=ray)) == ["ray.existingOperator"]
    assert list(errors(**EXISTING, ray=ON | {"existingOperator": "theirs"})) == ["ray.existingOperator"]


@pytest.fixture
def cluster_with(tmp_path, monkeypatch):
    """Puts a kubectl on PATH that lists one object."""
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    def install(namespace, name, **fields):
        listing = {"items": [{"metadata": {"namespace": namespace, "name": name}, **fields}]}
        (tmp_path / "kubectl").write_text(f"#!/bin/sh\necho '{json.dumps(listing)}'\n")
        (tmp_path / "kubectl").chmod(0o755)

    return install


def test_doctor_finds_an_operator_that_the_stack_would_duplicate(cluster_with):
    planned, kubectl = plan(**EXISTING, ray=ON), Kubectl(context="lab")
    cluster_with("kube-system", "kuberay-operator")
    assert list(_check_operators(planned, kubectl)) == []
    cluster_with("ray-system", "kuberay-operator", spec={"template": {"spec": {"serviceAccountName": "theirs"}}})
    (problem,) = _check_operators(planned, kubectl)
    assert problem.fix == "set ray.existingOperator to ray-system/theirs."


@pytest.mark.parametrize(
    ("deployed", "is_on", "namespace", "is_refused"),
    [
        ("ray", False, "team-vision", True),
        ("ray", True, "team-vision", False),
        ("ray", False, "not-a-teams", False),
        ("teams", False, "team-vision", False),
    ],
)
def test_only_turning_ray_off_under_a_teams_job_is_refused(cluster_with, deployed, is_on, namespace, is_refused):
    cluster_with(namespace, "squares")
    planned = plan(ray={"enabled": is_on})
    state = State(state_of(shipped(deployed)), planned.declared)
    problems = refuse_abandoning_jobs(state, planned, ClusterAccess(context="lab"), {"team-vision"})
    assert [problem.path for problem in problems] == [("ray", "enabled")] * is_refused
