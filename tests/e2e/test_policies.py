"""A team's admission policies on the real API server. Nothing else is deployed, so no job runs."""

import pytest
import requests

from ml_platform.catalog.limits import FLAVORS_PER_RESOURCE_GROUP
from ml_platform.manifests import builders
from ml_platform.manifests.names import (
    GROUP_LABEL,
    HOSTNAME_LABEL,
    PRIORITY_LABEL,
    QUEUED_LABEL,
    TEAM_LABEL,
    ZONE_LABEL,
)
from ml_platform.plan.scheduling import fit_policy, priority_policy, queue_policy
from ml_platform.plan.scheduling.job_kinds import JOB_KINDS
from ml_platform.plan.scheduling.smoke import routes
from sandbox import lifecycle
from sandbox.autoscaler.cluster import Cluster
from sandbox.lab import MERGE, bare_pod, job
from sandbox.waiting import wait_for
from tests import test_existing_cluster
from tests.stacks import NO_SERVICES, plan

ADMISSION = "/apis/admissionregistration.k8s.io/v1"
FLEET = "example.com/fleet"
SMALL, LARGE = {"instanceType": "g5.xlarge", "max": 4}, {"instanceType": "g5.12xlarge", "max": 4}
PLAIN = {"topologyLevels": []}
LAB = {
    "nodeGroups": {
        "gpu": LARGE | {"labels": {FLEET: "blue"}},
        "small": SMALL | {"zones": ["us-west-2a", "us-west-2b"]},
        "plain-large": LARGE | PLAIN,
        "plain-small": SMALL | PLAIN,
        "cpu": {"instanceType": "m6i.xlarge", "max": 2},
    },
    "priorities": {"lowest": -500},
    "teams": {"free": {}, "capped": {"maxPriority": "normal"}, "students": {"maxPriority": "low"}},
}


class Server:
    def __init__(self, sandbox):
        self.api = Cluster(sandbox.kubeconfig, "kube-system")

    def add_namespace(self, team):
        namespace = builders.namespace(team.namespace, "privileged", labels={TEAM_LABEL: team.label})
        self.api.call("POST", "/api/v1/namespaces", namespace)
        accounts = f"/api/v1/namespaces/{team.namespace}/serviceaccounts"
        self.api.call("POST", accounts, builders.service_account("task", team.namespace))
        wait_for("the default service account", lambda: len(self.api.items(accounts)) == 2)

    def add_policies(self, team):
        self.enforce(fit_policy.build_policy(team), job("x", team.name, queue="none", priority="lowest"))
        if team.priority_limit:
            self.enforce(priority_policy.build_policy(team, team.priority_limit), job("x", team.name, priority="high"))

    def add_team(self, team):
        self.add_namespace(team)
        self.add_policies(team)

    def enforce(self, policy, refused):
        self.api.call("POST", f"{ADMISSION}/validatingadmissionpolicies", policy.manifest)
        self.api.call("POST", f"{ADMISSION}/validatingadmissionpolicybindings", policy.binding)
        name = policy.manifest["metadata"]["name"]
        wait_for(f"{name} to take effect", lambda: name in self.refusal(refused))

    def refusal(self, manifest):
        """What the server says against creating the object, or nothing."""
        return self.call("POST", f"{collection(manifest)}?dryRun=All", manifest)

    def refusal_of_edit(self, manifest, patch):
        return self.call("PATCH", f"{collection(manifest)}/{manifest['metadata']['name']}?dryRun=All", patch)

    def call(self, method, path, body=None, headers=None):
        try:
            self.api.call(method, path, body, MERGE if method == "PATCH" else "application/json", headers)
        except requests.HTTPError as error:
            return error.response.json()["message"]
        return ""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with lifecycle.running(tmp_path_factory.mktemp("policies")) as sandbox:
        server = Server(sandbox)
        for name, value in (("urgent", 1000), ("idle", -1000)):
            priority_class = builders.manifest("scheduling.k8s.io/v1", "PriorityClass", name, value=value)
            server.api.call("POST", "/apis/scheduling.k8s.io/v1/priorityclasses", priority_class)
        for team in plan(**LAB).teams.values():
            server.add_team(team)
        yield server


