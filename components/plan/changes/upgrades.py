"""Edits that are fine in a new stack, but that AWS or a database refuses in one that exists."""

import math
import re
from collections.abc import Iterator

from ...config.quantity import amount
from ...config.services import Database
from ..costs import gibibytes
from ..stack import Plan
from ..upgrade import minor
from ..workloads import Workload
from .change import Change, Kind, code, why_cluster_is_replaced

Version = tuple[int, ...]

# By server: the product, and how many major versions its data can move up at once. None can move down.
_STEPS = {
    "clearml-mongodb": ("MongoDB", 1),
    "clearml-elasticsearch": ("Elasticsearch", 1),
    "mlflow-postgres": ("PostgreSQL", 0),
    "clearml-api": ("ClearML", None),
    "mlflow": ("MLflow", None),
}


def changes(old: Plan, new: Plan) -> Iterator[Change]:
    if (
        not _either_exists(old, new)
        and old.cluster.cidr != new.cluster.cidr
        and old.cluster.region == new.cluster.region
    ):
        text = "A new `network.cidr` makes a new VPC, and AWS moves no cluster or database to one. Start a new stack."
        yield Change(Kind.REFUSED, text)
    if why_cluster_is_replaced(old, new):
        return
    yield from _cluster(old, new)
    before, after = ({server.name: server for server in plan.servers} for plan in (old, new))
    for name in sorted(before.keys() & after.keys()):
        yield from _resize(f"The volume {code(name)}", before[name].claim_size, after[name].claim_size)
        if name in _STEPS:
            yield from _upgrade(*_STEPS[name], _image(before[name]), _image(after[name]))
    if old.mlflow and new.mlflow:
        was, now = old.mlflow.config.database, new.mlflow.config.database
        if was.type == now.type == "rds":
            yield from _database(was, now)
    templates = {group.name: group.launch_template for group in old.eks_groups}
    for group in new.eks_groups:
        if "imageId" in group.launch_template and "imageId" not in templates.get(group.name, {"imageId"}):
            text = f"EKS does not move {code(group.name)} from its own image to yours. Give the group a new name."
            yield Change(Kind.REFUSED, text)


def _cluster(old: Plan, new: Plan) -> Iterator[Change]:
    was, now = (minor(plan.cluster.version) for plan in (old, new))
    step = f"Kubernetes 1.{was} → 1.{now}"
    if _either_exists(old, new):
        if now != was:
            yield Change(Kind.OTHER, f"{step}: the stack's own programs follow. Upgrade the cluster itself first.")
        return
    if now < was:
        yield Change(Kind.REFUSED, f"{step}: EKS does not downgrade node groups.")
    elif now > was + 1:
        yield Change(Kind.REFUSED, f"{step}: EKS upgrades one minor version at a time. Deploy 1.{was + 1} first.")
    elif now > was:
        order = "the control plane, the nodes, the add-ons, then the autoscaler and the agents' kubectl"
        yield Change(Kind.OTHER, f"{step}, in place and in this order: {order}.")
        for setting in _left_behind(old, new):
            yield Change(Kind.OTHER, f"{code(setting)} does not follow the cluster. Change it to suit 1.{now}.")
    if moved := sorted(zone.name for zone in set(old.cluster.zones) ^ set(new.cluster.zones)):
        yield Change(Kind.REFUSED, f"EKS fixes a cluster's zones at creation, and this adds or drops {code(*moved)}.")


def _either_exists(old: Plan, new: Plan) -> bool:
    return bool(old.stack.existing_cluster or new.stack.existing_cluster)


def _left_behind(old: Plan, new: Plan) -> list[str]:
    before = _own_versions(old)
    return [setting for setting, value in _own_versions(new).items() if value and before.get(setting) == value]


def _own_versions(plan: Plan) -> dict[str, object]:
    """The settings by which a stack file pins something that has to match the cluster's version."""
    stack = plan.stack
    pinned: dict[str, object] = {"images.autoscaler": stack.images.get("autoscaler")}
    if plan.agents and stack.clearml.agents.prebuilt:
        pinned["images.agent"] = stack.images.get("agent")
    for name, group in stack.node_groups.items():
        pinned[f"nodeGroups.{name}.launchTemplate.imageId"] = group.launch_template.get("imageId")
        pinned[f"nodeGroups.{name}.nodeGroup.releaseVersion"] = group.node_group.get("releaseVersion")
    return pinned


def _database(was: Database, now: Database) -> Iterator[Change]:
    before, after = gibibytes(was.size), gibibytes(now.size)
    least = math.ceil(before * 11 / 10)
    if before < after < least:
        text = f"RDS grows a database by 10% or more, so it would not end at {now.size}. Use {least}Gi or more."
        yield Change(Kind.REFUSED, text)
    else:
        yield from _resize("The RDS database", was.size, now.size)
    if was.instance_class != now.instance_class:
        text = (
            f"The RDS database restarts during the deploy, as a {code(now.instance_class)}. MLflow is down meanwhile."
        )
        yield Change(Kind.OTHER, text)


def _resize(what: str, was: str | None, now: str | None) -> Iterator[Change]:
    if was and now and amount(now) < amount(was):
        yield Change(Kind.REFUSED, f"{what} cannot shrink from {was} to {now}.")
    elif was and now and amount(now) > amount(was):
        yield Change(Kind.OTHER, f"{what} grows from {was} to {now}, in place. It can never shrink again.")


def _upgrade(product: str, most: int | None, old_image: str, new_image: str) -> Iterator[Change]:
    was, now = _version(old_image), _version(new_image)
    step = f"{product} {code(old_image)} → {code(new_image)}"
    if not (was and now):
        if old_image != new_image:
            yield Change(Kind.OTHER, f"{step}: a tag names no version, so check that the data can follow.")
        return
    # PostgreSQL's second number is a patch, which leaves the files as they are. So is the third of the others.
    length = min(len(was), len(now), 1 if most == 0 else 2)
    was, now = was[:length], now[:length]
    if most == 0 and now != was:
        yield Change(Kind.REFUSED, f"{step}: it does not start on another major version's files. Dump and restore.")
    elif now < was:
        yield Change(Kind.REFUSED, f"{step}: an older version cannot use the data that a newer one has written.")
    elif most is not None and now[0] - was[0] > most:
        yield Change(Kind.REFUSED, f"{step}: it upgrades one major version at a time. Deploy {was[0] + 1} first.")
    elif now > was:
        yield Change(Kind.OTHER, f"{step}: its data is migrated with no way back, so take a snapshot first.")


def _image(server: Workload) -> str:
    return str(server.pod["spec"]["containers"][0]["image"])


def _version(image: str) -> Version:
    tag = re.search(r":v?([0-9]{1,4}(?:\.[0-9]{1,4})*)(?:-[\w.-]*)?(?:@|$)", image)
    return tuple(map(int, tag[1].split("."))) if tag else ()
