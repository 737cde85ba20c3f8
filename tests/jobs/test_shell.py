"""A shell's Job, its home folder, and when it ends. tests/e2e/test_shell.py runs real shells."""

import os
import subprocess
import sys
from itertools import count
from types import SimpleNamespace

import pytest
from kubernetes_validate import validate

from ml_platform.errors import UsageError
from ml_platform.jobs.shell.manifests import Wish, build_shell, name_home, name_job
from ml_platform.jobs.sizing import Request, size_request
from ml_platform.manifests.names import SUBMISSION_LABEL, ZONE_LABEL
from ml_platform.pods.shell.activity import Activity
from ml_platform.pods.shell.limits import Limits
from tests.jobs.queues import published
from tests.stacks import plan

ZONES = {
    "gpu": {"zones": ["us-west-2a", "us-west-2b"]},
    "east": {"instanceType": "g5.xlarge", "max": 1, "zones": ["us-west-2b"]},
}


def new_shell(stack, claim=None, home_size=None, **request):
    queues, asked = published(stack), Request(**request)
    wish = Wish(request=asked, owner="me", public_key="ssh-ed25519 AAAA", idle=None, home_size=home_size)
    return build_shell(wish, size_request(asked, queues), queues, claim)


def test_a_new_home_is_where_most_queues_are_and_belongs_to_no_submission():
    shell = new_shell(plan(nodeGroups=ZONES), queue="default-gpu")
    for manifest in (shell.job, shell.home):
        validate(manifest, "1.36", strict=True)
    assert shell.job["spec"]["template"]["spec"]["nodeSelector"][ZONE_LABEL] == "us-west-2b"
    assert SUBMISSION_LABEL not in str(shell.home)


def test_a_later_shell_goes_to_its_homes_zone_or_is_told_which_queues_can():
    home = new_shell(plan(nodeGroups={"gpu": {"zones": ["us-west-2a"]}})).home
    later = new_shell(plan(nodeGroups=ZONES), home, queue="default-gpu")
    assert later.job["spec"]["template"]["spec"]["nodeSelector"][ZONE_LABEL] == "us-west-2a"
    with pytest.raises(UsageError, match=r"in the zone us-west-2a.*These queues have nodes there: default-gpu\."):
        new_shell(plan(nodeGroups=ZONES), home, queue="default-east")


def test_a_home_keeps_its_size_and_never_shrinks():
    home = new_shell(plan(), home_size="200Gi").home
    assert new_shell(plan(), home).home == home
    with pytest.raises(UsageError, match="cannot shrink"):
        new_shell(plan(), home, home_size="100Gi")


@pytest.mark.parametrize(
    ("longest", "asked", "hours"), [(None, None, 8), (None, "2d", 48), ("2h", None, 2), ("7d", None, 8)]
)
def test_a_shell_always_has_a_time_limit(longest, asked, hours):
    job = new_shell(plan(teams={"a": {"maxRunTime": longest} if longest else {}}), time=asked).job
    assert f"--time-limit={hours * 3600}" in job["spec"]["template"]["spec"]["containers"][0]["args"]
    assert job["spec"]["activeDeadlineSeconds"] == hours * 3600 + 1800


def test_people_with_similar_names_share_neither_a_shell_nor_a_home():
    owners = ["a-b", "a.b", "A-b", "a@b", "李", "王", "x" * 80, "x" * 81]
    for name in (name_job, name_home):
        assert len({name(owner) for owner in owners}) == len(owners)
        assert max(len(name(owner)) for owner in owners) < 58


def list_notices(limits, is_in_use):
    notices = {}
    for now in range(0, 100_000, 10):
        if notice := limits.check(now, is_in_use=is_in_use(now)):
            notices[now] = notice.text
            if notice.is_end:
                return notices
    raise AssertionError("The shell never ended.")


def test_use_after_a_warning_starts_the_idle_time_and_the_warning_again():
    notices = list_notices(Limits(time_seconds=28800, idle_seconds=3600), lambda now: now == 3400)
    assert list(notices) == [3300, 6700, 7000]
    assert "ends in 5 minutes" in notices[6700]


def test_a_busy_shell_is_warned_and_ends_at_its_time_limit():
    assert list(list_notices(Limits(time_seconds=28800, idle_seconds=3600), lambda now: True)) == [28500, 28800]


@pytest.fixture
def activity(monkeypatch, tmp_path):
    """Each check comes 2 seconds after the last, however busy this machine is."""
    monkeypatch.setattr("ml_platform.pods.shell.activity.time", SimpleNamespace(monotonic=count(step=2).__next__))
    monkeypatch.setenv("ML_PLATFORM_JOB", str(tmp_path))
    return Activity()


def test_a_process_that_computes_is_use_and_one_that_waits_is_not(activity):
    computes = "import time\ninput()\nwhile time.process_time() < 1: pass\nprint(flush=True)\ninput()"
    with subprocess.Popen([sys.executable, "-c", computes], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        activity.check()
        os.write(process.stdin.fileno(), b"\n")
        process.stdout.readline()
        assert activity.check()
        assert not activity.check()
        process.kill()


@pytest.mark.parametrize(("percentages", "is_use"), [("0\n37", True), ("0\n0", False), ("[N/A]", False)])
def test_a_busy_gpu_is_use(activity, percentages, is_use, tmp_path, monkeypatch):
    (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\necho '{percentages}'\n")
    (tmp_path / "nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert activity.check() == is_use
