"""Deploys a team's namespace and its Kueue queues."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pulumi

from ..config.values import Json
from ..manifests import builders, network_policies
from ..manifests.names import QUEUED_LABEL, TEAM_LABEL, TEAM_NAME, slug
from ..plan.scheduling import fit_policy, job_pod, kueue, priority_policy
from ..plan.scheduling.job_kinds import JobKind
from ..plan.scheduling.kueue import Flavor
from ..plan.scheduling.teams import TeamPlan
from . import capacity_controller, members
from .mounts import Mounts, MountsArgs
from .objects import KubernetesComponent, Object


@dataclass(frozen=True, kw_only=True)
class TeamArgs:
    plan: TeamPlan
    flavors: Mapping[str, Flavor]
    job_kinds: Sequence[JobKind]
    cohort: Object
    security: str
    """The Pod Security level of the team's namespace."""
    account_annotations: Mapping[str, pulumi.Input[str]] | None
    """The annotations that give the jobs' service account the team's IAM role, if it needs any."""
    mounts: MountsArgs
    bucket: pulumi.Input[str] | None
    """The team's S3 bucket, if it has one."""


class Team(KubernetesComponent):
    """Everything that one team needs in Kubernetes to run jobs: a namespace, queues, permissions and shared volumes."""

    TYPE = "ml-platform:k8s:Team"

    ready: list[pulumi.Resource]
    """The resources that must exist before a pod is created in the team's namespace."""

    def __init__(self, name: str, args: TeamArgs, opts: pulumi.ResourceOptions | None = None) -> None:
        super().__init__(name, opts)
        team = args.plan
        cluster_queues = self._add_cluster_queues(team, args.flavors, args.cohort)
        # The namespace depends on the ClusterQueues so that Pulumi deletes it first. A ClusterQueue cannot be deleted
        # while a job uses its quota.
        namespace = self.add(_build_namespace(team, args.security), *cluster_queues)
        account = builders.service_account(job_pod.SERVICE_ACCOUNT, team.namespace, args.account_annotations)
        policy = fit_policy.build_policy(team, args.job_kinds)
        self.ready = [
            namespace,
            self.add(account, namespace),
            self.add(network_policies.keep_other_teams_out(team.namespace), namespace),
            self.add(_build_limit_range(team.namespace), namespace),
            self.add(policy.binding, self.add(policy.manifest)),
            self.add(capacity_controller.build_team_binding(team.namespace), namespace),
        ]
        if team.priority_limit:
            policy = priority_policy.build_policy(team, team.priority_limit, args.job_kinds)
            self.ready.append(self.add(policy.binding, self.add(policy.manifest)))
        if args.bucket is not None:
            config_map = builders.config_map(job_pod.TEAM_CONFIG_MAP, {job_pod.BUCKET_KEY: args.bucket}, team.namespace)
            self.ready.append(self.add(config_map, namespace))
        self.ready += self._add_local_queues(team, namespace)
        if args.mounts.mounts:
            self.ready += Mounts(name, args.mounts, self.child(namespace)).ready
        team_members = builders.group(team.members_group)
        self.add(builders.binding(members.build_member_role(), team_members, team.namespace), namespace)
        self.register_outputs({})

    def _add_cluster_queues(self, team: TeamPlan, flavors: Mapping[str, Flavor], cohort: Object) -> list[Object]:
        """Kueue keeps a ClusterQueue until its last job has ended, and Pulumi would wait for that.

        So Pulumi leaves a queue that the stack no longer has, and the capacity controller deletes it later.
        On `destroy`, Kubernetes deletes the queues with their owner, the Cohort.
        """
        owner = {
            "apiVersion": kueue.API,
            "kind": "Cohort",
            "name": cohort.manifest["metadata"]["name"],
            # In a preview of a cluster that lacks Kueue's CRDs, the provider returns the Cohort as it was written.
            "uid": cohort.metadata.apply(lambda metadata: metadata.get("uid")),
            "blockOwnerDeletion": True,
        }
        queues = []
        for team_queue in team.team_queues:
            manifest = kueue.cluster_queue(team, team_queue, flavors)
            manifest["metadata"]["ownerReferences"] = [owner]
            manifest = builders.annotated(manifest, {"pulumi.com/waitFor": "condition=Active"})
            queues.append(self.add(manifest, retain_on_delete=True))
        return queues

    def _add_local_queues(self, team: TeamPlan, namespace: Object) -> list[Object]:
        return [
            self.add(
                kueue.build_local_queue(name, team, team_queue),
                namespace,
                # Kueue does not allow this field to be edited.
                replace_on_changes=["spec.clusterQueue"],
                delete_before_replace=True,
            )
            for name, team_queue in team.local_queues.items()
        ]


def _build_namespace(team: TeamPlan, security: str) -> Json:
    namespace = builders.namespace(team.namespace, security, labels={TEAM_LABEL: team.label, QUEUED_LABEL: "true"})
    if team.name != team.original_name:
        return builders.annotated(namespace, {TEAM_NAME: slug(team.name)})
    return namespace


def _build_limit_range(namespace: str) -> Json:
    """Gives every container a request.

    A pod with no requests would use no quota, so Kueue would not assign it a flavor that keeps it on a worker group.
    """
    limits = [{"type": "Container", "defaultRequest": job_pod.DEFAULT_REQUESTS, "min": {"cpu": "1m"}}]
    return builders.manifest("v1", "LimitRange", "default-requests", namespace, spec={"limits": limits})
