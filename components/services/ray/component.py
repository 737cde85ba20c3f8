"""Lets the teams' members submit RayJobs, once the policies that check those are in place."""

from ...host import Host, ServiceOutputs
from ...k8s.objects import KubernetesComponent, Object
from ...manifests import builders
from ...manifests.admission import Policy
from ...manifests.builders import READ, rule
from ...plan.service import ServicePlan
from . import fit_policy, queue_policy


def build(_plan: ServicePlan, host: Host) -> ServiceOutputs:
    ray = Ray("ray", host)
    return ServiceOutputs(component=ray, ready=ray.ready)


class Ray(KubernetesComponent):
    """The admission policies for RayJobs, and the members' rights. The core installs the operator, before Kueue."""

    TYPE = "ml-platform:k8s:Ray"

    def __init__(self, name: str, host: Host) -> None:
        super().__init__(name, host.infrastructure.in_cluster())
        (kind,) = (kind for kind in host.plan.job_kinds if kind.kind == "RayJob")
        policies = [self._enforce(policy) for policy in queue_policy.build_policies(kind)]
        # Members cannot write a RayCluster or a RayService, whose pods the operator would start without Kueue.
        rules = [
            rule(kind.api_group, [kind.resource], [*READ, "create", "update", "patch", "delete", "deletecollection"]),
            rule(kind.api_group, ["rayclusters"], READ),
        ]
        role = self.add(builders.role("ml-platform-ray-member", rules))
        self.ready = []
        for team in host.plan.teams.values():
            fit = self._enforce(fit_policy.build_policy(team, kind))
            binding = builders.binding(role.manifest, builders.group(team.members_group), team.namespace)
            self.ready.append(self.add(binding, role, fit, *policies, *host.job_needs[team.namespace]))
        self.register_outputs({})

    def _enforce(self, policy: Policy) -> Object:
        return self.add(policy.binding, self.add(policy.manifest))