def collection(manifest):
    api = "/api/v1" if manifest["kind"] == "Pod" else "/apis/batch/v1"
    return f"{api}/namespaces/{manifest['metadata']['namespace']}/{manifest['kind'].lower()}s"


def cron_job(name, team, **options):
    made = job(name, team, **options)
    template = {"metadata": {"labels": made["metadata"].pop("labels")}, "spec": made["spec"]}
    return made | {"kind": "CronJob", "spec": {"schedule": "@yearly", "jobTemplate": template}}


def changed(manifest, **pod_spec):
    holder = manifest["spec"].get("jobTemplate", manifest)
    holder["spec"].get("template", holder)["spec"].update(pod_spec)
    return manifest


def as_pod(template, namespace):
    metadata = template["metadata"] | {"name": "task", "namespace": namespace}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": template["spec"]}


def assert_verdict(refusal, words):
    """With no `words`, the object must have been accepted."""
    assert words in refusal if words else refusal == ""


@pytest.mark.parametrize("make", [bare_pod, job, cron_job])
@pytest.mark.parametrize(
    ("team", "priority", "priority_class", "words"),
    [
        ("free", "high", "urgent", ""),
        ("capped", None, "", ""),
        ("capped", "normal", "", ""),
        ("capped", "low", "urgent", ""),
        ("capped", "high", "", "is normal (0). Set the job's label kueue.x-k8s.io/priority-class to one of: normal, "),
        ("capped", "high", "idle", "one of: normal, low, lowest."),
        ("capped", "made-by-hand", "", "one of: normal, low, lowest."),
        ("capped", None, "urgent", "from its priorityClassName"),
        ("students", "low", "", ""),
        ("students", "lowest", "", ""),
        ("students", "normal", "", "one of: low, lowest."),
        ("students", None, "", "names no priority would get 0"),
        ("students", None, "urgent", "from its priorityClassName"),
    ],
)
def test_no_kind_of_job_passes_its_teams_highest_priority(server, make, team, priority, priority_class, words):
    manifest = changed(make("x", team, priority=priority), priorityClassName=priority_class)
    assert_verdict(server.refusal(manifest), words)


def test_only_a_pod_shows_that_its_priority_class_is_low_enough(server):
    assert server.refusal(changed(bare_pod("x", "students"), priorityClassName="idle")) == ""
    assert "priorityClassName" in server.refusal(changed(job("x", "students"), priorityClassName="idle"))


def test_an_empty_label_or_one_on_a_jobs_pods_names_no_priority(server):
    empty, misplaced = job("x", "students"), job("x", "students")
    empty["metadata"]["labels"][PRIORITY_LABEL] = ""
    # Kubernetes copies the pods' labels to a Job that has none of its own.
    misplaced["metadata"]["labels"]["note"] = "mine"
    misplaced["spec"]["template"]["metadata"]["labels"] = {PRIORITY_LABEL: "low"}
    for manifest in (empty, misplaced):
        assert "names no priority" in server.refusal(manifest)


def test_a_job_from_before_the_limit_can_be_tidied_but_not_raised_and_its_cron_job_makes_no_more(server):
    (team,) = plan(**(LAB | {"teams": {"late": {"maxPriority": "low"}}})).teams.values()
    server.add_namespace(team)
    old = [make(make.__name__.replace("_", "-"), "late", priority="normal") for make in (bare_pod, job, cron_job)]
    for manifest in old:
        assert server.call("POST", collection(manifest), manifest) == ""
    server.add_policies(team)

    for manifest in old:
        assert server.refusal_of_edit(manifest, {"metadata": {"labels": {"note": "mine"}}}) == ""
        for priority, words in (("low", ""), ("high", "one of: low"), (None, "names no priority")):
            patch = {"metadata": {"labels": {PRIORITY_LABEL: priority}}}
            patch = {"spec": {"jobTemplate": patch}} if manifest["kind"] == "CronJob" else patch
            assert_verdict(server.refusal_of_edit(manifest, patch), words)

    assert server.refusal_of_edit(old[-1], {"spec": {"schedule": "@daily"}}) == ""
    as_controller = {"Impersonate-User": "system:serviceaccount:kube-system:cronjob-controller"}
    its_job = job("made", "late", priority="normal")
    assert "one of: low" in server.call("POST", collection(its_job), its_job, as_controller)
    for manifest in old:
        assert server.call("DELETE", f"{collection(manifest)}/{manifest['metadata']['name']}") == ""


