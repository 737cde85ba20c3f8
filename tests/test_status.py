"""`ml-platform status`, asked by a team's member about what the real capacity controller publishes."""

import json
import re
from types import SimpleNamespace

import pytest
import yaml
from rich.cells import cell_len

from ml_platform.errors import PlatformError
from ml_platform.manifests.names import GPU, OWNER_ANNOTATION, SUBMISSION_LABEL
from ml_platform.pods.capacity import manifests, names, publishing, state
from ml_platform.pods.capacity.decide import Memory, decide
from ml_platform.pods.capacity.model import Answer
from ml_platform.pods.capacity.objects import format_time
from ml_platform.pods.capacity.watches import Change
from ml_platform.status import model
from ml_platform.status.reading import read_status
from ml_platform.status.text import format_status
from tests import manual
from tests.queued_cluster import FakeKubectl, QueuedCluster, condition, on_group
from tests.test_commands import install_script, run, run_in_terminal

CPU = {"instanceType": "m6i.2xlarge", "max": 2}
PLAIN = {"instanceType": "g4dn.12xlarge", "max": 2, "topologyLevels": []}
MIB = 2**20


class Lab(QueuedCluster):
    """Beside `gpu`, which has a topology, the two teams share the groups `plain` and `cpu`, which have none."""

    def __init__(self, **groups):
        super().__init__(**{"cpu": CPU, "plain": PLAIN} | groups)

    def queue(self, name, team="vision", *, queue="gpu", owner=None, sweep=None, **options):
        return self.mark(self.submit(name, team, **options), queue=queue, owner=owner, sweep=sweep)

    def run(self, name, team, node, *, owner=None, sweep=None, **options):
        """An admitted job, with its pod on the node."""
        workload = self.mark(self.start(name, team, node, **options), owner=owner, sweep=sweep)
        self.add("Pod", f"{name}-x", f"team-{team}", spec=template_of(workload)["spec"] | {"nodeName": node})
        return workload

    def mark(self, workload, *, owner, sweep, queue="gpu"):
        workload["spec"]["queueName"] = queue
        template_of(workload)["metadata"] = {
            "annotations": {OWNER_ANNOTATION: owner} if owner else {},
            "labels": {SUBMISSION_LABEL: sweep} if sweep else {},
        }
        return workload

    def read(self, *, after_a_pass=True):
        if after_a_pass:
            self.run_controller()
        return read_status(FakeKubectl(self, member_of="team-vision"))[0]

    def show(self, *, show_all=False, width=None, after_a_pass=True):
        if after_a_pass:
            self.run_controller()
        status, now = read_status(FakeKubectl(self, member_of="team-vision"))
        return [line.text for line in format_status(status, now=now, show_all=show_all, width=width)]

    def count(self, group):
        """The group's amounts that are not 0."""
        fields = named(self.read().groups)[group].model_dump(exclude={"name", "unit", "max"})
        return {key: value for key, value in fields.items() if value}

    def edit_status(self, edit):
        self.run_controller()
        status = json.loads(self.status["data"]["status"])
        edit(status)
        self.status["data"]["status"] = json.dumps(status)

    def install_kubectl(self, folder):
        """Returns the environment of a member, whose kubectl may read the status and not the Deployment."""
        (folder / "status.json").write_text(json.dumps(self.status))
        (folder / "whoami.json").write_text(json.dumps({"metadata": {"creationTimestamp": format_time(self.now)}}))
        script = """case "$2" in
            configmaps) /bin/cat status.json;;
            whoami) /bin/cat whoami.json;;
            *) echo "Error from server (Forbidden)" >&2; exit 1;;
        esac"""
        return install_script(folder, "kubectl", script)


def template_of(workload):
    return workload["spec"]["podSets"][0]["template"]


def named(items):
    return {item.name: item for item in items}


@pytest.fixture
def lab():
    return Lab()


def test_an_empty_lab_has_every_worker_group_with_all_of_it_available(lab):
    cpus = 2 * lab.plan.groups["cpu"].available["cpu"] / 1000
    groups = [(group.name, group.unit, group.available, group.max) for group in lab.read().groups]
    assert groups == [("gpu", "GPU", 16, 16), ("plain", "GPU", 8, 8), ("cpu", "CPU", cpus, cpus)]
    assert lab.show()[-3:] == ["Running: 0 jobs", "", "Waiting: 0 jobs"]


