"""Builds a shell's Job, and the claim of its owner's home folder."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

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
from ..sizing import Request, Sized

DEFAULT_TIME = "8h"
DEFAULT_IDLE = "1h"
DEFAULT_HOME_SIZE = "50Gi"
HOME = "/home/researcher"
SETTINGS_ANNOTATION = "ml-platform.io/shell"
"""On a shell's Job: the options that the shell was started with, and its owner's public key, as JSON."""
_HOME_ZONE = "ml-platform.io/zone"
"""On a home folder's claim. A team's members cannot read the volume itself, which also has the zone."""
_VOLUME = "ml-platform-home"
# The shell keeps its own time limit from when it is ready. The Job's limit is for a shell that never gets that far.
_START_SECONDS = 1800
_DEFAULT_GROUP = 1000


@dataclass(frozen=True, kw_only=True)
class Wish:
    """What the user asks of a shell. None means the default, or whatever a running shell has."""

    request: Request
    owner: str
    public_key: str
    idle: str | None
    home_size: str | None


@dataclass(frozen=True, kw_only=True)
class NewShell:
    submission: Submission
    job: Json
    home: Json


def name_job(owner: str) -> str:
    return f"{SHELL_PREFIX}{_as_label(owner)}"


def name_home(owner: str) -> str:
    return f"home-{_as_label(owner)}"


def _as_label(owner: str) -> str:
    """Two people must never share a name, and `a.b` has the same slug as `a-b`."""
    plain = slug(owner, 30)
    return plain if plain == owner else f"{plain}-{digest(owner)}".lstrip("-")


def build_shell(wish: Wish, sized: Sized, queues: Sequence[TeamQueue], claim: Json | None) -> NewShell:
    """`claim` is that of the owner's home folder, if there is one already."""
    home = _build_home(wish, sized, queues, claim)
    default_seconds = run_time.to_seconds(DEFAULT_TIME)
    seconds = (
        sized.seconds if wish.request.time and sized.seconds else min(default_seconds, sized.seconds or default_seconds)
    )
    idle = wish.idle or DEFAULT_IDLE
    files = {f"shell/{file.name}": file for file in sorted(Path(shell.__file__).parent.glob("*.py"))}
    submission = Submission(
        name=make_name(name_job(wish.owner)),
        sized=replace(sized, pod=_with_home(sized.pod, home), seconds=seconds + _START_SECONDS),
        owner=wish.owner,
        command=[
            *("python3", "-m", "shell"),
            f"--listen=127.0.0.1:{SSH_PORT}",
            f"--key={wish.public_key}",
            f"--time-limit={seconds}",
            f"--idle-limit={run_time.to_seconds(idle)}",
        ],
        archive=code.pack(files),
        variables={"HOME": HOME},
    )
    job = build_job(submission, name_job(wish.owner))
    main = sized.pod["spec"]["containers"][0]
    settings = {
        "queue": sized.queue.name,
        "gpus": sized.gpus,
        "cpus": wish.request.cpus,
        "memory": wish.request.memory,
        "image": main["image"],
        "priority": wish.request.priority,
        "time": run_time.from_seconds(seconds),
        "idle": idle,
        "home-size": home["spec"]["resources"]["requests"]["storage"],
        "key": wish.public_key,
    }
    job["metadata"]["annotations"][SETTINGS_ANNOTATION] = json.dumps(settings)
    return NewShell(submission=submission, job=job, home=home)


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


def _build_home(wish: Wish, sized: Sized, queues: Sequence[TeamQueue], claim: Json | None) -> Json:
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
        size = wish.home_size or DEFAULT_HOME_SIZE
        queues_in = Counter(zone for in_queue in zones_by_queue.values() for zone in in_queue)
        zone = max(zones, key=lambda zone: queues_in[zone], default=None)
    else:
        size = _grow(claim["spec"]["resources"]["requests"]["storage"], wish.home_size)
        zone = claim["metadata"].get("annotations", {}).get(_HOME_ZONE)
        if zone and zones and zone not in zones:
            others = ", ".join(name for name, in_queue in zones_by_queue.items() if zone in in_queue) or "none"
            raise UsageError(
                f"Your home folder is a disk in the zone {zone}, where queue {sized.queue.name} has no such nodes. "
                f"These queues have nodes there: {others}."
            )
    annotations = {OWNER_ANNOTATION: wish.owner} | ({_HOME_ZONE: zone} if zone else {})
    return {
        "apiVersion": "v1",
        "kind": "PersistentVolumeClaim",
        "metadata": {"name": name_home(wish.owner), "namespace": sized.team.namespace, "annotations": annotations},
        "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}},
    }


def _grow(size: str, wanted: str | None) -> str:
    if wanted and quantity.amount(wanted) < quantity.amount(size):
        raise UsageError(f"--home-size {wanted}: your home folder has {size}, and a disk cannot shrink.")
    return wanted or size
