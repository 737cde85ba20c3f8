"""Deploys what `ml-platform submit` and `shell` need in the cluster."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pulumi

from ..config.values import Json
from ..manifests import builders
from ..manifests.names import MEMBERS_GROUP, SYSTEM_NAMESPACE, slug
from ..manifests.published import FORMAT, PUBLISHED_QUEUE_LABEL, TEAMS_CONFIG_MAP
from ..plan.scheduling import shell_policy
from ..plan.scheduling.published_queues import describe_queues, describe_teams
from ..plan.stack import Plan
from .objects import KubernetesComponent


@dataclass(frozen=True, kw_only=True)
class PublishedQueuesArgs:
    plan: Plan
    templates: Mapping[str, Json]
    """By the name of the queue: the pod templates to which a service has added what only a deploy knows."""
    job_needs: Mapping[str, Sequence[pulumi.Resource]]
    """By namespace: what must exist before a job's pod can start there."""


class PublishedQueues(KubernetesComponent):
    """The list of teams, a ConfigMap for each queue in its team's namespace, and the policy that guards shells."""

    TYPE = "ml-platform:k8s:PublishedQueues"

    def __init__(self, name: str, args: PublishedQueuesArgs, opts: pulumi.ResourceOptions) -> None:
        super().__init__(name, opts)
        teams = describe_teams(args.plan).model_dump_json()
        self.add(builders.config_map(TEAMS_CONFIG_MAP, {FORMAT: teams}, SYSTEM_NAMESPACE))
        read_teams = builders.rule("", ["configmaps"], ["get"], names=[TEAMS_CONFIG_MAP])
        self.grant(builders.role(TEAMS_CONFIG_MAP, [read_teams], SYSTEM_NAMESPACE), builders.group(MEMBERS_GROUP))
        policy = shell_policy.build_policy()
        self.add(policy.binding, self.add(policy.manifest))

        for namespace, queues in describe_queues(args.plan).items():
            for queue in queues:
                content = queue.model_dump(mode="json") | {"pod": args.templates.get(queue.name, queue.pod)}
                data = {FORMAT: pulumi.Output.json_dumps(content, sort_keys=True)}
                config_map = builders.config_map(slug(f"ml-platform-queue-{queue.name}"), data, namespace)
                config_map["metadata"]["labels"][PUBLISHED_QUEUE_LABEL] = "true"
                self.add(config_map, *args.job_needs[namespace])
        self.register_outputs({})
