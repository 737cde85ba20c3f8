"""A namespace in which a service runs jobs that belong to no team."""

from dataclasses import dataclass

import pulumi

from ..manifests import builders, network_policies
from ..plan.scheduling import job_pod
from .objects import KubernetesComponent


@dataclass(frozen=True, kw_only=True)
class JobNamespaceArgs:
    namespace: str
    security: str
    """The Pod Security level."""


class JobNamespace(KubernetesComponent):
    """A namespace outside every quota, with the service account that jobs run as."""

    TYPE = "ml-platform:k8s:Services"

    def __init__(self, name: str, args: JobNamespaceArgs, opts: pulumi.ResourceOptions) -> None:
        super().__init__(name, opts)
        namespace = self.add(builders.namespace(args.namespace, args.security))
        account = self.add(builders.service_account(job_pod.SERVICE_ACCOUNT, args.namespace), namespace)
        policy = self.add(network_policies.keep_other_teams_out(args.namespace), namespace)
        self.ready: list[pulumi.Resource] = [namespace, account, policy]
        self.register_outputs({})
