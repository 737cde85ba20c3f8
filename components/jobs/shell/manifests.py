"""Builds a shell's Job, and the claim of its owner's home folder."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ...catalog import ebs
from ...config import quantity, run_time
from ...config.values import Json
from ...errors import UsageError
from ...manifests.names import OWNER_ANNOTATION, SHELL_PREFIX, ZONE_LABEL, digest, slug
from ...manifests.pod_merge import merge_pods
from ...manifests.pod_security import security_context
from ...pods import shell
from ...pods.job_logs.names import KEEP_LOGS
from ...pods.shell.names import READY_FILE, SSH_PORT
from .. import code
from ..lab import TeamQueue
from ..manifests import CODE_FOLDER, Submission, build_job, make_name
from ..sizing import Request, SizedRequest

DEFAULT_TIME = "8h"
DEFAULT_IDLE = "1h"
DEFAULT_HOME_SIZE = "50Gi"
HOME = "/home/researcher"
SETTINGS_ANNOTATION = "ml-platform.io/shell"
"""On a shell's Job: the options that the shell was started with, and its owner's public key, as JSON."""
_HOME_ZONE = "ml-platform.io/zone"
"""On a home folder's claim. A team's members cannot read the volume itself, which also has the zone."""
_VOLUME = "ml-platform-home"
# Enough for a node to boot and to pull a large image.
_START_SECONDS = 1800
_DEFAULT_GROUP = 1000


@dataclass(frozen=True, kw_only=True)
class ShellOptions:
    """What the user asks of a shell. None means the default, or whatever a running shell has."""

    request: Request
    owner: str | None
    login_name: str
    """Names the shell's Job and the home folder."""
    public_key: str
    idle: str | None
    home_size: str | None


@dataclass(frozen=True, kw_only=True)
class NewShell:
    submission: Submission
    job: Json
    home: Json
    seconds: int
    """The time limit, from when the shell is ready."""


def name_job(login_name: str) -> str:
    return f"{SHELL_PREFIX}{_as_label(login_name)}"


def name_home(login_name: str) -> str:
    return f"home-{_as_label(login_name)}"


def _as_label(login_name: str) -> str:
    """Two people must never share a name, and `a.b` has the same slug as `a-b`."""
    plain = slug(login_name, 30)
    return plain if plain == login_name else f"{plain}-{digest(login_name)}".lstrip("-")


def build_shell(
    options: ShellOptions, sized: SizedRequest, queues: Sequence[TeamQueue], claim: Json | None
) -> NewShell:
    """`claim` is that of the owner's home folder, if there is one already."""
    home = _build_home(options, sized, queues, claim)
    seconds, deadline = _limit_time(options.request.time or DEFAULT_TIME, sized.team.max_run_seconds)
    idle = options.idle or DEFAULT_IDLE
    files = {f"shell/{file.name}": file for file in sorted(Path(shell.__file__).parent.glob("*.py"))}
    submission = Submission(
        name=make_name(name_job(options.login_name)),
        sized=replace(sized, pod=_with_home(sized.pod, home), seconds=deadline),
        owner=options.owner,
        command=[
            *("python3", "-m", "shell"),
            f"--listen=127.0.0.1:{SSH_PORT}",
            f"--key={options.public_key}",
            f"--time-limit={seconds}",
            f"--idle-limit={run_time.to_seconds(idle)}",
        ],
        archive=code.pack(files),
        variables={"HOME": HOME},
    )
    job = build_job(submission, name_job(options.login_name))
    main = sized.pod["spec"]["containers"][0]
    settings = {
        "queue": sized.queue.name,
        "gpus": sized.gpus,
        "cpus": options.request.cpus,
        "memory": options.request.memory,
        "image": main["image"],
        "priority": options.request.priority,
        "time": options.request.time or DEFAULT_TIME,
        "idle": idle,
        "home-size": home["spec"]["resources"]["requests"]["storage"],
        "key": options.public_key,
    }
    job["metadata"]["annotations"][SETTINGS_ANNOTATION] = json.dumps(settings)
    return NewShell(submission=submission, job=job, home=home, seconds=seconds)


