"""Examines a deployed stack through kubectl: its controller, servers, nodes, jobs, backups and alerts."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime

from ..clients.aws import Account
from ..clients.findings import Finding, StoppedError, make_warning
from ..clients.kubectl import Kubectl
from ..config.problems import Path
from ..errors import PlatformError
from ..plan.stack import Plan
from ..why.controller import read_cluster_time
from . import alerts, backups, controller, nodes, servers, stuck_jobs
from .cluster import USE_ADMIN_ROLE, find_cluster

_Check = Callable[[Plan, Kubectl, datetime], Iterable[Finding]]
_CHECKS: tuple[tuple[str, Path, _Check], ...] = (
    ("The servers", servers.PATH, servers.check_servers),
    ("The nodes", nodes.PATH, nodes.check_nodes),
    ("The jobs", stuck_jobs.PATH, stuck_jobs.check_jobs),
    ("The backups", backups.PATH, backups.check_backups),
    ("The alerts", alerts.PATH, alerts.check_alerts),
)


def check_own_cluster(plan: Plan, account: Account) -> Iterator[Finding]:
    """The account's other checks need no kubectl, so a cluster that cannot be reached is only a warning."""
    if account.find_eks_cluster(plan.cluster.name) is None:
        return
    unchecked = "The capacity controller, servers, nodes, jobs, backups and alerts were not checked."
    try:
        yield from examine(plan, find_cluster(plan, account))
    except StoppedError as stopped:
        fix = stopped.problem.fix or USE_ADMIN_ROLE
        yield make_warning(controller.PATH, f"{unchecked} {stopped.problem.message}", fix=fix)
    except PlatformError as error:
        yield make_warning(controller.PATH, f"{unchecked} {error}", fix=USE_ADMIN_ROLE)


def examine(plan: Plan, kubectl: Kubectl) -> Iterator[Finding]:
    """Raises PlatformError if the cluster cannot be reached at all."""
    yield controller.check_controller(kubectl)
    now = read_cluster_time(kubectl)
    for subject, path, check in _CHECKS:
        try:
            yield from check(plan, kubectl, now)
        except PlatformError as error:
            yield make_warning(path, f"{subject} were not checked. {error}", fix=USE_ADMIN_ROLE)
