"""Plans ClearML: its stores, its four programs, its queues and their agents."""

from dataclasses import dataclass

from ...config.values import Json
from ...plan.context import Context
from ...plan.scheduling.logins import check_identity
from ...plan.service import ServicePlan
from ...plan.workloads import Workload
from . import gate, keys, server_pods
from .agents import plan_agent
from .config import ClearmlConfig
from .multi_node import check_nodes
from .queues import pipelines_identity, plan_queues
from .servers import API, ASYNC_DELETE, FILES, WEB
from .sites import Sites, plan_sites
from .stores import StorePlan, plan_stores
from .task_config import check_config_file_mounts


@dataclass(frozen=True, kw_only=True)
class ClearmlPlan(ServicePlan):
    """ClearML's servers, stores and agents."""

    sites: Sites
    stores: list[StorePlan]
    api: Workload
    files: Workload
    web: Workload
    async_delete: Workload
    agents: dict[str, Workload]
    """By the name of the queue."""
    accounts: list[str]
    """The ordinary accounts that log in with a generated key."""
    gate_accounts: dict[str, Json]
    gate_rules: Json | None
    kubernetes_version: str
    prebuilt_agent_image: str | None


def plan_clearml(config: ClearmlConfig, context: Context) -> ClearmlPlan:
    _check_images(config, context)
    sites = plan_sites(context)
    pipelines = pipelines_identity(config, context)
    check_identity(pipelines, context.stack, context.problems)
    queues = plan_queues(config, pipelines, sites, context)
    check_config_file_mounts(queues, context)
    check_nodes(queues, context.problems)
    agents = {queue.name: plan_agent(queue, config.agents, sites, context) for queue in queues}

    identities = [*context.team_identities.values(), pipelines]
    accounts = [keys.OPERATOR_ACCOUNT, keys.AGENTS_ACCOUNT, *(keys.account_of(identity) for identity in identities)]
    stores = plan_stores(config, context)
    backend = server_pods.backend_variables(stores, accounts, sites)
    # Migrations run at start and cannot be undone, so two versions must never run together.
    api = context.workload(API, server_pods.api_pod(backend, stores, sites, context), recreate_on_update=True)
    async_delete = context.workload(
        ASYNC_DELETE, server_pods.async_delete_pod(backend, stores, context), recreate_on_update=True
    )
    files = context.workload(FILES, server_pods.files_pod(stores, sites, context), volume_size=config.files.size)
    web = context.workload(WEB, server_pods.web_pod(context))

    store_workloads = [store.workload for store in stores.values() if store.workload]
    store_secrets = [store.server.name for store in stores.values() if store.workload or store.user_secret]
    runs_pipelines = any(queue.team is None for queue in queues)
    return ClearmlPlan(
        workloads=[*store_workloads, api, files, web, async_delete, *agents.values()],
        secrets=[keys.KEYS_SECRET, keys.LOGINS_SECRET, gate.NAME, *store_secrets],
        job_secrets=[keys.KEYS_SECRET],
        queues=queues,
        job_namespaces={"services": pipelines} if runs_pipelines else {},
        sites=sites,
        stores=list(stores.values()),
        api=api,
        files=files,
        web=web,
        async_delete=async_delete,
        agents=agents,
        accounts=accounts,
        gate_accounts=gate.plan_accounts(identities, context),
        gate_rules=gate.plan_rules(queues, context),
        kubernetes_version=context.cluster.version,
        prebuilt_agent_image=context.stack.images.get("agent") if config.agents.prebuilt else None,
    )


def _check_images(config: ClearmlConfig, context: Context) -> None:
    images, system = context.stack.images, context.pods.system
    if config.agents.prebuilt and "agent" not in images:
        context.problems.error(
            ("clearml", "agents", "prebuilt"),
            "With `prebuilt`, nothing installs ClearML's agent, and the default image holds only Python.",
            fix="set images.agent to an image that has the agent.",
            value=True,
            follows_from=("images",),
        )
    if system and system.instances[0].architecture == "arm64" and "clearml" not in images:
        context.problems.warn(
            (*system.path, "instanceType"),
            "ClearML's server image is not known to run on Arm.",
            fix="use an x86 type for the system group, or set images.clearml.",
        )
