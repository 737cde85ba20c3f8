"""Which queue and pod a request gets, and how a request that could never run is refused."""

import re

import pytest
from kubernetes_validate import validate

from ml_platform.errors import UsageError
from ml_platform.jobs.manifests import Submission, build_attachments, build_job, make_name
from ml_platform.jobs.sizing import Request, size_request
from ml_platform.jobs.sweeps import format_indexes, parse_indexes
from ml_platform.manifests.names import EFA, GPU, GROUP_LABEL, PRIORITY_LABEL, QUEUE_LABEL
from ml_platform.manifests.requests import pod_requests
from ml_platform.plan.nodes.capacity import how_many_fit
from ml_platform.stack import plan_stack, read_settings
from tests.jobs.queues import published, sized
from tests.stacks import NO_SERVICES, SHIPPED, plan

SMALL = {"small": {"instanceType": "g5.xlarge", "max": 2}}


def refusal(stack, **request):
    with pytest.raises(UsageError) as refused:
        sized(stack, **request)
    return str(refused.value)


def submission_of(size, **fields):
    return Submission(**{"name": "job-a1", "owner": "me", "command": ["true"], "archive": b"code"} | fields, sized=size)


def test_with_no_options_a_job_has_the_pod_of_the_queues_tasks():
    stack = plan(teams={"a": {"podSpec": {"hostname": "from-the-team"}}})
    assert sized(stack).pod == stack.queues[0].template


def test_more_gpus_bring_what_a_queue_of_that_size_would():
    by_option = sized(plan(queues={"one": {"resources": {"gpu": 1, "cpu": 1}}}), gpus=4)
    (by_setting, _) = plan(queues={"four": {"resources": {"gpu": 4}}}).queues
    assert pod_requests(by_option.pod["spec"]) == by_setting.requests


def test_a_whole_node_gets_the_efa_that_one_gpu_is_too_small_for():
    stack = plan(nodeGroups={"gpu": {"efa": True}})
    assert [pod_requests(sized(stack, gpus=gpus).pod["spec"]).get(EFA) for gpus in (1, 4)] == [None, 1]


def test_a_size_that_only_one_of_a_queues_groups_has_selects_that_group():
    stack = plan(nodeGroups=SMALL, queues={"any": {"nodeGroup": ["small", "gpu"]}})
    assert [group.name for group in sized(stack).groups] == ["small", "gpu"]
    spec = sized(stack, gpus=2).pod["spec"]
    assert (spec["nodeSelector"], spec.get("affinity")) == ({GROUP_LABEL: "gpu"}, None)


def test_the_queue_is_chosen_only_if_one_alone_can_run_the_request():
    stack = plan(nodeGroups=SMALL | {"cpu": {"instanceType": "m6i.xlarge", "max": 1}}, defaultQueues={"gpus": [1, 2]})
    assert sized(stack, gpus=2).queue.name == "default-gpu-2gpu"
    assert sized(stack, gpus=0).queue.name == "default-cpu"
    assert re.findall(r"^  (\S+):", refusal(stack), re.MULTILINE) == ["default-gpu", "default-small"]
    assert "default-gpu" in refusal(stack, queue="defualt-gpu")


@pytest.mark.parametrize("changes", [NO_SERVICES, {"queues": {}}])
def test_a_team_with_no_clearml_queue_can_still_submit(changes):
    size = sized(plan(**changes), gpus=2)
    assert (size.queue.name, pod_requests(size.pod["spec"])[GPU]) == ("default-gpu", 2)


@pytest.mark.parametrize("asked", [{"gpus": 5}, {"gpus": 4, "nodes": 3}, {"cpus": "500"}, {"memory": "1Ti"}])
def test_a_refusal_names_the_largest_request_within_the_teams_limit(asked):
    stack = plan(teams={"a": {"quota": {"gpu": {"gpu": 8}}, "borrow": False}})
    assert "The largest request that can run is --gpus 4 --nodes 2." in refusal(stack, **asked)
    assert sized(stack, gpus=4, nodes=2).nodes == 2


def test_a_parked_group_is_named_as_the_cause():
    assert "switched off" in refusal(plan(nodeGroups={"gpu": {"max": 0}}))


def test_the_teams_limits_on_time_and_priority_apply():
    stack = plan(teams={"a": {"maxRunTime": "36h", "maxPriority": "low"}})
    assert [sized(stack, time=time).seconds for time in (None, "1m")] == [36 * 3600, 60]
    assert "--time 1d12h." in refusal(stack, time="2d")
    assert "only these: low." in refusal(stack, priority="high")
    job = build_job(submission_of(sized(stack)), "job-a1")
    assert {QUEUE_LABEL: "gpu", PRIORITY_LABEL: "low"}.items() <= job["metadata"]["labels"].items()


def test_a_queues_sidecar_does_not_outlive_the_command():
    stack = plan(teams={"a": {"podSpec": {"containers": [{"name": "proxy", "image": "proxy:1"}]}}})
    spec = build_job(submission_of(sized(stack)), "job-a1")["spec"]["template"]["spec"]
    assert [container["name"] for container in spec["containers"]] == ["task"]
    assert [(each["name"], each["restartPolicy"]) for each in spec["initContainers"]] == [("proxy", "Always")]


@pytest.mark.parametrize("name", SHIPPED)
def test_every_size_of_every_shipped_queue_fits_a_node_and_is_a_valid_job(name):
    queues = published(plan_stack(read_settings(SHIPPED[name]), name))
    assert queues
    for each in queues:
        for gpus, size in each.queue.sizes.items():
            request = size_request(Request(queue=each.queue.name, gpus=gpus, nodes=1), queues)
            assert [group.name for group in request.groups] == size.groups
            assert all(how_many_fit(pod_requests(request.pod["spec"]), group.available) for group in request.groups)
    submission = submission_of(request)
    for manifest in (build_job(submission, "job-a1"), *build_attachments(submission)):
        validate(manifest, "1.36", strict=True)


@pytest.mark.parametrize("folder", ["My Project", "2026-run", "日本語", "x" * 300, "---"])
def test_any_folder_gives_a_name_that_suits_a_service_and_a_pod_of_the_longest_sweep(folder):
    assert re.fullmatch(r"[a-z][a-z0-9-]{0,61}[0-9]", f"{make_name(folder)}-999999-99999")


def test_indexes_are_a_count_or_a_list_and_failures_can_be_repeated():
    assert parse_indexes("3") == [0, 1, 2]
    assert parse_indexes("7, 1-3,2") == [1, 2, 3, 7]
    assert parse_indexes(format_indexes(["17"])) == [17]


@pytest.mark.parametrize("text", ["0", "", "-1", "5-1", "1001", "0-999999", "9" * 5000, "1,", "²", "a"])
def test_other_indexes_are_refused(text):
    with pytest.raises(UsageError, match="--array"):
        parse_indexes(text)
