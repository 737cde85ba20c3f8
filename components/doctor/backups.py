"""Reports the age of each backup: those of the stack's CronJobs, and those that RDS makes."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from ..clients.aws import Account
from ..clients.findings import Finding, make_error, make_warning
from ..clients.kubectl import Kubectl
from ..clients.wording import format_duration
from ..config.problems import Path
from ..config.values import Json
from ..manifests.names import NAME_LABEL, SERVERS_NAMESPACE
from ..plan.backups import count_hours_until_overdue
from ..plan.stack import Plan
from ..pods.capacity.objects import is_true

PATH: Path = ("backups",)
# RDS normally saves its transaction log every five minutes.
_OLDEST_RESTORE_POINT = timedelta(hours=1)


def check_backups(plan: Plan, kubectl: Kubectl, now: datetime) -> Iterator[Finding]:
    if plan.backups is None:
        if not plan.stack.backups.enabled:
            yield "The stack file turns backups off."
        return
    cron_jobs = {each["metadata"]["name"]: each for each in kubectl.get("cronjobs.batch", namespace=SERVERS_NAMESPACE)}
    jobs = kubectl.get("jobs.batch", namespace=SERVERS_NAMESPACE)
    overdue_after = timedelta(hours=count_hours_until_overdue(plan.stack.backups))
    for store in plan.backups.stores:
        if cron_job := cron_jobs.get(store.backup.name):
            yield _check_store(store.source.name, cron_job, jobs, now, overdue_after=overdue_after)
        else:
            message = f"The store {store.source.name} is not backed up: there is no CronJob {store.backup.name}."
            yield make_warning(PATH, message, fix="run `pulumi up --refresh`.")


def _check_store(store: str, cron_job: Json, jobs: list[Json], now: datetime, *, overdue_after: timedelta) -> Finding:
    name = cron_job["metadata"]["name"]
    succeeded_at = cron_job.get("status", {}).get("lastSuccessfulTime")
    since = succeeded_at or cron_job["metadata"]["creationTimestamp"]
    age = now - datetime.fromisoformat(since)
    state = f"The newest backup of {store} is {format_duration(age)} old."
    if not succeeded_at:
        state = f"The store {store} has no backup yet. Its backups were set up {format_duration(age)} ago."

    kubectl = f"kubectl -n {SERVERS_NAMESPACE}"
    run_now = f"`{kubectl} create job {name}-{now:%d%H%M} --from=cronjob/{name}`"
    if cron_job["spec"].get("suspend"):
        fix = f"""run: {kubectl} patch cronjob {name} -p '{{"spec": {{"suspend": false}}}}'"""
        return make_error(PATH, f"{state} The CronJob {name} is suspended.", fix=fix)
    if any(_is_failed_run(job, name) and job["metadata"]["creationTimestamp"] >= since for job in jobs):
        fix = f"find the cause with `{kubectl} logs -l {NAME_LABEL}={name}`, and then run {run_now}."
        return make_error(PATH, f"{state} The latest run failed.", fix=fix)
    if age > overdue_after:
        fix = f"find the cause with `{kubectl} describe cronjob {name}`, and then run {run_now}."
        return make_error(PATH, f"{state} The next one is overdue.", fix=fix)
    return state


def _is_failed_run(job: Json, cron_job: str) -> bool:
    return job["metadata"].get("labels", {}).get(NAME_LABEL) == cron_job and is_true(job, "Failed")


def check_databases(plan: Plan, account: Account) -> Iterator[Finding]:
    names = {database.declared.name for service in plan.services.values() for database in service.databases}
    cluster = account.find_eks_cluster(plan.cluster.name) if names else None
    if cluster is None:
        return
    for database in account.list_all("rds", "describe_db_instances", key="DBInstances"):
        is_in_vpc = database.get("DBSubnetGroup", {}).get("VpcId") == cluster["resourcesVpcConfig"]["vpcId"]
        if not is_in_vpc or database.get("DBName") not in names:
            continue
        identifier, restorable_to = database["DBInstanceIdentifier"], database.get("LatestRestorableTime")
        fix = f"read `aws rds describe-events --source-type db-instance --source-identifier {identifier}`."
        if restorable_to is None:
            yield make_warning(PATH, f"RDS has no backup of the database {identifier}.", fix=fix)
            continue
        age = datetime.now(UTC) - restorable_to
        state = f"RDS can restore the database {identifier} to {format_duration(age)} ago."
        yield state if age < _OLDEST_RESTORE_POINT else make_warning(PATH, state, fix=fix)