@pytest.mark.parametrize(("group", "total"), [("gpu", 16), ("plain", 8)])
def test_gpus_are_counted_by_what_their_node_is_doing(lab, group, total):
    node = lab.add_node("a", group)
    lab.run("train", "language", "a", group=group, gpus=3)
    assert lab.count(group) == {"inUse": 3, "free": 1, "available": total - 4}
    node["spec"]["unschedulable"] = True
    assert lab.count(group) == {"inUse": 3, "unusable": 1, "available": total - 4}

    new_node = lab.add_node("b", group)
    new_node["status"]["conditions"] = [condition("Ready", False)]
    assert lab.count(group)["booting"] == 4
    new_node["spec"]["taints"] = [{"key": "ToBeDeletedByClusterAutoscaler", "effect": "NoSchedule"}]
    assert lab.count(group) == {"inUse": 3, "unusable": 1, "available": total - 4}


def test_cpus_in_use_are_those_of_jobs_and_not_of_daemon_sets(lab):
    lab.add_node("a", "cpu")["status"]["allocatable"]["cpu"] = "8"
    lab.run("prepare", "vision", "a", group="cpu", gpus=0, asks={"cpu": "2500m"})
    agent = {"nodeName": "a", "containers": [{"resources": {"requests": {"cpu": "2"}}}]}
    lab.add("Pod", "agent", "kube-system", spec=agent)
    assert lab.count("cpu").items() >= {"inUse": 2.5, "free": 3.5}.items()


def test_nodes_that_have_not_joined_yet_are_booting(lab):
    lab.queue("gang", gpus=4, pods=2)
    lab.answer_requests(Answer.GRANTED)
    assert lab.count("gpu") == {"booting": 8, "available": 8}
    assert lab.read().jobs[0].waits_for == "nodes"

    name = f"eks-{lab.plan.groups['plain'].pools[0].prefix}1"
    entry = {"name": name, "health": {"cloudProviderTarget": 1}, "scaleUp": {"status": "InProgress"}}
    report = {"time": "2020-03-01 12:00:00.1 +0000 UTC", "autoscalerStatus": "Running", "nodeGroups": [entry]}
    lab.autoscaler["data"] = {"status": yaml.safe_dump(report)}
    assert lab.count("plain") == {"booting": 4, "available": 4}


def test_a_group_that_gets_no_nodes_says_so(lab):
    lab.fail_launches("InsufficientInstanceCapacity")
    assert [line for line in lab.show() if "cannot" in line] == ["Group gpu cannot get new nodes at present."]


def test_held_gpus_are_not_free_and_a_hold_is_not_a_job(lab):
    lab.add_node("a")
    lab.queue("gang", gpus=4, pods=2)
    decision = lab.run_controller()
    hold = manifests.build_hold(decision.holds[0], decision.verdicts[0].job, lab.settings)
    hold["metadata"] |= {"uid": "hold", "namespace": names.NAMESPACE, "creationTimestamp": format_time(lab.now)}
    lab.objects.append(hold)
    assert lab.count("gpu") == {"held": 4, "available": 12}
    assert list(named(lab.read().jobs)) == ["gang"]


def test_each_team_has_its_use_and_its_guarantee_on_every_group(lab):
    lab.fill("language", "language", "language")
    lab.start("other", "language", "not-booted", group="plain", gpus=2)
    lab.queue("next", "language", gpus=4, pods=2)
    language = named(lab.read().teams)["language"]
    assert (language.running_jobs, language.waiting_jobs) == (4, 1)
    assert [(share.name, share.in_use, share.guaranteed) for share in language.groups[:2]] == [
        ("gpu", 12, 8),
        ("plain", 2, 4),
    ]


