"""Writes `usage:` series for periods that no test could wait for, and serves them from a real Prometheus."""

import math
import random
import subprocess
from collections import defaultdict
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

import requests

from sandbox import tools
from sandbox.ports import free_port
from sandbox.waiting import wait_for

LAB = {"lab": "example-lab", "list_prices": "us-east-1, 2026-07-20"}


def moment(text):
    return datetime.fromisoformat(f"{text}+00:00")


class History:
    """Like the rules, it writes one sample at the end of each interval, with that interval's amount."""

    def __init__(self, interval=timedelta(minutes=10)):
        self.interval = interval
        self.samples = defaultdict(lambda: defaultdict(float))

    def ticks(self, start, end):
        return [start + n * self.interval for n in range(1, (end - start) // self.interval + 1)]

    def add(self, name, per_hour, start, end, **labels):
        series = self.samples[name, tuple(sorted(labels.items()))]
        for tick in self.ticks(start, end):
            series[tick] += per_hour * (self.interval / timedelta(hours=1))

    def record(self, start, end, *, system_usd=1.0):
        """Monitoring ran, and saw a system node."""
        self.add("recorded_seconds", 3600, start, end, **LAB)
        self.add("node_usd", system_usd, start, end, group="core", role="system")
        self.add("node_seconds", 3600, start, end, group="core", instance_type="m6i.2xlarge", price="list")

    def nodes(
        self, start, end, *, usd, idle_usd=0, idle_gpus=0, group="gpu", instance_type="g5.12xlarge", price="list"
    ):
        self.add("node_usd", usd, start, end, group=group, role="worker")
        self.add("node_seconds", 3600, start, end, group=group, instance_type=instance_type, price=price)
        self.add("idle_usd", idle_usd, start, end, group=group)
        if idle_gpus:
            self.add("idle_gpu_seconds", 3600 * idle_gpus, start, end, group=group)

    def job(self, name, start, end, *, usd, gpus=0, busy=None, borrowed=0, waited=timedelta(0), group="gpu", **owner):
        labels = {"workload": name, "namespace": f"team-{owner['team']}"} | owner
        self.add("job_waiting_seconds", 3600, start - waited, start, **labels)
        labels["group"] = group
        self.add("job_usd", usd, start, end, **labels)
        if gpus:
            self.add("job_gpu_seconds", 3600 * gpus, start, end, **labels)
        if borrowed:
            self.add("job_borrowed_gpu_seconds", 3600 * borrowed, start, end, **labels)
        if busy is not None:
            self.add("job_measured_gpu_seconds", 3600 * gpus, start, end, **labels)
            self.add("job_used_gpu_seconds", 3600 * gpus * busy, start, end, **labels)

    def lose(self, start, end):
        for series in self.samples.values():
            for tick in self.ticks(start, end):
                series.pop(tick, None)

    def store(self, folder):
        """Writes Prometheus's blocks into `folder`."""
        file = folder.with_suffix(".txt")
        with file.open("w", encoding="utf-8") as text:
            for (name, labels), series in self.samples.items():
                pairs = ",".join(f'{key}="{escape(value)}"' for key, value in labels)
                text.writelines(f"usage:{name}{{{pairs}}} {series[t]} {t.timestamp():.0f}\n" for t in sorted(series))
            text.write("# EOF\n")
        promtool = tools.go_bin("monitoring") / "promtool"
        options = ["--quiet", "--max-block-duration=744h"]
        subprocess.run([promtool, "tsdb", "create-blocks-from", *options, "openmetrics", file, folder], check=True)
        return folder


def escape(value):
    return value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")


@contextmanager
def serving(folder, *flags):
    """Yields the address of a Prometheus with the data in `folder`. `flags` replace the default retention."""
    config, address = folder.with_suffix(".yaml"), f"127.0.0.1:{free_port()}"
    config.write_text("{}")
    command = [
        tools.go_bin("monitoring") / "prometheus",
        f"--config.file={config}",
        f"--storage.tsdb.path={folder}",
        f"--web.listen-address={address}",
        *(flags or ["--storage.tsdb.retention.time=10y"]),
    ]
    session = requests.Session()
    session.trust_env = False

    def is_ready():
        assert server.poll() is None, folder.with_suffix(".log").read_text()
        with suppress(requests.ConnectionError):
            return session.get(f"http://{address}/-/ready").ok

    with folder.with_suffix(".log").open("w") as log, subprocess.Popen(command, stderr=log) as server:
        try:
            wait_for("Prometheus to start", is_ready)
            yield f"http://{address}"
        finally:
            server.terminate()


def make_up_lab(start, end, *, jobs_a_day=14):
    """A lab with three teams and random jobs."""
    history, chance = History(), random.Random(4)
    history.record(start, end, system_usd=0.79)
    # The instance type, the GPUs and the hourly price of each group's nodes.
    groups = {"a10g": ("g5.12xlarge", 4, 5.69), "h100": ("p5.48xlarge", 8, 55.09)}
    # Each person's team and group, the sizes of their jobs, and how busy they keep a GPU.
    people = {
        "researcher-1": ("language", "h100", (8,), 0.88),
        "researcher-2": ("language", "a10g", (1, 4), 0.55),
        "researcher-3": ("vision", "a10g", (4, 8), 0.8),
        "researcher-4": ("vision", "a10g", (2, 4), 0.3),
        "researcher-5": ("speech", "a10g", (1, 2, 4), 0.65),
        "": ("speech", "a10g", (1,), 0.4),
    }
    held = {group: defaultdict(int) for group in groups}
    ticks = history.ticks(start + timedelta(hours=2), end - timedelta(hours=12))
    weights = [0.35 if tick.weekday() > 4 else 1 for tick in ticks]
    for number, began in enumerate(chance.choices(ticks, weights, k=jobs_a_day * (end - start).days)):
        (person,) = chance.choices(list(people), weights=(1, 3, 4, 3, 5, 1))
        team, group, sizes, busy = people[person]
        _, node_gpus, price = groups[group]
        gpus, ended = chance.choice(sizes), began + chance.randint(3, 66) * history.interval
        history.job(
            f"task/{chance.getrandbits(128):032x}" if number % 3 == 0 and person else f"job/train-{number}",
            began,
            ended,
            usd=price * gpus / node_gpus,
            gpus=gpus,
            busy=busy + chance.uniform(-0.1, 0.1),
            borrowed=gpus * chance.choice((0, 0, 0.5)) if group == "a10g" else 0,
            waited=chance.choice((0, 0, 1, 1, 4)) * history.interval,
            group=group,
            team=team,
            **({"person": person} if person else {}),
        )
        for tick in history.ticks(began, ended):
            held[group][tick] += gpus
    for group, (instance_type, node_gpus, price) in groups.items():
        for tick in history.ticks(start, end):
            # A node stays for a while after its last job.
            needed = max(held[group][tick - n * history.interval] for n in range(3))
            if nodes := math.ceil(needed / node_gpus):
                idle = nodes * node_gpus - held[group][tick]
                figures = {"usd": nodes * price, "idle_usd": price * idle / node_gpus, "idle_gpus": idle}
                history.nodes(tick - history.interval, tick, group=group, instance_type=instance_type, **figures)
    return history
