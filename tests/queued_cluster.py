"""A small cluster in memory, which the real capacity controller reports on, and which `why` and `doctor` read.

The queues, flavors, settings and members' rights are those that the stack deploys. This file stands in only for
Kubernetes and Kueue: it writes the nodes, Jobs and Workloads, and answers in place of kubectl.
"""

import json
from dataclasses import replace
from functools import cache
from types import SimpleNamespace

from ml_platform.clients.kubectl import ForbiddenError
from ml_platform.k8s.members import build_member_role
from ml_platform.manifests.names import GPU, GROUP_LABEL, HOSTNAME_LABEL
from ml_platform.plan.scheduling import kueue
from ml_platform.plan.scheduling.capacity_controller import build_settings
from ml_platform.pods.capacity import names, state
from ml_platform.pods.capacity.decide import Memory, decide
from ml_platform.pods.capacity.manifests import build_stop
from ml_platform.pods.capacity.model import Answer, PoolReport, Request
from ml_platform.pods.capacity.objects import format_time, read_time
from ml_platform.pods.capacity.publishing import Publisher
from ml_platform.pods.capacity.watches import Change, get_key
from ml_platform.pods.capacity.writes import Writer
from ml_platform.why import explain
from tests.stacks import NO_SERVICES, plan, shipped

# Long before any clock that runs the tests, so that a comparison with the user's own clock would show.
START = read_time("2020-03-01T12:00:00Z")
TEAMS = {"vision": {"quota": {"gpu": {"gpu": 8}}}, "language": {"quota": {"gpu": {"gpu": 8}}}}
WATCHED = {
    state.NODES: "Node",
    state.WORKLOADS: "Workload",
    state.JOBS: "Job",
    state.LOCAL_QUEUES: "LocalQueue",
    state.CLUSTER_QUEUES: "ClusterQueue",
}


def condition(kind, status=True, *, reason="", message="", at=START):
    fields = {"type": kind, "status": str(status), "reason": reason, "message": message}
    return fields | {"lastTransitionTime": format_time(at)}


@cache
def list_members_rules():
    """By the namespace in which they apply. `team` is the member's own, and None is the whole cluster."""
    objects = shipped("teams").objects
    return {
        "team": build_member_role()["rules"],
        None: objects["ClusterRole", None, "ml-platform-why"]["inputs"]["rules"],
        names.NAMESPACE: objects["Role", names.NAMESPACE, "ml-platform-why"]["inputs"]["rules"],
    }


