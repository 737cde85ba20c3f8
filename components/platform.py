"""The whole platform as one component. This is the one file that knows the order of the parts."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pulumi
import pulumi_kubernetes as kubernetes

from .aws.addons import Addons, AddonsArgs
from .aws.autoscaler_rights import autoscaler_rights
from .aws.bucket import Bucket, BucketArgs, read_only
from .aws.cluster import Cluster, ClusterArgs
from .aws.database import Database, DatabaseArgs
from .aws.dns import Certificate, CertificateArgs, Records, RecordsArgs
from .aws.load_balancer import LoadBalancer, LoadBalancerArgs
from .aws.network import Network, NetworkArgs
from .aws.node_group import NodeGroup, NodeGroupArgs, live_sizes
from .aws.role import PodIdentity, Role, RoleArgs
from .component import Component
from .config.values import Json
from .k8s.autoscaler import Autoscaler, AutoscalerArgs
from .k8s.clearml.agents import Agents, AgentsArgs
from .k8s.clearml.server import Clearml, ClearmlArgs, client_configuration
from .k8s.clearml.services import Services
from .k8s.foundation import Foundation, FoundationArgs
from .k8s.ingress import Ingress, IngressArgs
from .k8s.kueue import Kueue, KueueArgs
from .k8s.logins import Passwords, TaskSecrets, TaskSecretsArgs
from .k8s.members import Members
from .k8s.mlflow import ExternalDatabase, Mlflow, MlflowArgs
from .k8s.team import Team, TeamArgs
from .plan import kueue, pod_security, tasks
from .plan.clearml import ClearmlPlan
from .plan.front_door import FrontDoor, Site
from .plan.mlflow import MlflowPlan
from .plan.names import SERVICES_NAMESPACE, slug
from .plan.stack import OPERATOR_ACCOUNT, Plan
from .plan.teams import memberships


@dataclass(frozen=True)
class PlatformArgs:
    plan: Plan
    secrets: Mapping[str, pulumi.Input[str]] = field(default_factory=dict)


class Platform(Component):
    def __init__(self, name: str, args: PlatformArgs, opts: pulumi.ResourceOptions | None = None) -> None:
        super().__init__("index", name, opts)
        plan = self._plan = args.plan
        self._keep_data = plan.stack.protect_data
        self.outputs: Json = {
            "kubeconfigCommand": f"aws eks update-kubeconfig --name {plan.cluster.name} --region {plan.cluster.region}",
            "addresses": plan.door.addresses if plan.door else {},
        }
        self._make_cluster()
        self._make_scheduling()
        self._make_teams()
        self._make_logins(args.secrets)
        logins = {}
        if plan.door and plan.traefik:
            ingress = Ingress("ingress", IngressArgs(plan.traefik, plan.door), self._in_cluster())
            balancer = self._make_load_balancer(plan.door)
            if plan.clearml:
                logins["clearml"] = self._make_clearml(plan.clearml, plan.door, ingress, args.secrets).login
            if plan.mlflow and plan.door.mlflow:
                logins["mlflow"] = self._make_mlflow(plan.mlflow, plan.door, plan.door.mlflow, ingress, balancer).login
        self.outputs["logins"] = pulumi.Output.secret(logins)
        self.register_outputs({})

    def _in_cluster(self, *after: pulumi.Resource | None) -> pulumi.ResourceOptions:
        """Everything in the cluster comes after DNS and the EBS driver, and so is gone before they are."""
        return self.child(self._addons.dns, self._addons.ebs_driver, *after, providers=[self.provider])

    def _make_cluster(self) -> None:
        plan = self._plan
        network = self._network = Network(
            "network", NetworkArgs(plan.cluster, plan.stack.network.nat_per_zone), self.child()
        )
        subnets = list(network.private_subnets.values())
        cluster_args = ClusterArgs(
            plan.cluster,
            subnets,
            plan.stack.cluster.admins,
            memberships(plan.teams),
            self._keep_data,
            plan.stack.cluster.readers,
        )
        cluster = self._cluster = Cluster("cluster", cluster_args, self.child())
        self.outputs["clusterName"] = cluster.name
        sizes = live_sizes(plan.cluster.name)
        self._groups = {
            group.name: NodeGroup(
                group.name,
                NodeGroupArgs(group, cluster.name, cluster.node_role_arn, network.private_subnets, sizes),
                self.child(*cluster.ready_for_nodes, *network.egress),
            )
            for group in plan.eks_groups
        }
        self._system = self._groups[slug(plan.system.name)]
        addons_args = AddonsArgs(cluster.name, plan.cluster.partition, plan.system)
        self._addons = Addons("addons", addons_args, self.child(*self._system.node_groups))
        self.provider = kubernetes.Provider(
            "cluster",
            kubeconfig=cluster.kubeconfig,
            # Without it, a change to the kubeconfig, such as a rotated CA, replaces everything in the cluster.
            cluster_identifier=cluster.endpoint,
            # Replacing one under its fixed name would take its Deployments down with it.
            enable_config_map_mutable=True,
            enable_secret_mutable=True,
            upsert_existing_objects=False,
            opts=self.child(*cluster.admin_access),
        )
        security = pod_security.level(server.pod for server in plan.servers) if plan.servers else None
        self._foundation = Foundation("foundation", FoundationArgs(security, self._keep_data), self._in_cluster())

    def _pod_role(self, name: str, statements: list[Json], namespace: str, *accounts: str) -> Role:
        identity = PodIdentity(self._cluster.name, namespace, accounts)
        return Role(name, RoleArgs(statements=statements, pods=identity), self.child())

    def _make_scheduling(self) -> None:
        plan, workload = self._plan, self._plan.autoscaler
        role = self._pod_role("autoscaler", autoscaler_rights(plan.cluster), workload.namespace, workload.name)
        needs = [*role.ready, *(tag for group in self._groups.values() for tag in group.tags)]
        autoscaler_args = AutoscalerArgs(workload, plan.release_bookings, plan.device_plugin, plan.eks_groups, needs)
        autoscaler = Autoscaler("autoscaler", autoscaler_args, self._in_cluster())
        cohort = kueue.cohort(plan.groups, plan.teams, plan.flavors)
        kueue_args = KueueArgs(plan.kueue, plan.flavors, cohort, kueue.priorities(plan.stack))
        self._kueue = Kueue("kueue", kueue_args, self._in_cluster(autoscaler.crd))

    def _make_teams(self) -> None:
        plan = self._plan
        members = Members("members", self._in_cluster())
        self._namespaces: dict[str, list[pulumi.Resource]] = {}
        self.outputs["teams"] = {}
        for team in plan.teams.values():
            name = f"team-{slug(team.name)}"
            bucket = Bucket(name, BucketArgs(plan.cluster.name, self._keep_data), self.child())
            datasets = [
                right for dataset in team.config.datasets for right in read_only(dataset, plan.cluster.partition)
            ]
            # `default` too, so that a Job written by hand needs no service account.
            role = self._pod_role(name, bucket.read_write + datasets, team.namespace, tasks.SERVICE_ACCOUNT, "default")
            team_args = TeamArgs(team, plan.flavors, plan.task_security(team.namespace))
            made = Team(name, team_args, self._in_cluster(*self._kueue.ready, members.role))
            self._namespaces[team.namespace] = made.ready + role.ready
            self.outputs["teams"][team.name] = {"namespace": team.namespace, "bucket": bucket.name, "role": role.arn}

    def _make_logins(self, secrets: Mapping[str, pulumi.Input[str]]) -> None:
        plan = self._plan
        people = sorted(plan.stack.users) if plan.door else []
        accounts = [identity.account for identity in plan.identities.values()] if plan.mlflow else []
        self._passwords = Passwords("logins", [*people, *accounts], self.child()).of
        if SERVICES_NAMESPACE in plan.identities:
            services = Services("services", plan.task_security(SERVICES_NAMESPACE), self._in_cluster())
            self._namespaces[SERVICES_NAMESPACE] = services.ready
        for namespace, identity in plan.identities.items():
            password = self._passwords[identity.account].result if plan.mlflow else None
            args, ready = TaskSecretsArgs(identity, password, secrets), self._namespaces[namespace]
            ready += TaskSecrets(identity.account, args, self._in_cluster(*ready)).ready
        users: Json = {name: {"password": self._passwords[name].result} for name in people}
        if plan.door and plan.clearml:
            for name, user in users.items():
                user["clearmlConf"] = client_configuration(plan.door, name, user["password"])
        self.outputs["users"] = pulumi.Output.secret(users)

    def _make_load_balancer(self, door: FrontDoor) -> LoadBalancer:
        config, network = self._plan.stack.ingress, self._network
        hosts = sorted({site.host for site in door.sites})
        certificate: pulumi.Input[str] | None = config.certificate_arn
        if door.tls == "load-balancer" and config.hosted_zone_id and not certificate:
            certificate = Certificate("certificate", CertificateArgs(config.hosted_zone_id, hosts), self.child()).arn
        allowed: dict[str, pulumi.Input[str]] = {cidr: cidr for cidr in door.allowed_cidrs}
        if config.internet_facing and config.allowed_cidrs:
            # Tasks upload to the public files address, and arrive from the NAT gateways.
            allowed |= {f"nat-{zone}": pulumi.Output.concat(ip, "/32") for zone, ip in network.nat_addresses.items()}
        balancer_args = LoadBalancerArgs(
            vpc_id=network.vpc_id,
            subnet_ids=list((network.public_subnets if config.internet_facing else network.private_subnets).values()),
            internal=not config.internet_facing,
            allowed_cidrs=allowed,
            tls=door.tls,
            certificate_arn=certificate,
            node_security_group_id=self._cluster.security_group_id,
            asg_names=self._system.asg_names,
        )
        gateway = network.internet_gateway if config.internet_facing else None
        balancer = LoadBalancer("front-door", balancer_args, self.child(gateway))
        if config.hosted_zone_id:
            Records(
                "hosts", RecordsArgs(config.hosted_zone_id, hosts, balancer.dns_name, balancer.zone_id), self.child()
            )
        self.outputs["loadBalancer"] = balancer.dns_name
        return balancer

    def _make_clearml(
        self, clearml: ClearmlPlan, door: FrontDoor, ingress: Ingress, secrets: Mapping[str, pulumi.Input[str]]
    ) -> Clearml:
        plan, opts = self._plan, self._in_cluster(self._foundation.namespace)
        args = ClearmlArgs(
            plan=clearml,
            door=door,
            secrets=secrets,
            users=plan.stack.users,
            passwords=self._passwords,
            storage_class=self._foundation.storage_class,
            ingress_controller=ingress.controller,
            protect=self._keep_data,
        )
        server = Clearml("clearml", args, opts)
        if plan.queues:
            Agents(
                "agents", AgentsArgs(plan.queues, plan.agents, door, server, self._namespaces, plan.identities), opts
            )
        self.outputs["clearmlConf"] = client_configuration(door, **server.keys(OPERATOR_ACCOUNT))
        return server

    def _make_mlflow(
        self, mlflow: MlflowPlan, door: FrontDoor, site: Site, ingress: Ingress, balancer: LoadBalancer
    ) -> Mlflow:
        network, server = self._network, mlflow.server
        bucket, database = None, None
        needs: list[pulumi.Resource] = []
        if mlflow.config.storage.type == "s3":
            bucket = Bucket("mlflow", BucketArgs(self._plan.cluster.name, self._keep_data), self.child())
            needs += self._pod_role("mlflow", bucket.read_write, server.namespace, server.name).ready
        if mlflow.postgres is None:
            subnets, nodes = list(network.private_subnets.values()), self._cluster.security_group_id
            database_args = DatabaseArgs(mlflow.config.database, network.vpc_id, subnets, nodes, self._keep_data)
            rds = Database("mlflow", database_args, self.child())
            database = ExternalDatabase(rds.host, rds.admin_password)
            needs.append(rds.reachable)
        args = MlflowArgs(
            plan=mlflow,
            site=site,
            entry_point=door.entry_point,
            other_hosts=[balancer.dns_name] if door.tunnel_port else [],
            passwords={account: password.result for account, password in self._passwords.items()},
            bucket=bucket.name if bucket else None,
            database=database,
            needs=needs,
            storage_class=self._foundation.storage_class,
            ingress_controller=ingress.controller,
            protect=self._keep_data,
        )
        return Mlflow("mlflow", args, self._in_cluster(self._foundation.namespace))