def test_a_job_of_any_kind_counts_on_the_group_of_each_pod_set(lab):
    workload = lab.start("tune", "vision", "a", kind="RayJob", gpus=0, asks={"cpu": "2"}, group="cpu")
    template = {
        "metadata": {"annotations": {OWNER_ANNOTATION: "researcher-1"}},
        "spec": {"containers": [{"resources": {"limits": {GPU: "2", "cpu": "1"}}}]},
    }
    workload["spec"]["podSets"].append({"name": "workers", "count": 3, "template": template})
    assignment = {"name": "workers", "flavors": {GPU: lab.plan.flavors["plain"].name}}
    workload["status"]["admission"]["podSetAssignments"].insert(0, assignment)
    status = lab.read()
    (job,) = status.jobs
    assert (job.kind, job.owner, job.groups) == ("RayJob", "researcher-1", ["cpu", "plain"])
    assert (job.pods, job.gpus, job.cpus) == (4, 6, 5)
    assert [share.in_use for share in named(status.teams)["vision"].groups] == [0, 6, 2]


def test_each_job_has_its_state_and_ended_jobs_are_gone(lab):
    lab.start("running", "vision", "a")
    for name, added in {
        "starting": condition("PodsReady", False),
        "stopping": condition("Evicted"),
        "finished": condition("Finished"),
    }.items():
        lab.start(name, "vision", "a")["status"]["conditions"].append(added)
    lab.queue("deactivated")["spec"]["active"] = False
    lab.queue("waiting")
    assert {job.name: job.state for job in lab.read().jobs} == {
        name: name for name in ("running", "starting", "stopping", "waiting")
    }


def test_places_in_line_are_those_that_why_gives(lab):
    lab.fill("vision", "vision", "language", "language")
    for queue in ("gpu", "gpu-plain", "default"):
        for number, (team, priority) in enumerate([("vision", 0), ("language", 0), ("vision", 0), ("vision", 100)]):
            workload = lab.queue(
                f"{queue}-{number}", team, queue=queue, gpus=int(queue != "default"), asks={"cpu": "1"}
            )
            workload["spec"]["priority"] = priority if queue != "gpu" else -number
            if number == 0:
                timeout = condition("Evicted", reason="PodsReadyTimeout", at=lab.now + 100)
                workload["status"]["conditions"] = [timeout]
    waiting = [job for job in lab.read().jobs if job.is_waiting]
    assert len(waiting) == 12
    for job in waiting:
        assert f"number {job.place} in line" in lab.why(job.name, job.team), job
    assert named(waiting)["default-0"].place == 3


def test_a_job_that_is_in_no_line_is_listed_without_a_place(lab):
    lab.queue("too-big", gpus=4, pods=5)
    lab.queue("too-big-for-plain", queue="gpu-plain", gpus=4, pods=3)
    lab.queue("wrong-group", queue="gpu-plain", **on_group("gpu"))
    lab.queue("no-queue", queue="typo")
    lab.queue("backing-off")["status"]["conditions"] = [condition("Requeued", False)]
    assert [(job.state, job.place) for job in lab.read().jobs] == [("waiting", None)] * 5
    assert all(line.endswith("-  ask `why`") for line in lab.show()[-5:])


def test_the_owner_comes_from_the_job_its_template_or_the_pod(lab):
    lab.queue("template", owner="researcher-1")
    lab.queue("both", owner="researcher-1")
    lab.find("jobs", "both")[0]["metadata"]["annotations"] = {OWNER_ANNOTATION: "researcher-2"}
    workload = lab.queue("task", kind="Pod")
    (pod,) = lab.find("pods", "task")
    pod["spec"], pod["metadata"]["annotations"] = template_of(workload)["spec"], {OWNER_ANNOTATION: "rené@example.com"}
    lab.queue("nobody")
    owners = {job.name: job.owner for job in lab.read().jobs}
    assert owners == {"template": "researcher-1", "both": "researcher-2", "task": "rené@example.com", "nobody": None}


@pytest.mark.parametrize(
    "owner", ["a\x1b[2J", "a\nb", "a\n", "[red]a[/red]", "a" * 200_000, "a\u202e", "a\ud800"], ids=len
)
def test_an_annotation_that_is_no_user_name_is_not_published(lab, owner):
    lab.queue("train", owner=owner)
    lab.find("jobs", "train")[0]["metadata"]["annotations"] = {OWNER_ANNOTATION: owner}
    assert [(job.name, job.owner) for job in lab.read().jobs] == [("train", None)]


