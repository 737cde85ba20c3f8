"""`ml-platform status`, run by a team's member, agrees with an admin's own count during a burst of 200 jobs.

The first test submits the jobs, and the others look at those that it leaves.
"""

import json
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from kubernetes.utils import parse_quantity

from sandbox import lifecycle
from sandbox.lab import GROUP_LABEL, KUEUE, Lab, bare_pod, job
from sandbox.nodes.boot import set_boot_delay
from sandbox.stack import Stack
from sandbox.waiting import wait_for
from tests import manual
from tests.e2e.explanations import why
from tests.stacks import NO_SERVICES

GPU = "nvidia.com/gpu"
OWNER = "ml-platform.io/owner"
GPUS_AT_MAX = {"gpu": 12, "plain": 4}
CONFIG = {
    "aws:region": "us-west-2",
    "ml-platform:protectData": False,
    "ml-platform:backups": False,
    "ml-platform:nodeGroups": {
        "core": {"instanceType": "m6i.xlarge", "min": 1, "max": 1, "system": True},
        "gpu": {"instanceType": "g5.12xlarge", "max": 3},
        "plain": {"instanceType": "g4dn.12xlarge", "max": 1, "topologyLevels": []},
        "cpu": {"instanceType": "m6i.xlarge", "max": 1},
    },
    "ml-platform:teams": {
        "vision": {"quota": {"gpu": {"gpu": 8}, "plain": {"gpu": 4}}},
        # This team runs bare pods, which an eviction would delete. Without borrowing, none is evicted.
        "language": {"quota": {"gpu": {"gpu": 4}, "cpu": {"cpu": 2}}, "borrowLimit": {"gpu": {"gpu": 0}}},
    },
} | {f"ml-platform:{service}": settings for service, settings in NO_SERVICES.items()}


