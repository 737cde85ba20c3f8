"""Deploys a server with all that its declaration asks for: its volume, NetworkPolicy, Service and routes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pulumi

from ..plan.ingress import IngressPlan, Site
from ..plan.workloads import Workload
from . import routes, workloads
from .objects import KubernetesComponent, Object, StorageClass
from .volume import Volume


@dataclass(frozen=True, kw_only=True)
class ServerArgs:
    """What the core has made for the servers."""

    volumes: Mapping[str, Volume]
    """By the name of the server."""
    scratch_class: StorageClass
    ingress: IngressPlan | None
    ingress_controller: pulumi.Resource | None
    """None if the cluster has its own."""


class ServerComponent(KubernetesComponent):
    """The base of a component that runs declared servers."""

    def __init__(self, name: str, args: ServerArgs, opts: pulumi.ResourceOptions) -> None:
        super().__init__(name, opts)
        self._server_args = args
        self.deployments: dict[str, Object] = {}

    def run(
        self,
        workload: Workload,
        *after: pulumi.Resource | None,
        reads: Sequence[Object] = (),
        other_port: int | None = None,
    ) -> Object:
        """Returns the server's Service, or the Deployment of a server that has no port.

        A change to a ConfigMap or Secret in `reads` restarts the server.
        """
        server, args = workload.server, self._server_args
        needs = list(after)
        if volume := args.volumes.get(workload.name):
            needs.append(volume.claim)
        if workload.staging_claim and workload.volume_size:
            needs.append(self.add_claim(workload.staging_claim, workload.volume_size, args.scratch_class))
        if server and server.clients is not None:
            needs.append(self.add(workloads.network_policy(server.name, server, server.clients)))
        deployment = self.deployments[workload.name] = self.deploy(workload, *needs, reads=reads)
        if server is None or server.port is None:
            return deployment

        # After the Deployment, because Pulumi waits until a Service has a ready pod.
        service = self.add(workloads.service(server, other_port), deployment)
        if args.ingress:
            for site in args.ingress.sites:
                if site.server == server:
                    self._add_route(site, args.ingress, service)
        return service

    def _add_route(self, site: Site, ingress: IngressPlan, service: Object) -> None:
        controller = self._server_args.ingress_controller
        middlewares = [self.add(middleware, controller) for middleware in routes.middlewares(site)]
        route = routes.prefix_route(site, ingress) if site.path_prefix else routes.host_route(site, ingress)
        # The middlewares come after the controller already.
        self.add(route, service, *middlewares, None if middlewares else controller)


class DeclaredService(ServerComponent):
    """A service that has no component of its own: each of its workloads is run as it is declared."""

    TYPE = "ml-platform:k8s:DeclaredService"

    def __init__(self, name: str, servers: Sequence[Workload], args: ServerArgs, opts: pulumi.ResourceOptions) -> None:
        super().__init__(name, args, opts)
        self.ready = [self.run(workload) for workload in servers]
        self.register_outputs({})
