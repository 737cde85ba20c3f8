"""What the core offers a service that is being deployed, and what the service hands back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pulumi
import pulumi_random as random

from .aws.bucket import Bucket
from .aws.database import Database
from .aws.role import Role
from .config.values import Json
from .infrastructure import Infrastructure
from .k8s.server import ServerArgs
from .plan.stack import Plan
from .plan.workloads import Workload


@dataclass(frozen=True, kw_only=True)
class Host:
    plan: Plan
    infrastructure: Infrastructure
    namespace: pulumi.Resource | None
    """The servers' namespace."""
    server_args: ServerArgs
    buckets: Mapping[str, Bucket]
    """Those that the services' plans list, by name."""
    databases: Mapping[str, Database]
    """Those that the services' plans list, by name."""
    secrets: Mapping[str, pulumi.Input[str]]
    """The values under the setting `secrets`."""
    passwords: Mapping[str, random.RandomPassword]
    """Of each user. If a service has a `job_login`, also of the account of each namespace that runs jobs."""
    sign_on_keys: Mapping[str, pulumi.Output[str]]
    """By the name of a site that `signs_on`: the key that signs the site's tokens. Empty without single sign-on."""
    job_needs: Mapping[str, Sequence[pulumi.Resource]]
    """By namespace: what must exist before a job's pod can start there."""
    load_balancer_name: pulumi.Input[str] | None

    def options(self) -> pulumi.ResourceOptions:
        """For a service's component."""
        return self.infrastructure.in_cluster(self.namespace)

    def role(self, workload: Workload, statements: Sequence[Json]) -> Role:
        """An IAM role for the service account that has the workload's name."""
        return self.infrastructure.make_role(
            workload.name, statements, namespace=workload.namespace, accounts=[workload.name]
        )


@dataclass(frozen=True, kw_only=True)
class ServiceOutputs:
    component: pulumi.ComponentResource
    """The backups' jobs are made after this component."""
    ready: Sequence[pulumi.CustomResource]
    """Once these exist, the service answers and each of its claims has a volume."""
    login: Json | None = None
    """The administrator's, for the output `logins`."""
    stack_outputs: Json = field(default_factory=dict)
    user_outputs: Mapping[str, Json] = field(default_factory=dict)
    """By user name: more keys for the output `users`."""
    queue_templates: Mapping[str, Json] = field(default_factory=dict)
    """By the name of the queue: its pod template, if the service has added anything to the plan's."""
