"""Deploys Kueue, and the Kueue objects that all teams share. `plan.scheduling.kueue` defines Kueue's terms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pulumi

from ..config.values import Json
from ..manifests import builders, pod_security
from ..plan.charts import Release
from ..plan.scheduling import kueue, queue_policy
from ..plan.scheduling.job_kinds import JobKind
from ..plan.scheduling.kueue import Flavor
from .objects import KubernetesComponent, Object


@dataclass(frozen=True, kw_only=True)
class KueueArgs:
    release: Release | None
    """Kueue's Helm release. None if the cluster already has Kueue."""
    job_kinds: Sequence[JobKind]
    operators: Sequence[Release]
    """The operators of those kinds that are not Kubernetes' own."""
    flavors: Mapping[str, Flavor]
    cohort: Json
    priorities: Mapping[str, int]


class Kueue(KubernetesComponent):
    """The job queue: Kueue's controller, a flavor for each worker group, and the policies that make jobs use it."""

    TYPE = "ml-platform:k8s:Kueue"

    ready: list[pulumi.Resource]
    """The resources that must exist before a team's queues."""
    controller: pulumi.Resource | None
    """Kueue's Helm release, if the stack installs it."""
    cohort: Object

    def __init__(self, name: str, args: KueueArgs, opts: pulumi.ResourceOptions | None = None) -> None:
        super().__init__(name, opts)
        # Kueue comes after the operators' CRDs, which it would otherwise find only by polling.
        operators = [self.install(release) for release in args.operators]
        controller = self.controller = self._install_controller(args.release, operators) if args.release else None
        flavors = [self._add_flavor(flavor, controller) for flavor in args.flavors.values()]
        self.cohort = self.add(args.cohort, controller, *flavors)
        self.ready = [*operators, *flavors, self.cohort]
        for priority_name, value in args.priorities.items():
            self.ready.append(self.add(kueue.build_priority_class(priority_name, value), controller))
        for policy in queue_policy.build_policies(args.job_kinds):
            self.ready.append(self.add(policy.binding, self.add(policy.manifest)))
        self.register_outputs({})

    def _install_controller(self, release: Release, operators: Sequence[pulumi.Resource]) -> pulumi.Resource:
        security = pod_security.level([release.workload.pod], strictest="baseline")
        namespace = self.add(builders.namespace(release.workload.namespace, security))
        return self.install(release, namespace, *operators)

    def _add_flavor(self, flavor: Flavor, controller: pulumi.Resource | None) -> pulumi.Resource:
        topology = self.add(flavor.topology, controller) if flavor.topology else None
        return self.add(flavor.manifest, controller, topology)