def test_the_pods_of_an_accepted_job_need_no_label(server):
    manifest = job("parent", "students", priority="low")
    assert server.call("POST", collection(manifest), manifest) == ""
    wait_for("the Job's pod", lambda: server.api.items("/api/v1/namespaces/team-students/pods"))


@pytest.mark.parametrize("services", [{}, NO_SERVICES])
def test_every_task_and_smoke_job_is_accepted(server, services):
    for route in routes(plan(**LAB, **services)).values():
        if route.name != "services":
            assert server.refusal(as_pod(route.pod, route.namespace)) == "", route.name


def rule(key, operator, *values):
    return {"key": key, "operator": operator, "values": list(values)}


def requiring(manifest, *terms):
    selector = {"nodeSelectorTerms": [{"matchExpressions": list(term)} for term in terms]}
    return changed(manifest, affinity={"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": selector}})


ON_SMALL, ON_LARGE = rule(GROUP_LABEL, "In", "small"), rule(GROUP_LABEL, "In", "gpu")
IN_ZONE_A, IN_ZONE_B = rule(ZONE_LABEL, "In", "us-west-2a"), rule(ZONE_LABEL, "In", "us-west-2b")
NO_NODE, TOO_BIG = "matches no node of this queue, whose groups are: small, gpu.", "too big"
# For a pod with 2 GPUs. Only `gpu` is large enough and has the label FLEET, and only `small` is also in zone b.
AFFINITIES = {
    "both groups": ([[rule(GROUP_LABEL, "In", "small", "gpu")]], ""),
    "either of two terms": ([[ON_SMALL], [ON_LARGE]], ""),
    "only the small group": ([[ON_SMALL]], TOO_BIG),
    "both expressions of a term": ([[ON_SMALL, ON_LARGE]], NO_NODE),
    "a group of another queue": ([[rule(GROUP_LABEL, "In", "cpu")]], NO_NODE),
    "not the large group": ([[rule(GROUP_LABEL, "NotIn", "gpu")]], TOO_BIG),
    "not a value of a label that the small group lacks": ([[rule(FLEET, "NotIn", "blue")]], TOO_BIG),
    "a label of the large group": ([[rule(FLEET, "Exists")]], ""),
    "a label that the small group lacks": ([[rule(FLEET, "Exists"), ON_SMALL]], NO_NODE),
    "no such label": ([[rule(FLEET, "DoesNotExist")]], TOO_BIG),
    "no label that every node has": ([[rule(ZONE_LABEL, "DoesNotExist")]], NO_NODE),
    "a zone of the small group": ([[IN_ZONE_B]], TOO_BIG),
    "two zones at once": ([[IN_ZONE_A, IN_ZONE_B]], NO_NODE),
    "a label that a node may yet get": ([[rule("example.com/found", "In", "later")]], ""),
    "a comparison of such a label": ([[rule("example.com/found", "Gt", "1")]], ""),
    "an empty term": ([[]], NO_NODE),
}


@pytest.mark.parametrize("make", [bare_pod, job])
@pytest.mark.parametrize(("terms", "words"), AFFINITIES.values(), ids=AFFINITIES)
def test_required_node_affinity_must_match_a_group_that_is_large_enough(server, make, terms, words):
    assert_verdict(server.refusal(requiring(make("x", "free", gpus=2), *terms)), words)


def test_a_selector_and_an_affinity_must_match_the_same_node(server):
    def refusal(zone, *term):
        return server.refusal(requiring(changed(job("x", "free", gpus=1), nodeSelector={ZONE_LABEL: zone}), term))

    assert refusal("us-west-2b", ON_SMALL) == ""
    assert NO_NODE in refusal("us-west-2b", ON_LARGE)
    assert NO_NODE in refusal("us-west-2b", IN_ZONE_A)