def _limit_time(time: str, teams_longest: int | None) -> tuple[int, int]:
    """The limit that the shell keeps from when it is ready, and the Job's, for a shell that never gets that far.

    A team's longest run time counts from admission, and comes with no warning. So both limits end before it.
    """
    seconds = run_time.to_seconds(time)
    if teams_longest is None:
        return seconds, seconds + _START_SECONDS
    margin = min(_START_SECONDS, teams_longest // 4)
    seconds = min(seconds, teams_longest - margin)
    return seconds, seconds + margin * 9 // 10


def _with_home(pod: Json, home: Json) -> Json:
    main = pod["spec"]["containers"][0]
    # The server listens only on the pod's loopback address, which no probe of the kubelet's can reach.
    is_ready = {"command": ["test", "-e", f"{CODE_FOLDER}/{READY_FILE}"]}
    container = {
        "name": main["name"],
        "volumeMounts": [{"name": _VOLUME, "mountPath": HOME}],
        "startupProbe": {"exec": is_ready, "periodSeconds": 2, "failureThreshold": _START_SECONDS // 2},
    }
    # A new volume belongs to root, so any other user needs a group to write there. By default the kubelet would make
    # every file writable for that group at each start, and ssh refuses such a private key.
    context = security_context(pod["spec"], main)
    group = context.get("fsGroup", context.get("runAsGroup", _DEFAULT_GROUP))
    spec: Json = {
        "containers": [container],
        "securityContext": {"fsGroup": group, "fsGroupChangePolicy": "OnRootMismatch"},
        "volumes": [{"name": _VOLUME, "persistentVolumeClaim": {"claimName": home["metadata"]["name"]}}],
    }
    # Kueue chooses a pod's node without looking at its volumes, and an EBS volume is in one zone.
    if zone := home["metadata"]["annotations"].get(_HOME_ZONE):
        spec["nodeSelector"] = {ZONE_LABEL: zone}
    return merge_pods(pod, {"metadata": {"annotations": {KEEP_LOGS: "false"}}, "spec": spec})


def _build_home(options: ShellOptions, sized: SizedRequest, queues: Sequence[TeamQueue], claim: Json | None) -> Json:
    """The claim has no submission's label and no owner, so that nothing but a person ever deletes it."""
    zones_by_queue = {
        each.queue.name: {zone for group in each.queue.groups for zone in group.zones}
        for each in queues
        if each.team == sized.team
    }
    zones = sorted({zone for group in sized.groups for zone in group.zones})
    if fixed_zone := sized.pod["spec"].get("nodeSelector", {}).get(ZONE_LABEL):
        zones = [fixed_zone]
    if claim is None:
        size = options.home_size or DEFAULT_HOME_SIZE
        queues_in = Counter(zone for in_queue in zones_by_queue.values() for zone in in_queue)
        zone = max(zones, key=lambda zone: queues_in[zone], default=None)
    else:
        size = _choose_size(claim["spec"]["resources"]["requests"]["storage"], options.home_size)
        zone = claim["metadata"].get("annotations", {}).get(_HOME_ZONE)
        if zone and zones and zone not in zones:
            others = ", ".join(name for name, in_queue in zones_by_queue.items() if zone in in_queue) or "none"
            raise UsageError(
                f"Your home folder is a disk in the zone {zone}, where queue {sized.queue.name} has no such nodes. "
                f"These queues have nodes there: {others}."
            )
    if quantity.gibibytes(size) > ebs.MAX_GP3_GIB:
        raise UsageError(f"--home-size {size}: an EBS volume holds at most {ebs.MAX_GP3_GIB // 1024}Ti.")
    annotations = {OWNER_ANNOTATION: options.owner or options.login_name} | ({_HOME_ZONE: zone} if zone else {})
    return {
        "apiVersion": "v1",
        "kind": "PersistentVolumeClaim",
        "metadata": {
            "name": name_home(options.login_name),
            "namespace": sized.team.namespace,
            "annotations": annotations,
        },
        "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}},
    }


def _choose_size(size: str, wanted: str | None) -> str:
    if wanted and quantity.amount(wanted) < quantity.amount(size):
        raise UsageError(f"--home-size {wanted}: your home folder has {size}, and a disk cannot shrink.")
    return wanted or size
