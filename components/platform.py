"""The whole platform as one component. This is the one file that knows the order of the parts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import pulumi
import pulumi_kubernetes as kubernetes

from .aws.account_rules import with_account_rules
from .component import Component
from .config.values import Json
from .host import Host, ServiceOutputs
from .infrastructure import Infrastructure
from .k8s.foundation import Foundation, FoundationArgs
from .k8s.ingress import Ingress, IngressArgs
from .k8s.members import Members
from .k8s.published_queues import PublishedQueues, PublishedQueuesArgs
from .k8s.server import ServerArgs
from .k8s.sign_on import SignOn, SignOnArgs
from .manifests import pod_security
from .parts.data import keep_unused_data, make_backups, make_volumes
from .parts.job_logs import make_keepers_role, make_log_keeper
from .parts.logins import Logins, make_logins
from .parts.scheduling import make_scheduling
from .parts.services import make_service
from .parts.teams import TeamResources, filesystem_ids, make_team
from .plan.changed_pods import needs_nvidia_runtime_class
from .plan.safety.kept import Kept
from .plan.stack import Plan


@dataclass(frozen=True, kw_only=True)
class PlatformArgs:
    plan: Plan
    secrets: Mapping[str, pulumi.Input[str]]
    kept: Kept
    has_servers_namespace: bool
    """Whether that namespace is deployed. If so it stays, since deleting it would delete every claim in it."""
    check_cluster: Callable[[str], None] | None
    """Gets the kubeconfig of the stack's own cluster, and can stop the run before anything in the cluster changes."""


class Platform(Component):
    """Everything that one stack file describes. A program can add resources of its own from these attributes."""

    TYPE = "ml-platform:index:Platform"

    provider: kubernetes.Provider
    """For Kubernetes resources in the stack's cluster."""
    cluster_name: pulumi.Input[str]
    kubeconfig: pulumi.Input[str]
    """Holds no token. Empty in an existing cluster, which is reached through the user's own kubeconfig."""
    vpc_id: pulumi.Input[str] | None
    """None in an existing cluster."""
    load_balancer_name: pulumi.Output[str] | None
    """The DNS name. None in an existing cluster, and if no service has an address."""
    addresses: dict[str, str]
    teams: dict[str, TeamResources]
    """By the name of the team."""
    filesystem_ids: Mapping[str, pulumi.Input[str]]
    """By the name under `filesystems`."""
    backup_bucket_name: pulumi.Output[str] | None
    """None if the backups are off or on NFS."""
    services: dict[str, ServiceOutputs]
    """The enabled services, by their keys in the stack file."""
    ready: list[pulumi.CustomResource]
    """Once these exist, the cluster and every service answer. Name them in `depends_on`."""
    outputs: Json
    """The stack's outputs."""

    def __init__(self, name: str, args: PlatformArgs, opts: pulumi.ResourceOptions | None = None) -> None:
        super().__init__(name, with_account_rules(args.plan.stack, opts))
        plan = args.plan
        infrastructure = Infrastructure(plan, args.kept, self, args.check_cluster)
        foundation = _make_foundation(args, infrastructure)
        keep_unused_data(args.kept, infrastructure)

        scheduling = make_scheduling(plan, infrastructure)
        members = Members("members", infrastructure.in_cluster())
        keepers_role = make_keepers_role(plan.log_keeper, plan, infrastructure) if plan.log_keeper else None
        self.teams = {
            team.name: make_team(
                team,
                plan,
                infrastructure,
                cohort=scheduling.cohort,
                log_keepers_role=keepers_role,
                after=[*scheduling.ready, members.role],
            )
            for team in plan.teams.values()
        }
        if plan.log_keeper and keepers_role:
            make_log_keeper(plan.log_keeper, keepers_role, self.teams.values(), infrastructure)
        logins = make_logins(plan, infrastructure, self, teams=self.teams, secrets=args.secrets)

        self.load_balancer_name = None
        if plan.ingress and infrastructure.base:
            self.load_balancer_name = infrastructure.base.load_balancer(plan.ingress).dns_name
        host = _make_host(args, infrastructure, foundation, logins, self.load_balancer_name)
        self.services = {key: make_service(key, service_plan, host) for key, service_plan in plan.services.items()}
        templates = {name: pod for service in self.services.values() for name, pod in service.queue_templates.items()}
        queues_args = PublishedQueuesArgs(plan=plan, templates=templates, job_needs=logins.job_needs)
        PublishedQueues("published-queues", queues_args, infrastructure.in_cluster())

        self.backup_bucket_name = None
        if plan.backups:
            components = [service.component for service in self.services.values()]
            self.backup_bucket_name = make_backups(
                plan.backups, infrastructure, foundation, partition=plan.cluster.partition, services=components
            )

        self.provider = infrastructure.provider
        self.cluster_name = infrastructure.cluster_name
        self.kubeconfig = infrastructure.kubeconfig
        self.vpc_id = infrastructure.base.network.vpc_id if infrastructure.base else None
        self.addresses = plan.ingress.addresses if plan.ingress else {}
        self.filesystem_ids = filesystem_ids(plan, infrastructure)
        self.ready = [members.role, *(resource for service in self.services.values() for resource in service.ready)]
        self.outputs = self._stack_outputs(plan, infrastructure, logins)
        self.register_outputs({})

    def _stack_outputs(self, plan: Plan, infrastructure: Infrastructure, logins: Logins) -> Json:
        users: Json = {name: {"password": password} for name, password in logins.user_passwords.items()}
        for service in self.services.values():
            for name, user in users.items():
                user |= service.user_outputs.get(name, {})
        admins = {key: service.login for key, service in self.services.items() if service.login}
        outputs: Json = {
            "addresses": self.addresses,
            "clusterName": self.cluster_name,
            "kubeconfigCommand": infrastructure.kubeconfig_command,
            "logins": pulumi.Output.secret(admins),
            "teams": {name: _team_output(team, plan) for name, team in self.teams.items()},
            "users": pulumi.Output.secret(users),
        }
        for service in self.services.values():
            outputs |= service.stack_outputs
        if self.load_balancer_name is not None:
            outputs["loadBalancer"] = self.load_balancer_name
        if self.backup_bucket_name is not None:
            outputs["backupBucket"] = self.backup_bucket_name
        if self.filesystem_ids:
            outputs["filesystems"] = self.filesystem_ids

        access = infrastructure.base.filesystem_access if infrastructure.base else {}
        if policies := {name: points.policy for name, points in access.items() if plan.stack.filesystems[name].id}:
            # Pulumi prints every plain output after each deploy, and these would push any error off the screen.
            outputs["filesystemPolicies"] = pulumi.Output.secret(policies)
        return outputs


