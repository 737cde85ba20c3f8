"""What the core offers a service that is being planned."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic.alias_generators import to_snake

from ..catalog import ebs
from ..config import quantity
from ..config.problems import Path, Problems
from ..config.service import PodConfig
from ..config.stack import StackConfig
from ..config.values import Json
from ..manifests.builders import annotated
from ..manifests.fragment import Fragment
from ..manifests.names import SAFE_TO_EVICT
from .cluster.control_plane import ClusterPlan
from .declarations import Server
from .ingress import IngressPlan, Site
from .nodes.groups import Group
from .people import Person
from .pods import Pods
from .scheduling.job_pod import Variables
from .scheduling.logins import TaskIdentity
from .scheduling.teams import TeamPlan
from .server_memory import warn_of_small_memory_limit
from .workloads import Workload


@dataclass(frozen=True, kw_only=True)
class Context:
    """What the core has planned by the time that it plans the services."""

    stack: StackConfig
    cluster: ClusterPlan
    groups: Mapping[str, Group]
    teams: Mapping[str, TeamPlan]
    people: Mapping[str, Person]
    """By user name."""
    team_identities: Mapping[str, TaskIdentity]
    """By namespace."""
    ingress: IngressPlan | None
    job_variables: Variables
    """What the enabled services give to every job's pod."""
    gpu_agents: Mapping[str, Workload]
    """Each service's `gpu_agent`, placed on the GPU nodes, by the service's key. Empty if no group has GPUs."""
    pods: Pods
    problems: Problems

    def image(self, server: Server) -> str:
        return self.pods.images[server.image]

    def site(self, route_name: str) -> Site:
        """The address of one of the service's own routes."""
        sites = self.ingress.sites if self.ingress else []
        return {site.name: site for site in sites}[route_name]

    def fragments(self, setting: Path) -> list[Fragment]:
        """The `podSpec` of each section on the way to `setting`, widest first."""
        section: object = self.stack
        keys = [str(key) for key in setting]
        fragments = []
        for depth, key in enumerate(keys, start=1):
            section = getattr(section, to_snake(key))
            if isinstance(section, PodConfig):
                fragments.append(self.pods.fragment(section.pod_spec, *keys[:depth]))
        return fragments

    def workload(
        self,
        server: Server,
        pod: Json,
        *,
        volume_size: str | None = None,
        replicas: int = 1,
        recreate_on_update: bool = False,
        account_has_rights: bool = True,
    ) -> Workload:
        """A declared server, with the user's `podSpec` merged into `pod`.

        `account_has_rights` says that the pod needs its own service account, which a `podSpec` then cannot change.
        """
        if server.volume:
            # The autoscaler would otherwise take the server down to free a half-empty node.
            pod = annotated(pod, {SAFE_TO_EVICT: "false"})
        if volume_size and not self.stack.existing_cluster:
            self._check_ebs_size(volume_size, (*server.setting, "size"))
        fragments = self.fragments(server.setting)
        warn_of_small_memory_limit(server.name, pod, [self.pods.stack_level, *fragments], self.problems)
        return Workload(
            name=server.name,
            pod=self.pods.server(pod, server.image, *fragments, account_has_rights=account_has_rights),
            path=fragments[-1].path,
            replicas=replicas,
            # A volume attaches to one node at a time.
            recreate_on_update=recreate_on_update or server.volume is not None,
            server=server,
            volume_size=volume_size,
        )

    def _check_ebs_size(self, size: str, path: Path) -> None:
        if quantity.gibibytes(size) > ebs.MAX_GP3_GIB:
            most = quantity.from_int("storage", ebs.MAX_GP3_GIB * quantity.GI)
            message = f"The server's volume is an EBS volume of type gp3, which holds at most {most}."
            self.problems.error(path, message, fix=f"write {most} or less.", value=size)
