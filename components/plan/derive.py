"""Derives the plan from a stack file's settings, one part after another."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..catalog import versions
from ..config.aws_login import AwsLogin
from ..config.problems import Problems
from ..config.stack import StackConfig
from ..config.values import Json
from ..manifests import pod_spec
from ..manifests.requests import pod_requests, total
from . import charts
from .aws_limits import check_stack_limits
from .backups import plan_backups
from .changed_pods import check_changed_pods
from .cluster import existing
from .cluster.access import check_principals
from .cluster.account import check_account, with_tags_and_key
from .cluster.addresses import fit_into_subnets
from .cluster.control_plane import ClusterPlan, plan_cluster
from .context import Context
from .filesystems import check_filesystems
from .images import plan_images
from .ingress import plan_ingress
from .job_logs import plan_log_keeper
from .nodes.efa_plugin import efa_plugin
from .nodes.eks_nodes import EksGroup, plan_eks_group
from .nodes.existing_groups import ExistingAsg, plan_existing_groups
from .nodes.groups import Group, plan_groups
from .nodes.repair import with_node_repair
from .nodes.system_fit import nodes_needed
from .people import plan_people
from .pods import Pods
from .scheduling import capacity_controller, kueue, scaling
from .scheduling.logins import check_identity, check_users, team_identities
from .scheduling.teams import plan_teams
from .secret_references import check_secret_references
from .service import AnyService, ServicePlan, Services
from .shared_hosts import place_on_shared_host
from .stack import Plan
from .team_policies import check_team_policies
from .workloads import Workload


@dataclass(frozen=True, kw_only=True)
class _Nodes:
    """The node groups, their AWS resources and their device plugins."""

    groups: dict[str, Group]
    system: Group | None
    eks_groups: list[EksGroup]
    existing_asgs: list[ExistingAsg]
    device_plugin: Workload | None
    efa_plugin: Workload | None
    gpu_agents: dict[str, Workload]


def derive_plan(
    stack: StackConfig, problems: Problems, *, stack_name: str, settings: Json, login: AwsLogin, declared: Services
) -> Plan:
    """Goes on after an error in `problems`, so that one run finds as many as it can."""
    existing.check(stack, problems)
    cluster = plan_cluster(stack, stack_name, login, problems)
    check_account(stack, cluster, problems)
    check_principals(stack, problems)

    # The device plugins take their share of each node, so they are planned before the groups.
    pods = _plan_pods(stack, cluster, declared, problems)
    nodes = _plan_nodes(stack, cluster, pods, declared.enabled_in(stack))
    pods = replace(pods, system=nodes.system)
    # Only AWS knows how large the subnets of an existing VPC are.
    if not stack.network.vpc_id:
        cluster = fit_into_subnets(cluster, nodes.groups.values(), problems)

    context = _plan_context(stack, cluster, nodes, pods, declared.enabled_in(stack))
    services = _plan_services(declared, context)
    identities = dict(context.team_identities)
    for service in services.values():
        identities |= {identity.namespace: identity for identity in service.job_namespaces.values()}

    ingress = context.ingress
    flavors = kueue.plan_flavors(nodes.groups, dict(context.teams))
    job_kinds = declared.job_kinds_in(stack)
    traefik = None
    if ingress and not ingress.existing_class:
        traefik = charts.traefik_release(stack.charts.traefik, ingress, pods, stack.created_elsewhere)
    service_workloads = [workload for service in services.values() for workload in service.workloads]
    plan = Plan(
        stack=stack,
        stack_name=stack_name,
        settings=settings,
        cluster=cluster,
        groups=nodes.groups,
        eks_groups=with_node_repair(nodes.eks_groups, service_workloads),
        existing_asgs=nodes.existing_asgs,
        teams=dict(context.teams),
        people=context.people,
        identities=identities,
        flavors=flavors,
        autoscaler=scaling.autoscaler(stack, cluster, pods, nodes.existing_asgs) if stack.brings_autoscaler else None,
        capacity_controller=capacity_controller.plan_controller(pods, nodes.groups),
        log_keeper=plan_log_keeper(pods, cluster) if stack.pods_reach_aws else None,
        device_plugin=nodes.device_plugin,
        efa_plugin=nodes.efa_plugin,
        job_kinds=job_kinds,
        kueue=None if stack.has("kueue") else charts.kueue_release(stack.charts.kueue, pods, job_kinds),
        ingress=ingress,
        traefik=traefik,
        sign_on_workloads=_plan_sign_on(declared, context),
        declared=declared,
        services=services,
        backups=plan_backups(stack, cluster, service_workloads, pods),
        job_variables=context.job_variables,
        pods=pods,
        context=context,
        idle_system_nodes=0,
        problems=problems,
    )
    check_secret_references(plan)
    check_changed_pods(plan)
    check_stack_limits(plan)
    if nodes.system is None:
        return plan
    idle_system_nodes = nodes_needed(
        plan.system_workloads, nodes.system, list(nodes.groups.values()), problems, plan.queues, settings
    )
    plan = replace(plan, idle_system_nodes=idle_system_nodes)
    if plan.autoscaler and stack.autoscaler.flags:
        # Imported here, so that `check` is not slowed down for a stack that sets no flags.
        from .scheduling.autoscaler_flags import check_autoscaler_flags

        check_autoscaler_flags(plan)
    return plan


def _plan_pods(stack: StackConfig, cluster: ClusterPlan, declared: Services, problems: Problems) -> Pods:
    return Pods(
        images=plan_images(stack, versions.images(cluster.version) | declared.images, problems),
        stack_level=pod_spec.read(stack.pod_spec, ("podSpec",), problems),
        shares_cluster=stack.existing_cluster is not None,
        variables_that_move_data=declared.variables_that_move_data,
        system=None,
        problems=problems,
    )


def _plan_nodes(stack: StackConfig, cluster: ClusterPlan, pods: Pods, enabled: list[AnyService]) -> _Nodes:
    problems = pods.problems
    agents = {
        service.key: service.gpu_agent(service.config_in(stack), pods) for service in enabled if service.gpu_agent
    }
    agent_requests = total(pod_requests(agent.pod["spec"]) for agent in agents.values())
    gpu_daemon = scaling.device_plugin(pods)
    efa_daemon = efa_plugin(stack, pods, problems)
    efa_requests = pod_requests(efa_daemon.pod["spec"]) if efa_daemon else None
    groups = plan_groups(stack, cluster, pod_requests(gpu_daemon.pod["spec"]), problems, efa_requests, agent_requests)
    gpu_groups = [group for group in groups.values() if group.gpus]

    eks_groups, existing_asgs = [], []
    if stack.existing_cluster:
        existing_asgs = plan_existing_groups(stack, groups, problems)
        gpu_daemon = scaling.on_nodes_of(gpu_groups, gpu_daemon)
        agents = {key: scaling.on_nodes_of(gpu_groups, agent) for key, agent in agents.items()}
        if efa_daemon:
            efa_daemon = scaling.on_nodes_of([group for group in groups.values() if group.config.efa], efa_daemon)
    else:
        for group in groups.values():
            eks_groups.append(with_tags_and_key(plan_eks_group(group, cluster, problems), stack, problems))
        gpu_daemon = scaling.off_nodes_of([group for group in gpu_groups if group.has_own_device_plugin], gpu_daemon)
    needs_gpu_daemon = any(not group.has_own_device_plugin for group in gpu_groups)

    return _Nodes(
        groups=groups,
        system=next((group for group in groups.values() if group.system), None),
        eks_groups=eks_groups,
        existing_asgs=existing_asgs,
        device_plugin=gpu_daemon if needs_gpu_daemon and not stack.has("nvidiaDevicePlugin") else None,
        efa_plugin=None if stack.has("efaDevicePlugin") else efa_daemon,
        gpu_agents=agents if gpu_groups else {},
    )


def _plan_context(
    stack: StackConfig, cluster: ClusterPlan, nodes: _Nodes, pods: Pods, enabled: list[AnyService]
) -> Context:
    groups, problems = nodes.groups, pods.problems
    teams = plan_teams(stack, groups, kueue.priorities(stack), problems)
    check_filesystems(stack, teams, problems)
    check_team_policies(stack, cluster, problems)
    for team in teams.values():
        # Read for its errors, which a team with no queue would otherwise not be told of.
        pods.fragment(team.config.pod_spec, "teams", team.name)
    identities = team_identities(stack, teams)
    for identity in identities.values():
        check_identity(identity, stack, problems)

    routes = [route for service in enabled if service.routes for route in service.routes(service.config_in(stack))]
    for service in enabled:
        if service.shared_host_routes:
            routes += place_on_shared_host(
                service.shared_host_routes(service.config_in(stack)), routes, stack, problems
            )
    check_users(stack, problems, has_servers=bool(routes))
    return Context(
        stack=stack,
        cluster=cluster,
        groups=groups,
        teams=teams,
        people=plan_people(stack, teams, problems),
        team_identities=identities,
        ingress=plan_ingress(stack, routes, problems),
        job_variables={name: value for service in enabled for name, value in service.job_variables.items()},
        gpu_agents=nodes.gpu_agents,
        pods=pods,
        problems=problems,
    )


def _plan_services(declared: Services, context: Context) -> Mapping[str, ServicePlan]:
    plans: dict[str, ServicePlan] = {}
    for service in declared.all:
        config = service.config_in(context.stack)
        if not config.enabled:
            _refuse_settings_of(service, context)
            continue
        plan = plans[service.key] = service.plan(config, context)
        _require_declared(service, plan)
        existing.check_storage(context.stack, plan.buckets, plan.databases, context.problems)
    return plans


def _plan_sign_on(declared: Services, context: Context) -> list[Workload]:
    if not (context.stack.sign_on and context.ingress and context.ingress.sign_on):
        return []
    # Imported here, so that `check` is not slowed down for a stack that has no single sign-on.
    from .sign_on import plan_sign_on

    return plan_sign_on(context.stack.sign_on, declared, context)


def _refuse_settings_of(disabled: AnyService, context: Context) -> None:
    for setting in disabled.top_level_settings:
        if getattr(context.stack, setting):
            context.problems.error(
                (setting,),
                f"`{setting}` needs {disabled.title}, and {disabled.title} is off.",
                fix=f"remove `{setting}`, or set {disabled.key}.enabled to true.",
            )


def _require_declared(service: AnyService, plan: ServicePlan) -> None:
    """Data that a service plans without declaring would not be kept, so the service's author is told at once."""
    for workload in plan.workloads:
        server = workload.server
        if server and server not in service.servers:
            raise ValueError(f"The service {service.key} plans the server {server.name}, but omits it from `servers`.")
        if server and server.volume and not (workload.volume_size and server.name in workload.claim_names):
            raise ValueError(f"The server {server.name} has a volume, so its pod needs `mounts` and a `volume_size`.")
    undeclared = [bucket.name for bucket in plan.buckets if bucket not in service.buckets]
    undeclared += [database.declared.name for database in plan.databases if database.declared not in service.databases]
    if undeclared:
        raise ValueError(
            f"The service {service.key} plans {undeclared[0]}, but omits it from `buckets` or `databases`."
        )