class QueuedCluster:
    """By default the teams vision and language are each guaranteed half of the group `gpu`: 4 nodes of 4 GPUs."""

    def __init__(self, teams=None, **groups):
        self.plan = plan(**NO_SERVICES, teams=teams or TEAMS, nodeGroups=groups)
        self.now, self.objects, self.requests, self.reports, self.memory = START, [], [], {}, Memory()
        settings = json.dumps(build_settings(self.plan.groups, self.plan.teams, self.plan.eks_groups))
        self.settings = self.add("ConfigMap", names.SETTINGS_CONFIG_MAP, names.NAMESPACE, data={"settings": settings})
        self.autoscaler = self.add("ConfigMap", names.AUTOSCALER_CONFIG_MAP, names.NAMESPACE)
        self.deployment = self.add(
            "Deployment", names.CONTROLLER, names.NAMESPACE, spec={"replicas": 1}, status={"readyReplicas": 1}
        )
        self.status = self.add("ConfigMap", names.STATUS_CONFIG_MAP, names.NAMESPACE)
        self.objects += [flavor.manifest for flavor in self.plan.flavors.values()]
        for team in self.plan.teams.values():
            self.objects += [kueue.build_local_queue(name, team, queue) for name, queue in team.local_queues.items()]
            for queue in team.team_queues:
                active = {"status": {"conditions": [condition("Active")]}}
                self.objects.append(kueue.cluster_queue(team, queue, self.plan.flavors) | active)

    def add(self, kind, name, namespace="", *, owner=None, **fields):
        self.now += 1
        metadata = {"name": name, "namespace": namespace, "uid": f"uid-{len(self.objects)}", "resourceVersion": "1"}
        metadata["creationTimestamp"] = format_time(self.now)
        if owner:
            metadata["ownerReferences"] = [{"kind": owner["kind"]} | owner["metadata"]]
        self.objects.append({"kind": kind, "metadata": metadata, "spec": {}, "status": {}} | fields)
        return self.objects[-1]

    def add_node(self, name, group="gpu", *, labels=None, **spec):
        planned = self.plan.groups[group]
        allocatable = {key: f"{value}m" if key == "cpu" else str(value) for key, value in planned.available.items()}
        node = self.add("Node", name, spec=spec, status={"allocatable": allocatable})
        node["status"]["conditions"] = [condition("Ready")]
        own_labels = {HOSTNAME_LABEL: name} | (labels or {})
        node["metadata"]["labels"] = dict.fromkeys(planned.levels, "same") | planned.pools[0].labels | own_labels
        return node

    def submit(self, name, team="vision", *, gpus=1, pods=1, kind="Job", asks=None, level=None, priority=0, **spec):
        """Returns the Workload."""
        limits = {GPU: str(gpus)} if gpus else {}
        template = {"spec": {"containers": [{"resources": {"limits": limits | (asks or {})}}], **spec}}
        pod_set = {"name": "main", "count": pods, "template": template}
        if level:
            pod_set["topologyRequest"] = {"required": level}
        owner = self.add(kind, name, f"team-{team}")
        workload_spec = {"queueName": "gpu", "priority": priority, "podSets": [pod_set]}
        return self.add("Workload", f"{kind.lower()}-{name}", f"team-{team}", owner=owner, spec=workload_spec)

    def start(self, name, team, node, *, group="gpu", **options):
        """Submits a job of one pod, and admits it to the node."""
        workload = self.submit(name, team, **options)
        nodes = {"domainCount": 1, "valuesPerLevel": [{"universal": node}], "podCounts": {"universal": 1}}
        assignment = {
            "name": "main",
            "flavors": {GPU: self.plan.flavors[group].name},
            "topologyAssignment": {"levels": [HOSTNAME_LABEL], "slices": [nodes]},
        }
        workload["status"] = {
            "admission": {"clusterQueue": team, "podSetAssignments": [assignment]},
            "conditions": [condition("QuotaReserved"), condition("Admitted", at=self.now)],
        }
        return workload

    def fill(self, *teams, group="gpu", gpus=4):
        """Adds a node for each team that is named, with one job of that team on it."""
        for number, team in enumerate(teams):
            self.add_node(f"{group}-{number}", group)
            self.start(f"{team}-{group}-{number}", team, f"{group}-{number}", group=group, gpus=gpus)

    def add_pod(self, job, node, *, refusal=None, team="vision"):
        """A pod that Kueue has pinned to the node. With a `refusal`, the scheduler has not put it there."""
        (owner,) = self.find("jobs", job)
        pod = self.add("Pod", f"{job}-x", f"team-{team}", owner=owner, spec={"nodeSelector": {HOSTNAME_LABEL: node}})
        if refusal:
            pod["status"] = {"phase": "Pending", "conditions": [condition("PodScheduled", False, message=refusal)]}
        else:
            pod["spec"]["nodeName"], pod["status"] = node, {"phase": "Running"}
        return pod

    def run_controller(self):
        """Makes one pass, and publishes the status. The rest of the decision is only returned."""
        watched = state.State([state.SETTINGS, *WATCHED])
        self.list_into(watched)
        cluster = replace(watched.build_cluster(self.now), requests=self.requests, reports=self.reports)
        decision = decide(cluster, self.memory, self.now)
        self.memory = decision.memory
        api = SimpleNamespace(call=lambda method, path, body, content_type: self.status.update(data=body["data"]))
        Publisher(watched, Writer(api, watched)).publish_if_due(cluster, decision, self.now)
        return decision

    def list_into(self, watched):
        """Gives the controller's State every object that its watches would."""
        found = {source: self.find(f"{kind.lower()}s") for source, kind in WATCHED.items()}
        # Most tests' pods are only for `why`, and leave out their containers.
        found[state.PODS] = [pod for pod in self.find("pods") if "containers" in pod["spec"]]
        found |= {state.SETTINGS: [self.settings], state.AUTOSCALER_STATUS: [self.autoscaler]}
        for source, manifests in found.items():
            kept = {get_key(manifest): source.reduce(manifest) for manifest in manifests}
            watched.record(Change(source=source, type="listed", objects=kept, version=1))

    def answer_requests(self, answer):
        """Makes the requests of the controller's next pass, with this answer from the autoscaler."""
        answered_at = 0 if answer == Answer.NONE else self.now
        for ask in self.run_controller().asks:
            fields = {"pool": ask.pool, "count": ask.count, "besides": ask.besides, "created_at": self.now}
            self.requests.append(Request(name=ask.pool, answer=answer, answered_at=answered_at, **fields))

    def fail_launches(self, error, group="gpu"):
        for pool in self.plan.groups[group].pools:
            self.reports[pool.name] = PoolReport(written_at=self.now, target=0, backoff=error)

    def stop_jobs(self):
        """Carries out the stops of the controller's next pass."""
        # Otherwise the controller would wait for the effect of an earlier pass's stops, which were never carried out.
        self.memory = Memory()
        for stop in self.run_controller().stops:
            (workload,) = self.find("workloads", stop.job.name)
            workload["status"] |= build_stop(stop, workload, self.now)["status"]

    def find(self, resource, name=None):
        found = [each for each in self.objects if f"{each['kind'].lower()}s" == resource]
        return [each for each in found if name in (None, each["metadata"]["name"])]

    def why(self, name, team="vision", *, after_a_pass=True):
        """Asks as a member of the team."""
        if after_a_pass:
            self.run_controller()
        return explain(FakeKubectl(self, member_of=f"team-{team}"), name, namespace=f"team-{team}")


class FakeKubectl:
    """An admin's kubectl, or that of a member of the team that has the namespace `member_of`."""

    context = "test"

    def __init__(self, cluster, member_of=None):
        self._cluster, self._member_of = cluster, member_of
        self._rules = list_members_rules() if member_of else None

    def get(self, kinds, selection=None, *, namespace=None):
        name = selection and selection.removeprefix("--field-selector=metadata.name=")
        if name and name.startswith("--"):
            name = None
        found = []
        for resource in (kind.partition(".")[0] for kind in kinds.split(",")):
            if self._member_of and not self._may_read(resource, name, namespace):
                raise ForbiddenError(f"{resource} is forbidden")
            found += self._cluster.find(resource, name)
        if selection == "--all-namespaces":
            return found
        return [each for each in found if each["metadata"].get("namespace", "") == (namespace or "")]

    def run(self, *arguments):
        assert arguments == ("auth", "whoami", "--output=json")
        return json.dumps({"metadata": {"creationTimestamp": format_time(self._cluster.now)}})

    def _may_read(self, resource, name, namespace):
        rules = self._rules.get("team" if namespace == self._member_of else namespace, [])
        return any(resource in rule["resources"] and name in rule.get("resourceNames", [name]) for rule in rules)


def on_group(name):
    return {"nodeSelector": {GROUP_LABEL: name}}
