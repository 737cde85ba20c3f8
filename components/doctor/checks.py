"""The checks that doctor makes without a smoke job. Every check only reads."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..clients.aws import Account, stop_on_aws_error
from ..clients.findings import Finding, StoppedError
from ..config.problems import Path
from ..plan.cluster.upgrade import step_problems
from ..plan.stack import Plan
from . import backups, dns, existing, lab, node_groups, quotas, reservations, zones
from .report import Report


@dataclass(frozen=True, kw_only=True)
class Check:
    subject: str
    """Completes the sentence "Could not check ..."."""
    path: Path
    """The setting to name if the check cannot be made."""
    run: Callable[[Plan, Account], Iterable[Finding]]


def _check_version(plan: Plan, account: Account) -> Iterable[Finding]:
    name = plan.cluster.name
    live_cluster = account.find_eks_cluster(name)
    if live_cluster is None:
        return [f"There is no cluster named {name} yet."]
    live_version = live_cluster["version"]
    if problems := step_problems(live_version, plan.cluster.version):
        return problems
    if live_version == plan.cluster.version:
        return [f"The cluster {name} runs {live_version}."]
    return [f"The cluster {name} runs {live_version}, and the next deploy upgrades it to {plan.cluster.version}."]


_ACCOUNT_CHECKS = (
    Check(subject="the cluster's version", path=("cluster", "version"), run=_check_version),
    Check(subject="the node groups", path=("nodeGroups",), run=node_groups.check_health),
    Check(subject="the zones", path=("cluster", "zones"), run=zones.check_zones),
    Check(subject="the instance types", path=("nodeGroups",), run=zones.check_offerings),
    Check(subject="the vCPU quotas", path=("nodeGroups",), run=quotas.check_vcpu_quotas),
    Check(subject="the reservations", path=("nodeGroups",), run=reservations.check_reservations),
    Check(subject="the hosted zone", path=("ingress", "hostedZoneId"), run=dns.check_hosted_zone),
    Check(subject="the certificate", path=("ingress", "certificateArn"), run=dns.check_certificate),
    Check(subject="the databases' backups", path=backups.PATH, run=backups.check_databases),
    Check(subject="the running lab", path=("cluster",), run=lab.check_own_cluster),
)
_EXISTING_CLUSTER_CHECK = Check(subject="the cluster", path=("existingCluster",), run=existing.check_cluster)


def run_checks(plan: Plan, account: Account, report: Report) -> None:
    """Checks the AWS account for a stack that creates its cluster, or else checks the existing cluster."""
    if plan.stack.existing_cluster:
        if plan.stack.pods_reach_aws or plan.existing_asgs:
            _sign_in(account, report)
        # This check uses only kubectl, so it runs even if the AWS login failed.
        _run_check(_EXISTING_CLUSTER_CHECK, plan, account, report)
    elif _sign_in(account, report):
        for check in _ACCOUNT_CHECKS:
            _run_check(check, plan, account, report)


def _sign_in(account: Account, report: Report) -> bool:
    # No activity is shown yet: a spinner would overwrite boto3's prompt for an MFA code.
    try:
        report.add(f"Logged in to {account.region} as {account.sign_in()}.")
    except StoppedError as stopped:
        report.add(stopped.problem)
        return False
    return True


def _run_check(check: Check, plan: Plan, account: Account, report: Report) -> None:
    report.show_activity(f"Checking {check.subject}")
    try:
        with stop_on_aws_error(check.subject, check.path):
            for finding in check.run(plan, account):
                report.add(finding)
    except StoppedError as stopped:
        report.add(stopped.problem)