def test_a_term_that_names_a_node_is_left_to_the_scheduler(server):
    selector = {"nodeSelectorTerms": [{"matchFields": [rule("metadata.name", "NotIn", "broken")]}]}
    affinity = {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": selector}}
    assert server.refusal(changed(job("x", "free", gpus=1), affinity=affinity)) == ""


def test_a_pod_that_fits_only_some_groups_is_refused_only_without_a_topology(server):
    def plain():
        return job("x", "free", gpus=2, queue="gpu-plain")

    trap = f"group plain-small, where it could never start. Add the nodeSelector {GROUP_LABEL}: plain-large"
    assert server.refusal(job("x", "free", gpus=2)) == ""
    assert trap in server.refusal(plain())
    assert server.refusal(changed(plain(), nodeSelector={GROUP_LABEL: "plain-large"})) == ""
    assert server.refusal(requiring(plain(), [rule(GROUP_LABEL, "NotIn", "plain-small")])) == ""
    # Kueue skips what a term says of a label that is not the flavor's, so the second term matches every flavor.
    unread = rule("node.kubernetes.io/instance-type", "In", "g5.12xlarge")
    assert trap in server.refusal(requiring(plain(), [rule(GROUP_LABEL, "In", "plain-large")], [unread]))


def test_the_task_of_a_queue_with_several_groups_is_accepted(server):
    queues = {
        "with-topology": {"team": "students", "nodeGroup": ["small", "gpu"]},
        "plain": {"team": "students", "nodeGroup": ["plain-small", "plain-large"]},
        "plain-pair": {"team": "students", "nodeGroup": ["plain-small", "plain-large"], "resources": {"gpu": 2}},
    }
    for queue in plan(**LAB, queues=queues).queues[: len(queues)]:
        assert server.refusal(as_pod(queue.template, queue.namespace)) == "", queue.name


ARCH = "kubernetes.io/arch"
BOTH_ARCHITECTURES = {
    "nodeGroups": {
        "arm-gpu": {"instanceType": "g5g.16xlarge", "max": 2},
        "cpu": {"instanceType": "m6i.xlarge", "max": 2},
        "arm-cpu": {"instanceType": "m7g.xlarge", "max": 2},
    },
    "teams": {"mixed": {}},
}


@pytest.fixture(scope="module")
def mixed(server):
    server.add_team(plan(**BOTH_ARCHITECTURES).teams["mixed"])
    return server


@pytest.mark.parametrize("make", [bare_pod, job])
def test_a_job_that_could_land_on_either_architecture_must_choose(mixed, make):
    def gpu_job():
        return make("x", "mixed", gpus=1)

    fix = f"For an x86 image, add the nodeSelector {ARCH}: amd64. For an Arm image, add {ARCH}: arm64."
    assert fix in mixed.refusal(gpu_job())
    assert fix in mixed.refusal(requiring(gpu_job(), [rule(GROUP_LABEL, "In", "gpu", "arm-gpu")]))
    assert fix in mixed.refusal(requiring(gpu_job(), [rule(ARCH, "In", "amd64")], [IN_ZONE_A]))
    for selector in ({ARCH: "amd64"}, {ARCH: "arm64"}, {GROUP_LABEL: "arm-gpu"}):
        assert mixed.refusal(changed(gpu_job(), nodeSelector=selector)) == ""
    assert mixed.refusal(requiring(gpu_job(), [rule(ARCH, "In", "amd64", "arm64")])) == ""


def test_without_a_topology_the_selector_to_add_is_a_groups_because_kueue_reads_no_other(mixed):
    fix = f"add the nodeSelector {GROUP_LABEL}: cpu. For an Arm image, add {GROUP_LABEL}: arm-cpu."
    assert fix in mixed.refusal(job("x", "mixed"))
    assert mixed.refusal(job("x", "mixed", group="cpu")) == ""
    assert f"nodeSelector {GROUP_LABEL}: cpu" in mixed.refusal(changed(job("x", "mixed"), nodeSelector={ARCH: "amd64"}))


def test_the_tasks_and_smoke_jobs_of_a_team_with_both_architectures_are_accepted(mixed):
    queues = {
        "unlisted": {"resources": {"gpu": 1}},
        "both-gpus": {"nodeGroup": ["gpu", "arm-gpu"]},
        "both-cpus": {"nodeGroup": ["cpu", "arm-cpu"]},
    }
    for changes in ({}, NO_SERVICES, {"queues": queues}):
        for route in routes(plan(**BOTH_ARCHITECTURES, **changes)).values():
            if route.name != "services":
                assert mixed.refusal(as_pod(route.pod, route.namespace)) == "", route.name


@pytest.mark.parametrize("kind", ["new", "existing"])
def test_the_policy_stays_within_kubernetes_limits_for_the_most_groups_that_a_team_can_have(server, kind):
    zones = [f"us-west-2{letter}" for letter in "abcd"]
    labels = {f"example.com/label-{index}": "value" for index in range(8)}
    shapes = {
        "gpu": LARGE | {"topologyLevels": [HOSTNAME_LABEL]},
        "gpu-plain": LARGE | PLAIN,
        "default": {"instanceType": "m6i.xlarge", "max": 4},
    }
    groups, queues = {}, {}
    for queue, shape in shapes.items():
        # Both kinds of stack already have a group named `gpu`.
        names = [f"{queue}-{'long-name-' * 4}{index}" for index in range(FLAVORS_PER_RESOURCE_GROUP)]
        names[0] = queue
        queues[queue] = {"nodeGroup": names}
        for name in names:
            own_labels = {"nodeLabel": {test_existing_cluster.POOL: name, "rack": "1", "site": "a"}}
            pools = {"spot": True, "onDemandFallback": True}
            groups[name] = shape | {"zones": zones, "labels": labels} | (pools if kind == "new" else own_labels)
    groups[queues["gpu"]["nodeGroup"][-1]]["instanceType"] = "g5g.16xlarge"
    # The team has all the quota, because what is left over goes to the cohort, which also has a limit on its groups.
    written = {"teams": {kind: {}}, "queues": queues, "nodeGroups": groups}
    made = plan(**written, cluster={"zones": zones}) if kind == "new" else test_existing_cluster.plan(written)
    server.add_team(made.teams[kind])

    for task in made.queues[: len(queues)]:
        assert len(task.groups) == FLAVORS_PER_RESOURCE_GROUP
        assert server.refusal(as_pod(task.template, task.namespace)) == ""
    on_every_label = [rule(key, "In", value) for key, value in labels.items()]
    terms = [[*on_every_label, rule(ZONE_LABEL, "In", f"elsewhere-{index}")] for index in range(8)]
    assert "For an Arm image" in server.refusal(job("x", kind, gpus=1))
    for queue in ("gpu", "gpu-plain"):
        assert server.refusal(changed(job("x", kind, gpus=1, queue=queue), nodeSelector={ARCH: "amd64"})) == ""
        assert TOO_BIG in server.refusal(job("x", kind, gpus=5, queue=queue))
        assert "matches no node" in server.refusal(requiring(job("x", kind, gpus=1, queue=queue), *terms))


def test_a_team_with_no_quota_is_told_that_it_has_no_queue(server):
    teams = {"owner": {"quota": {"gpu": {"gpu": 1}}}, "idle": {}}
    server.add_team(plan(teams=teams).teams["idle"])
    assert "to one of: none" in server.refusal(job("x", "idle"))


def test_a_jobs_pod_cannot_leave_its_job_by_passing_for_a_pod_that_kueue_queued(server):
    """A Job's pod template can carry Kueue's label for plain pods, whose other labels may change."""
    server.api.call("POST", "/api/v1/namespaces", builders.namespace("team-q", "privileged", {QUEUED_LABEL: "true"}))
    wait_for("the default service account", lambda: server.api.items("/api/v1/namespaces/team-q/serviceaccounts"))
    suspended = job("owner", "q")
    suspended["spec"]["suspend"] = True
    uid = server.api.call("POST", collection(suspended), suspended)["metadata"]["uid"]
    plain, of_job = bare_pod("plain", "q"), bare_pod("of-job", "q")
    of_job["metadata"]["ownerReferences"] = [{"apiVersion": "batch/v1", "kind": "Job", "name": "owner", "uid": uid}]
    for pod in (plain, of_job):
        pod["metadata"]["labels"]["kueue.x-k8s.io/managed"] = "true"
        server.api.call("POST", collection(pod), pod)
    server.enforce(queue_policy.build_policies(JOB_KINDS)[0], bare_pod("ungated", "q"))

    edit = {"metadata": {"labels": {"batch.kubernetes.io/controller-uid": "another"}}}
    assert server.refusal_of_edit(plain, edit) == ""
    assert "labels must stay as they are" in server.refusal_of_edit(of_job, edit)