def test_nothing_of_a_jobs_pods_but_their_size_is_published(lab):
    for workload in (lab.queue("waits", owner="researcher-1"), lab.run("runs", "language", "a")):
        template = template_of(workload)
        container = {"image": "PRIVATE", "command": ["PRIVATE"], "env": [{"name": "PRIVATE", "value": "PRIVATE"}]}
        template["spec"]["containers"][0] |= container
        for kind in ("annotations", "labels"):
            template["metadata"][kind]["note"] = "PRIVATE"
    assert len(lab.read().jobs) == 2
    assert "PRIVATE" not in json.dumps(lab.status)


def test_a_backlog_with_the_longest_names_fits_the_config_map_and_hides_no_other_team():
    full = {f"{'g' * 30}-{number}": {"instanceType": "g5.xlarge", "max": 1} for number in range(14)}
    lab = Lab(**full)
    for number in range(2100):
        lab.queue(f"{number}-".ljust(253, "n"), kind="Pod", owner="a" + "研" * 253, sweep="s" * 63, gpus=8)
    lab.queue("late", "language", gpus=8)
    status = lab.read()
    assert len(lab.status["data"]["status"].encode()) < MIB
    assert "late" in named(status.jobs)
    assert status.unlisted_jobs > 0
    assert len(status.jobs) + status.unlisted_jobs == 2101 == sum(team.waiting_jobs for team in status.teams)
    assert f"The lists leave out {status.unlisted_jobs} jobs, which the totals include." in lab.show(after_a_pass=False)


def test_a_stream_of_cpu_jobs_causes_one_write_in_five_seconds_and_a_quiet_lab_only_heartbeats(lab):
    watched, writes = state.State([]), []
    publisher = publishing.Publisher(watched, SimpleNamespace(publish=lambda status, now: not writes.append(now)))

    def count_writes_in_a_minute(*, is_busy):
        writes.clear()
        start = lab.now
        for second in range(1, 61):
            if is_busy:
                lab.queue(f"job-{second}", queue="default", gpus=0)
            lab.list_into(watched)
            lab.now = start + second
            cluster = watched.build_cluster(lab.now)
            publisher.publish_if_due(cluster, decide(cluster, Memory(), lab.now), lab.now)
        return len(writes)

    assert count_writes_in_a_minute(is_busy=False) == 3
    assert count_writes_in_a_minute(is_busy=True) == 12


def test_the_controller_decides_without_the_jobs_and_keeps_nothing_of_finished_ones(lab):
    watched = state.State([])
    lab.list_into(watched)
    watched.record(Change(state.JOBS, "lost", {}))
    assert watched.is_current
    job = {"metadata": {"annotations": {OWNER_ANNOTATION: "researcher-1"}}, "spec": {"template": {}}}
    assert state.JOBS.reduce(job) == "researcher-1"
    for ending in ("Complete", "Failed"):
        assert state.JOBS.reduce(job | {"status": {"conditions": [condition(ending)]}}) is None


def test_a_failure_of_the_overview_is_reported_and_leaves_why_working(lab, monkeypatch, caplog):
    monkeypatch.setattr(publishing, "build_overview", lambda *_: 1 / 0)
    lab.queue("train")
    with pytest.raises(PlatformError, match="could not list the jobs"):
        lab.read()
    assert "ZeroDivisionError" in caplog.text
    assert "number 1 in line" in lab.why("train")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda status: status.pop("overview"), "from before `ml-platform status`"),
        (lambda status: status["overview"].pop("teams"), "Install the version that the lab runs"),
        (lambda status: status["overview"]["groups"][0].update(free="many"), "Install the version that the lab runs"),
        (lambda status: status.clear(), "controller is down: it has published no status"),
    ],
)
def test_a_status_without_figures_is_an_error(lab, edit, message):
    lab.edit_status(edit)
    with pytest.raises(PlatformError, match=message):
        lab.read(after_a_pass=False)


def test_a_cluster_without_the_controller_and_a_user_without_rights_are_told_so(lab, tmp_path):
    lab.objects.remove(lab.deployment)
    with pytest.raises(PlatformError, match="has no capacity controller"):
        read_status(FakeKubectl(lab))
    result = run("status", env=install_script(tmp_path, "kubectl", 'echo "Error from server (Forbidden)" >&2; exit 1'))
    assert (result.returncode, result.stdout) == (1, "")
    assert "You may not read" in result.stderr


