"""The plan of a whole stack: everything that follows from one stack file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..config.problems import Problems
from ..config.stack import StackConfig
from ..config.values import Json
from ..manifests import pod_security
from ..manifests.names import SERVERS_NAMESPACE
from .backups import BackupsPlan
from .charts import Release
from .cluster.control_plane import ClusterPlan
from .context import Context
from .ingress import IngressPlan
from .nodes.eks_nodes import EksGroup
from .nodes.existing_groups import ExistingAsg
from .nodes.groups import Group
from .people import Person
from .pods import Pods
from .scheduling.job_kinds import JobKind
from .scheduling.job_pod import Variables
from .scheduling.kueue import Flavor
from .scheduling.logins import TaskIdentity
from .scheduling.queues import QueuePlan
from .scheduling.teams import TeamPlan
from .service import ServicePlan, Services
from .workloads import Workload


@dataclass(frozen=True, kw_only=True)
class Plan:
    """Everything that follows from one stack file."""

    stack: StackConfig
    stack_name: str
    settings: Json
    """As the stack file has them. `stack` is the same settings, validated and with their defaults."""
    cluster: ClusterPlan
    groups: dict[str, Group]
    eks_groups: list[EksGroup]
    """Empty for an existing cluster."""
    existing_asgs: Sequence[ExistingAsg]
    """Empty for a cluster of the stack's own."""
    teams: dict[str, TeamPlan]
    people: Mapping[str, Person]
    """By user name."""
    identities: dict[str, TaskIdentity]
    """For each namespace that runs jobs."""
    flavors: dict[str, Flavor]
    autoscaler: Workload | None
    capacity_controller: Workload
    log_keeper: Workload | None
    """None if the teams have no buckets."""
    device_plugin: Workload | None
    efa_plugin: Workload | None
    job_kinds: Sequence[JobKind]
    kueue: Release | None
    ingress: IngressPlan | None
    traefik: Release | None
    sign_on_workloads: Sequence[Workload]
    """Empty without single sign-on."""
    declared: Services
    """Every service, including those that are switched off."""
    services: Mapping[str, ServicePlan]
    """The enabled services, by key."""
    backups: BackupsPlan | None
    job_variables: Variables
    pods: Pods
    context: Context
    """What the services were planned from."""
    idle_system_nodes: int
    problems: Problems
    """Only warnings, in a plan that `plan_stack` returns."""

    @property
    def system(self) -> Group:
        return next(group for group in self.groups.values() if group.system)

    @property
    def queues(self) -> list[QueuePlan]:
        return [queue for service in self.services.values() for queue in service.queues]

    @property
    def service_workloads(self) -> list[Workload]:
        return [workload for service in self.services.values() for workload in service.workloads]

    @property
    def operators(self) -> list[Release]:
        return [service.operator for service in self.services.values() if service.operator]

    @property
    def releases(self) -> list[Release]:
        """Every Helm release."""
        return [release for release in (self.kueue, self.traefik, *self.operators) if release]

    @property
    def servers(self) -> list[Workload]:
        """Everything that runs in the servers' namespace, the backups' jobs included."""
        return [*self.service_workloads, *self.sign_on_workloads, *(self.backups.workloads if self.backups else [])]

    @property
    def system_workloads(self) -> list[Workload]:
        """Every Deployment that belongs on the system group."""
        charts = [release.workload for release in self.releases]
        controllers = [
            workload for workload in (self.autoscaler, self.capacity_controller, self.log_keeper) if workload
        ]
        return [*controllers, *charts, *self.service_workloads, *self.sign_on_workloads]

    @property
    def daemon_sets(self) -> list[Workload]:
        plugins = [workload for workload in (self.device_plugin, self.efa_plugin) if workload]
        return [*plugins, *(workload for service in self.services.values() for workload in service.daemon_sets)]

    @property
    def namespaces(self) -> frozenset[str]:
        """Those in which servers and jobs can have claims."""
        return frozenset({SERVERS_NAMESPACE, *self.identities})

    def task_security(self, namespace: str) -> str:
        """Tasks install their packages as root, so `baseline` is the most that their namespaces can enforce."""
        return pod_security.level((queue.template for queue in self.queues if queue.namespace == namespace), "baseline")
