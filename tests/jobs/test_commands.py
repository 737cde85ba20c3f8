"""The commands' handling of bad input, and of a cluster that is not what they expect."""

import json

import pytest

from ml_platform.cli.main import main
from ml_platform.clients.kubectl import ForbiddenError, Kubectl
from ml_platform.errors import PlatformError
from ml_platform.jobs.creation import require_acceptable
from ml_platform.jobs.finding import Ending, read_ending
from ml_platform.jobs.following import report_endings
from ml_platform.jobs.lab import Lab
from ml_platform.plan.scheduling.published_queues import describe_teams
from tests.stacks import plan


@pytest.fixture(autouse=True)
def no_cluster(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("ML_PLATFORM_USER", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", ["submit", "shell", "logs", "cancel", "status"])
def test_the_help_has_an_example(command, capsys):
    assert main([command, "--help"]) == 0
    assert f"  ml-platform {command}" in capsys.readouterr().out.partition("Example")[2]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["submit"], "Give a command"),
        (["submit", "python train.py"], "Remove the quotes"),
        (["submit", "echo", "caf\udce9"], "not valid Unicode"),
        (["submit", "--time", "90", "true"], "like 45m"),
        (["submit", "--memory", "32", "true"], "32Gi"),
        (["submit", "--cpus", "0", "true"], "more than 0"),
        (["submit", "--image", "https://ghcr.io/a", "true"], "not the name of an image"),
        (["submit", "--env", "A", "true"], "NAME=VALUE"),
        (["submit", "--nodes", "0", "true"], "--nodes"),
        (["submit", "--file", __file__, "--gpus", "0"], "--gpus cannot go with --file"),
        (["shell", "--jupyter", "--stop"], "Choose one"),
        (["shell", "--idle", "0m"], "--idle"),
    ],
)
def test_bad_input_is_refused_before_the_cluster_is_asked(arguments, said, capsys):
    assert main(arguments) == 2
    assert said in capsys.readouterr().err


class Cluster:
    def __init__(self, session, data):
        self.session, self.data = session, data

    def run(self, *arguments):
        return json.dumps({"status": {"userInfo": {"username": f"arn:aws:sts::1:assumed-role/a/{self.session}"}}})

    def get(self, *arguments, namespace=None):
        if self.data is None:
            raise ForbiddenError("forbidden")
        return [{"data": self.data}] if self.data else []


@pytest.mark.parametrize(
    ("session", "owner"),
    [
        ("Researcher-1-example.com", "researcher-1@example.com"),
        ("second-example.com", "researcher-2"),
        ("not-listed", "not-listed"),
        ("botocore-session-1798712345", None),
        ("EKSGetTokenAuth", None),
    ],
)
def test_a_job_belongs_to_the_person_whom_the_aws_login_names(session, owner):
    users = {"researcher-1@example.com": {}, "researcher-2": {"email": "second@example.com"}}
    lab = Lab(Cluster(session, {"v1": describe_teams(plan(users=users)).model_dump_json()}))
    assert lab.find_owner() == owner


@pytest.mark.parametrize(("data", "said"), [(None, "in no team"), ({}, "upgrade the lab"), ({"v2": ""}, "is newer")])
def test_a_lab_that_cannot_be_used_is_explained(data, said):
    with pytest.raises(PlatformError, match=said):
        Lab(Cluster("me", data))


def failed_pod(exit_code, *conditions, **end):
    state = {"terminated": {"exitCode": exit_code, **end}}
    status = {"phase": "Failed", "containerStatuses": [{"name": "task", "state": state}]}
    status["conditions"] = [{"type": condition, "status": "True"} for condition in conditions]
    return {"metadata": {"name": "pod"}, "spec": {"containers": [{"name": "task"}]}, "status": status}


def test_the_exit_code_is_not_that_of_a_pod_which_the_cluster_took_away():
    job = {"status": {"conditions": [{"type": "Failed", "status": "True"}]}}
    pods = [failed_pod(143, "DisruptionTarget", finishedAt="1"), failed_pod(137, finishedAt="2", reason="OOMKilled")]
    ending = read_ending(job, pods)
    assert (ending.exit_code, ending.description) == (137, "ran out of memory, and has failed with exit code 137")
    assert read_ending(job, pods[:1]).exit_code == 1


def test_a_sweep_whose_early_runs_have_been_deleted_is_not_called_finished(capsys):
    assert report_endings("lr-a1", {"lr-a1-2": Ending(0, "has finished")}, runs=3) == 1
    assert "2 of the 3 runs of lr-a1 have been cancelled or deleted" in capsys.readouterr().err


def test_a_home_folder_keeps_its_name_when_its_owner_is_added_to_the_users():
    stacks = [plan(), plan(users={"researcher-2": {"email": "second@example.com"}})]
    labs = [Lab(Cluster("Second-example.com", {"v1": describe_teams(stack).model_dump_json()})) for stack in stacks]
    assert [lab.require_login_name() for lab in labs] == ["second-example.com"] * 2


@pytest.mark.parametrize(
    ("printed", "is_refusal"),
    [
        ('The Job "a" is invalid:\n* spec.parallelism: Invalid value\n* spec.template: Required value', True),
        ('error: error validating "STDIN": error validating data: ValidationError(Job): unknown field "spek"', True),
        ('error: error validating "STDIN": error validating data: failed to download openapi: timeout', False),
    ],
)
def test_a_refusal_is_told_from_a_cluster_that_cannot_be_reached(printed, is_refusal, tmp_path):
    (tmp_path / "kubectl").write_text(f"#!/bin/sh\necho '{printed}' >&2\nexit 1\n")
    (tmp_path / "kubectl").chmod(0o755)
    with pytest.raises(PlatformError) as failure:
        require_acceptable(Kubectl(), "create", [{}])
    assert str(failure.value).startswith("The cluster refuses this") == is_refusal