def _make_foundation(args: PlatformArgs, infrastructure: Infrastructure) -> Foundation:
    plan = args.plan
    needs_namespace = bool(plan.servers) or args.has_servers_namespace
    foundation_args = FoundationArgs(
        servers_security=pod_security.level(server.pod for server in plan.servers) if needs_namespace else None,
        protect=plan.stack.protect_data,
        existing=plan.stack.existing_cluster,
        kms_key_arn=plan.stack.kms_key_arn,
        nvidia_runtime_class=needs_nvidia_runtime_class(plan),
    )
    return Foundation("foundation", foundation_args, infrastructure.in_cluster())


def _make_host(
    args: PlatformArgs,
    infrastructure: Infrastructure,
    foundation: Foundation,
    logins: Logins,
    load_balancer_name: pulumi.Output[str] | None,
) -> Host:
    """Makes what the services' plans ask of the core: ingress, sign-on, volumes, buckets and databases."""
    plan, controller = args.plan, None
    if plan.ingress and plan.traefik:
        ingress_args = IngressArgs(release=plan.traefik, plan=plan.ingress)
        controller = Ingress("ingress", ingress_args, infrastructure.in_cluster()).controller
    buckets = [bucket for service in plan.services.values() for bucket in service.buckets]
    databases = [database for service in plan.services.values() for database in service.databases]
    server_args = ServerArgs(
        volumes=make_volumes(plan, args.kept, infrastructure, foundation),
        scratch_class=foundation.scratch_class,
        ingress=plan.ingress,
        ingress_controller=controller,
    )
    sign_on_keys = {}
    if plan.sign_on_workloads:
        sign_on_args = SignOnArgs(plan=plan, secrets=args.secrets, servers=server_args)
        sign_on_keys = SignOn("sign-on", sign_on_args, infrastructure.in_cluster(foundation.namespace)).keys
    return Host(
        plan=plan,
        infrastructure=infrastructure,
        namespace=foundation.namespace,
        server_args=server_args,
        buckets={bucket.name: infrastructure.make_bucket(bucket.name) for bucket in buckets},
        databases={facts.declared.name: infrastructure.make_database(facts) for facts in databases},
        secrets=args.secrets,
        passwords=logins.passwords,
        sign_on_keys=sign_on_keys,
        job_needs=logins.job_needs,
        load_balancer_name=load_balancer_name,
    )


def _team_output(team: TeamResources, plan: Plan) -> Json:
    output: Json = {"namespace": team.namespace}
    if plan.stack.existing_cluster:
        output["groups"] = team.kubernetes_groups
    if team.bucket_name is not None:
        output |= {"bucket": team.bucket_name, "role": team.role_arn}
    return output
