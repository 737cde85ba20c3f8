"""Measures how the CPU time of `ml-platform status` grows with the number of jobs. Exits with 1 if it grows faster.

The time is that of the command, and of the capacity controller as it builds and encodes one overview. The cluster is
made up in memory, and kubectl is a script that prints the controller's status.
"""

import json
import os
import statistics
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from ml_platform.config.values import Json
from ml_platform.manifests.names import GPU, HOSTNAME_LABEL, OWNER_ANNOTATION
from ml_platform.plan.scheduling import kueue
from ml_platform.plan.scheduling.capacity_controller import build_settings
from ml_platform.plan.stack import Plan
from ml_platform.pods.capacity import state
from ml_platform.pods.capacity.decide import Memory, decide
from ml_platform.pods.capacity.objects import format_time
from ml_platform.pods.capacity.overview import build_overview
from ml_platform.pods.capacity.quantities import format_amounts
from ml_platform.pods.capacity.report import build_status
from ml_platform.pods.capacity.watches import Change, Source, get_key
from ml_platform.stack import plan_stack

from .bench_speed import Result, measure

JOB_COUNTS = (200, 2000, 20000)
ROUNDS = 7
NOW = 1_800_000_000
STACK = {
    "aws:region": "us-west-2",
    "nodeGroups": {
        "core": {"instanceType": "m6i.4xlarge", "max": 4, "system": True},
        "gpu": {"instanceType": "g5.48xlarge", "max": 8},
        "cpu": {"instanceType": "r6i.2xlarge", "max": 4},
    },
    "teams": ["vision", "language", "speech", "robotics"],
}
KUBECTL = """#!/bin/sh
[ "$2" = configmaps ] && exec cat "$(dirname "$0")/status.json"
[ "$2" = whoami ] && exec cat "$(dirname "$0")/whoami.json"
echo "Error from server (Forbidden)" >&2
exit 1
"""


def make_object(name: str, namespace: str = "", **fields: Json) -> Json:
    metadata = {"name": name, "namespace": namespace, "uid": name, "creationTimestamp": format_time(NOW - 3600)}
    return fields | {"metadata": metadata | fields.get("metadata", {})}


def make_status(*conditions: str) -> Json:
    changed_at = format_time(NOW - 60)
    return {"conditions": [{"type": kind, "status": "True", "lastTransitionTime": changed_at} for kind in conditions]}


def make_workload(plan: Plan, number: int) -> Json:
    """The first 64 jobs fill the GPU group. Of the others, which wait, every third is for the CPU group."""
    is_running = number < 64
    needs_gpu = is_running or number % 3 > 0
    team = list(plan.teams.values())[number % len(plan.teams)]
    template = {
        "metadata": {"annotations": {OWNER_ANNOTATION: f"researcher-{number % 40}"}},
        "spec": {"containers": [{"resources": {"limits": {GPU: "1"} if needs_gpu else {"cpu": "1"}}}]},
    }
    name = f"experiment-{number}"
    workload = make_object(
        f"job-{name}",
        team.namespace,
        metadata={"ownerReferences": [{"kind": "Job", "name": name, "uid": name}]},
        spec={
            "queueName": "gpu" if needs_gpu else "default",
            "podSets": [{"name": "main", "count": 1, "template": template}],
        },
    )
    if is_running:
        spot = {"domainCount": 1, "valuesPerLevel": [{"universal": f"n{number // 8}"}], "podCounts": {"universal": 1}}
        assignment = {
            "name": "main",
            "flavors": {GPU: plan.flavors["gpu"].name},
            "topologyAssignment": {"levels": [HOSTNAME_LABEL], "slices": [spot]},
        }
        admission = {"podSetAssignments": [assignment]}
        workload["status"] = make_status("QuotaReserved", "Admitted") | {"admission": admission}
    return workload