def test_old_figures_are_marked_and_the_command_fails(lab, tmp_path):
    lab.queue("train")
    lab.run_controller()
    lab.now += 600
    env = lab.install_kubectl(tmp_path)
    text, as_json = run("status", env=env), run("status", "--json", env=env)
    assert text.returncode == as_json.returncode == 1
    assert text.stdout.startswith("The capacity controller is down")
    assert "OUT OF DATE. They are from 2020-03-01 12:00 UTC" in text.stdout
    assert json.loads(as_json.stdout)["outage"] == "it has published no status for 10 minutes"


def test_two_hundred_jobs_are_a_glance_and_all_lists_each(lab):
    lab.fill("vision", "vision", "language", "language")
    for number in range(150):
        lab.queue(f"lr-{number}", owner="researcher-1", sweep="lr")
    for number in range(20):
        lab.queue(f"lr-{number}", "language", owner="researcher-2", sweep="lr")
    for number in range(30):
        lab.queue(f"clearml-id-{number:032x}", kind="Pod", owner="a" + "研" * 40)
    for width in (80, 120):
        lines = lab.show(width=width)
        assert len(lines) < 35
        assert max(map(cell_len, lines)) <= width
    rows = [re.split(r"  +", line) for line in lab.show() if line.startswith("lr-")]
    assert [row[:5] for row in rows] == [
        ["lr-*", "researcher-1", "vision", "gpu", "150 x 1 GPU"],
        ["lr-*", "researcher-2", "language", "gpu", "20 x 1 GPU"],
    ]
    assert lab.show()[-1] == "... and 22 more. `ml-platform status --all` lists them."
    everything = lab.show(show_all=True, width=80)
    assert sum(line.endswith("room") for line in everything) == 200
    assert not any("…" in line for line in everything)


def test_many_groups_of_a_team_wrap_in_a_terminal_only():
    lab = Lab(**{f"another-group-{number}": CPU for number in range(6)})
    assert max(map(len, lab.show(width=80))) <= 80
    assert " ".join(lab.show(width=80)).split() == " ".join(lab.show()).split()


def test_the_command_prints_names_literally_and_needs_no_pulumi(lab, tmp_path):
    lab.queue("[red]a\x1b[2J\x9b")
    lab.run_controller()
    env = lab.install_kubectl(tmp_path)
    piped = run("status", env=env | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert piped.returncode == 0
    assert not re.search(r"\| +(pulumi|boto3)$", piped.stderr, re.MULTILINE)
    assert "\x1b" not in piped.stdout
    for output in (piped.stdout, run_in_terminal("status", env=env)):
        assert r"[red]a\x1b[2J\x9b" in output
    as_json = run("status", "--json", env=env).stdout
    assert as_json.isascii()
    assert json.loads(as_json)["jobs"][0]["name"] == "[red]a\x1b[2J\x9b"


def build_example():
    lab = Lab(plain=PLAIN | {"max": 1})
    for node in ("a", "b", "c", "d"):
        lab.add_node(node)
    lab.add_node("e", "cpu")
    lab.run("pretrain", "language", "a", gpus=4, owner="researcher-2")
    lab.now += 5 * 3600
    lab.run("ml-shell-researcher-3", "language", "b", owner="researcher-3")
    lab.now += 1800
    for number in range(30):
        if number < 11:
            lab.run(f"lr-{number}", "vision", "bbbccccdddd"[number], owner="researcher-1", sweep="lr")
        else:
            lab.queue(f"lr-{number}", owner="researcher-1", sweep="lr")
    lab.run("tokenize", "language", "e", group="cpu", gpus=0, asks={"cpu": "4"})
    lab.now += 600
    lab.queue("finetune", "language", gpus=2, owner="researcher-2")
    lab.now += 2
    return lab


def test_the_manuals_example_is_real_output():
    (example,) = (text for place, text in manual.blocks("text").items() if place.startswith("docs/status.md"))
    assert example.splitlines() == build_example().show(width=80)


@pytest.mark.parametrize("shape", [model.LabStatus, model.Group, model.Team, model.Share, model.Job])
def test_the_manual_describes_every_field_of_the_json(shape):
    fields = [field.alias for field in shape.model_fields.values()]
    assert [field for field in fields if f"`{field}`" not in manual.PAGES["docs/status.md"]] == []