class Site(Lab):
    """`api` is an admin's. Commands run as a member of the team vision."""

    def __init__(self, sandbox, home):
        super().__init__(sandbox)
        kubeconfig = json.loads(sandbox.kubeconfig.read_text())
        groups = ["ml-platform:team:vision", "ml-platform:members"]
        kubeconfig["users"][0]["user"] |= {"as": "member", "as-groups": groups}
        kubeconfig["contexts"][0]["context"]["namespace"] = "team-vision"
        self.kubeconfig = home / "kubeconfig"
        self.kubeconfig.write_text(json.dumps(kubeconfig))
        self.env = sandbox.env() | {"KUBECONFIG": str(self.kubeconfig), "HOME": str(home)}

    def status(self):
        return json.loads(manual.run("ml-platform status --json", self.env))

    def count_from_status(self):
        status = self.status()
        assert status["unlistedJobs"] == 0
        return {
            "groups": {
                group["name"]: (group["inUse"], group["free"], group["available"])
                for group in status["groups"]
                if group["unit"] == "GPU"
            },
            "cpus": next(group["inUse"] for group in status["groups"] if group["name"] == "cpu"),
            "use": {
                (team["name"], share["name"]): share["inUse"]
                for team in status["teams"]
                for share in team["groups"]
                if share["inUse"]
            },
            "totals": {team["name"]: (team["runningJobs"], team["waitingJobs"]) for team in status["teams"]},
            "jobs": sorted((entry["team"], entry["name"], entry["owner"], entry["state"]) for entry in status["jobs"]),
        }

    def count_as_admin(self):
        """From nodes, pods and Jobs. The controller works from Workloads."""
        nodes = self.api.items("/api/v1/nodes")
        group_of = {node["metadata"]["name"]: node["metadata"]["labels"][GROUP_LABEL] for node in nodes}
        use, jobs, totals = Counter(), [], {}
        for team in CONFIG["ml-platform:teams"]:
            pods = self.api.items(f"/api/v1/namespaces/team-{team}/pods")
            running = set()
            for pod in (pod for pod in pods if pod["status"]["phase"] == "Running"):
                group, requests = (
                    group_of[pod["spec"]["nodeName"]],
                    pod["spec"]["containers"][0]["resources"]["requests"],
                )
                use[team, group] += float(parse_quantity(requests["cpu" if group == "cpu" else GPU]))
                running.add(pod["metadata"]["labels"].get("job-name", pod["metadata"]["name"]))
            submitted = self.api.items(f"/apis/batch/v1/namespaces/team-{team}/jobs")
            submitted += [pod for pod in pods if "ownerReferences" not in pod["metadata"]]
            for metadata in (manifest["metadata"] for manifest in submitted):
                state = "running" if metadata["name"] in running else "waiting"
                jobs.append((team, metadata["name"], metadata["annotations"][OWNER], state))
            totals[team] = (len(running), len(submitted) - len(running))

        def count_in_use(group):
            return sum(amount for (_, name), amount in use.items() if name == group)

        groups = {}
        for group, most in GPUS_AT_MAX.items():
            present = 4 * list(group_of.values()).count(group)
            groups[group] = (count_in_use(group), present - count_in_use(group), most - present)
        return {"groups": groups, "cpus": count_in_use("cpu"), "use": dict(use), "totals": totals, "jobs": sorted(jobs)}

    def wait_until_both_agree(self, *, gpus_in_use):
        counts = {}

        def agree():
            counts.update(admin=self.count_as_admin(), status=self.count_from_status())
            in_use = sum(group[0] for group in counts["admin"]["groups"].values())
            return in_use == gpus_in_use and counts["status"] == counts["admin"]

        try:
            wait_for(f"status and the admin to agree on {gpus_in_use} GPUs in use", agree)
        finally:
            assert counts["status"] == counts["admin"]
        return counts["status"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with lifecycle.running(tmp_path_factory.mktemp("status")) as sandbox:
        Stack(sandbox, {"config": CONFIG}).up("--skip-preview")
        site = Site(sandbox, tmp_path_factory.mktemp("home"))
        wait_for("the controller's first status", site.capacity_status)
        yield site


def owned_by(owner, manifest):
    manifest["metadata"]["annotations"] = {OWNER: owner}
    return manifest


def list_burst():
    sweep = [owned_by("researcher-1", job(f"lr-{index}", "vision", gpus=1)) for index in range(120)]
    for manifest in sweep:
        manifest["spec"]["template"]["metadata"]["labels"] = {"ml-platform.io/submission": "lr"}
    return [
        *sweep,
        *(owned_by("researcher-2", bare_pod(f"task-{index}", "language", gpus=1)) for index in range(30)),
        *(owned_by("researcher-2", job(f"prepare-{index}", "language")) for index in range(25)),
        *(owned_by("researcher-3", job(f"plain-{index}", "vision", gpus=1, queue="gpu-plain")) for index in range(25)),
    ]


def test_status_agrees_with_the_cluster_during_a_burst(site):
    assert site.wait_until_both_agree(gpus_in_use=0)["groups"] == {"gpu": (0, 0, 12), "plain": (0, 0, 4)}
    # No node finishes booting until `status` has shown a booting node in each group.
    set_boot_delay(site.sandbox, 86400)
    burst, seen_booting = list_burst(), set()

    def check_a_moment():
        """While the cluster changes, two counts differ by when they were made. These facts hold at every moment."""
        status = site.status()
        names = [entry["name"] for entry in status["jobs"]]
        assert len(set(names)) == len(names) == sum(t["runningJobs"] + t["waitingJobs"] for t in status["teams"])
        assert set(names) <= {name for _, name, _, _ in site.count_as_admin()["jobs"]}
        for group in (group for group in status["groups"] if group["unit"] == "GPU"):
            parts = [group[key] for key in ("inUse", "free", "held", "booting", "unusable", "available")]
            assert sum(parts) == GPUS_AT_MAX[group["name"]], group
        seen_booting.update(group["name"] for group in status["groups"] if group["booting"])
        if seen_booting == {"gpu", "plain", "cpu"}:
            set_boot_delay(site.sandbox, 1)
        return len(names) == 200 and sum(group["inUse"] for group in status["groups"] if group["unit"] == "GPU") == 16

    with ThreadPoolExecutor(1) as pool:
        submitting = pool.map(site.submit, burst)
        wait_for("status to list the whole burst", check_a_moment)
        created = {manifest["metadata"]["name"]: manifest for manifest in submitting}
    counted = site.wait_until_both_agree(gpus_in_use=16)
    assert len(counted["jobs"]) == 200
    assert counted["cpus"] > 0

    # The running jobs end, and those next in line take their GPUs.
    for _, name, _, state in counted["jobs"]:
        if state == "running":
            site.delete(created[name])
    assert len(site.wait_until_both_agree(gpus_in_use=16)["jobs"]) <= 184


def test_a_member_sees_the_other_teams_jobs_but_cannot_read_them(site):
    assert any(entry["team"] == "language" for entry in site.status()["jobs"])
    for kind in ("pods", "secrets", "jobs", "workloads"):
        command = [site.sandbox.bin / "kubectl", "get", kind, "--namespace=team-language"]
        assert "Forbidden" in subprocess.run(command, env=site.env, capture_output=True, text=True).stderr
    published = json.dumps(site.capacity_status())
    assert "trainer" not in published and "sleep" not in published


def test_guarantees_are_kueues_and_places_are_those_of_why(site):
    status = site.status()
    (vision,) = (team for team in status["teams"] if team["name"] == "vision")
    (flavor,) = site.api.call("GET", f"{KUEUE}/clusterqueues/vision")["spec"]["resourceGroups"][0]["flavors"]
    (quota,) = (resource["nominalQuota"] for resource in flavor["resources"] if resource["name"] == GPU)
    assert vision["groups"][0] == {"name": "gpu", "unit": "GPU", "inUse": 8, "guaranteed": int(quota)}
    for prefix in ("lr-", "plain-"):
        entry = [entry for entry in status["jobs"] if entry["name"].startswith(prefix) and entry["place"]][5]
        why(site, entry["name"], f"number {entry['place']} in line", site.kubeconfig)


def test_the_manuals_commands_run(site):
    glance, of_one_owner, as_json = (manual.run(command, site.env) for command in manual.commands("docs/status.md"))
    print(glance)
    assert len(glance.splitlines()) < 40
    assert "lr-*" in glance
    owned = [entry for entry in json.loads(as_json)["jobs"] if entry["owner"] == "researcher-1"]
    assert len(of_one_owner.splitlines()) == len(owned) > 100
