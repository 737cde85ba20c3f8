"""ClearML's queues: those of the setting `queues`, and the queue `services` for pipeline controllers."""

import re
from functools import partial

from ...config.problems import Path, Problems
from ...config.values import Json
from ...manifests.names import SERVICES_NAMESPACE, refuse_collisions
from ...manifests.pods import secret_key
from ...plan.context import Context
from ...plan.scheduling import job_pod
from ...plan.scheduling.default_queues import has_default_queues, wanted_queues, warn_about_teams_without_queues
from ...plan.scheduling.logins import TaskIdentity
from ...plan.scheduling.queues import QueuePlan, QueuePlanner
from .config import ClearmlConfig
from .git import git_variables
from .keys import KEYS_SECRET
from .servers import API
from .sites import Sites

SERVICES_QUEUE = "services"
_SERVICES_REQUESTS = {"cpu": "250m", "memory": "512Mi"}


def pipelines_identity(config: ClearmlConfig, context: Context) -> TaskIdentity:
    """A pipeline's controller runs outside every quota, so that it never holds the quota that its own steps need."""
    return TaskIdentity(
        account="pipelines",
        namespace=SERVICES_NAMESPACE,
        credentials=config.services_queue,
        path=("clearml", "servicesQueue"),
        has_bucket=False,
        # Every team's controllers share the account, so with several teams it must have no team's rights.
        teams=tuple(context.teams) if len(context.teams) == 1 else (),
        # A member of any team can copy the account's keys, so they are replaced with any team's.
        keys_version=1 + sum(identity.keys_version - 1 for identity in context.team_identities.values()),
    )


def plan_queues(config: ClearmlConfig, pipelines: TaskIdentity, sites: Sites, context: Context) -> list[QueuePlan]:
    planner = QueuePlanner(context, variables_for=partial(_task_variables, sites=sites, context=context))
    planned = []
    wanted = wanted_queues(context)
    for queue in wanted:
        _check_name(queue.name, queue.path, context.problems)
        planned.append(planner.plan_team_queue(queue))
    warn_about_teams_without_queues(wanted, context)

    # `queues: {}` means no agents at all, and a queue of the user's may take the name `services`.
    written = context.stack.queues or {}
    if (written or has_default_queues(context.stack)) and SERVICES_QUEUE not in written:
        planned.append(
            planner.plan_queue_outside_quotas(
                SERVICES_QUEUE,
                pipelines.path,
                config.services_queue,
                pipelines,
                _SERVICES_REQUESTS,
                node_group=config.services_queue.node_group,
            )
        )
    queues = [queue for queue in planned if queue]
    refuse_collisions("agent", ((queue.agent, queue.path) for queue in queues), context.problems)
    return queues


def connection_variables(sites: Sites, *, access_key: str, secret: str) -> dict[str, str | Json]:
    """How ClearML's SDK and agent log in. `access_key` and `secret` are keys of the Secret in the pod's namespace."""
    return {
        "CLEARML_API_HOST": API.url,
        "CLEARML_WEB_HOST": sites.app.origin,
        # Stored in every artifact's URL, so it must be the address that people use.
        "CLEARML_FILES_HOST": sites.files.origin,
        "CLEARML_API_ACCESS_KEY": secret_key(KEYS_SECRET, access_key),
        "CLEARML_API_SECRET_KEY": secret_key(KEYS_SECRET, secret),
    }


def _task_variables(identity: TaskIdentity, *, sites: Sites, context: Context) -> dict[str, str | Json]:
    variables = {
        **connection_variables(sites, access_key="key", secret="secret"),
        # The agent's bootstrap installs into the image's own Python, and its workaround for PEP 668 is broken.
        "PIP_BREAK_SYSTEM_PACKAGES": "1",
        **job_pod.bucket_variables(identity),
        **context.job_variables,
    }
    if git := identity.credentials.git:
        variables |= git_variables(git)
    return variables


def _check_name(name: str, path: Path, problems: Problems) -> None:
    if len(name) < 3:
        problems.error(path, "ClearML needs a queue name of 3 characters or more.", fix="rename the queue.")
    elif name == "k8s_scheduler":
        problems.error(path, "ClearML's agent uses the queue name k8s_scheduler itself.", fix="rename the queue.")
    elif re.fullmatch("[-a-f0-9]{30,}", name):
        problems.error(path, "ClearML's agent would take this queue name for a queue's ID.", fix="rename the queue.")