def make_state(plan: Plan, job_count: int) -> state.State:
    group, teams = plan.groups["gpu"], plan.teams.values()
    settings = json.dumps(build_settings(plan.groups, plan.teams, plan.eks_groups))
    labels = dict.fromkeys(group.levels, "same") | group.pools[0].labels
    node_status = make_status("Ready") | {"allocatable": format_amounts(group.available) | {"pods": "110"}}
    objects: dict[Source, list[Json]] = {
        state.SETTINGS: [make_object("settings", data={"settings": settings})],
        state.NODES: [
            make_object(name, metadata={"labels": labels | {HOSTNAME_LABEL: name}}, status=node_status)
            for name in (f"n{number}" for number in range(group.max))
        ],
        state.LOCAL_QUEUES: [
            kueue.build_local_queue(name, team, queue) for team in teams for name, queue in team.local_queues.items()
        ],
        state.CLUSTER_QUEUES: [
            kueue.cluster_queue(team, queue, plan.flavors) | {"status": make_status("Active")}
            for team in teams
            for queue in team.team_queues
        ],
        state.WORKLOADS: [make_workload(plan, number) for number in range(job_count)],
    }
    watched = state.State(list(objects))
    for source, manifests in objects.items():
        watched.record(Change(source, "listed", {get_key(manifest): manifest for manifest in manifests}))
    return watched


def measure_status(plan: Plan, job_count: int, folder: Path) -> tuple[float, float]:
    """Returns the seconds of the command, and those of the overview."""
    watched = make_state(plan, job_count)
    pass_times, overview_times = [], []
    for _ in range(ROUNDS):
        started = time.process_time()
        cluster = watched.build_cluster(NOW)
        decision = decide(cluster, Memory(), NOW)
        decided = time.process_time()
        overview = build_overview(watched, cluster, decision, NOW)
        size = len(json.dumps(overview))
        pass_times.append(decided - started)
        overview_times.append(time.process_time() - decided)
    if len(overview["jobs"]) + overview["unlistedJobs"] != job_count:
        raise SystemExit(f"The overview does not account for all {job_count} jobs.")

    status = build_status(cluster, decision) | {"time": format_time(NOW), "overview": overview}
    (folder / "status.json").write_text(json.dumps({"data": {"status": json.dumps(status)}}))
    (folder / "whoami.json").write_text(json.dumps({"metadata": {"creationTimestamp": format_time(NOW)}}))
    (folder / "kubectl").write_text(KUBECTL)
    (folder / "kubectl").chmod(0o755)
    command = [str(Path(sys.executable).with_name("ml-platform")), "status", "--all"]
    (usage,) = measure([command], env={"PATH": f"{folder}{os.pathsep}{os.defpath}"}, rounds=ROUNDS)

    overview_seconds = statistics.median(overview_times)
    print(
        f"{job_count} jobs: the command takes {usage.seconds:.2f} s and the overview {1000 * overview_seconds:.0f} ms, "
        f"beside {1000 * statistics.median(pass_times):.0f} ms for a pass of the controller. "
        f"The overview lists {len(overview['jobs'])} jobs in {size / 1000:.0f} kB."
    )
    return usage.seconds, overview_seconds


def main() -> int:
    plan = plan_stack(STACK, "bench")
    with tempfile.TemporaryDirectory() as folder:
        parts = {count: measure_status(plan, count, Path(folder)) for count in JOB_COUNTS}
    seconds = {count: command + overview for count, (command, overview) in parts.items()}
    results = [
        Result(
            title=f"status and its overview, {more} jobs / {fewer}",
            value=seconds[more] / seconds[fewer],
            limit=more // fewer,
            measurements=f"{seconds[more]:.3g} s / {seconds[fewer]:.3g} s",
        )
        for fewer, more in pairwise(JOB_COUNTS)
    ]
    # The command's start-up could hide the controller's growth. The limit allows for noise and for the CPU's caches.
    fewest, *_, most = (overview / count for count, (_command, overview) in parts.items())
    results.append(
        Result(
            title=f"the overview's time for one job, {JOB_COUNTS[-1]} / {JOB_COUNTS[0]}",
            value=most / fewest,
            limit=2,
            measurements=f"{1e6 * most:.0f} µs / {1e6 * fewest:.0f} µs",
        )
    )
    print(*results, sep="\n")
    return 0 if all(result.is_within_limit for result in results) else 1


if __name__ == "__main__":
    sys.exit(main())
