"""The cluster that the stack deploys into, its own or an existing one, and what the stack makes for pods in AWS."""

import shlex
from collections.abc import Callable, Sequence

import pulumi
import pulumi_kubernetes as kubernetes

from .aws.base import Base
from .aws.bucket import Bucket, BucketArgs, FolderAccess
from .aws.database import Database, DatabaseArgs
from .aws.existing_group import ExistingGroup, look_up
from .aws.role import PodIdentity, Role, RoleArgs
from .component import Component
from .config.places import Place, PlaceKind
from .config.values import Json
from .plan.declarations import DatabaseFacts
from .plan.safety.kept import Kept
from .plan.stack import Plan


class Infrastructure:
    """Not a component itself: its resources are children of `parent`, as their URNs in users' state say."""

    base: Base | None
    """None in an existing cluster."""
    cluster_name: pulumi.Input[str]
    kubeconfig: pulumi.Input[str]
    """Empty in an existing cluster."""
    kubeconfig_command: str
    asg_tags: Sequence[pulumi.Resource]
    provider: kubernetes.Provider

    def __init__(self, plan: Plan, kept: Kept, parent: Component, check_cluster: Callable[[str], None] | None) -> None:
        """`check_cluster` gets the kubeconfig of the stack's own cluster, before anything in the cluster changes."""
        self._plan, self._kept, self._parent = plan, kept, parent
        if existing := plan.stack.existing_cluster:
            groups = [ExistingGroup(args.plan.name, args, parent.child()) for args in look_up(plan.existing_asgs)]
            self.base = None
            self.cluster_name = plan.cluster.name
            # An empty kubeconfig means kubectl's own rules. The SDK would put this machine's KUBECONFIG in the state.
            self.kubeconfig = ""
            self.kubeconfig_command = f"kubectl config use-context {shlex.quote(existing.context)}"
            self.asg_tags = [tag for group in groups for tag in group.tags]
            self.provider = self._connect(identifier="existing", context=existing.context, after=[])
        else:
            self.base = Base(plan, kept, parent)
            cluster = self.base.cluster
            self.cluster_name = cluster.name
            self.kubeconfig = cluster.kubeconfig
            if check_cluster:
                self.kubeconfig = _once_checked(cluster.kubeconfig, cluster.admin_access, check_cluster)
            self.kubeconfig_command = plan.cluster.kubeconfig_command
            self.asg_tags = self.base.asg_tags
            self.provider = self._connect(identifier=cluster.endpoint, context=None, after=cluster.admin_access)

    def in_cluster(self, *after: pulumi.Resource | None) -> pulumi.ResourceOptions:
        """The options for a component whose resources are in the cluster."""
        cluster_needs = self.base.ready if self.base else []
        return self._parent.child(*cluster_needs, *after, providers=[self.provider])

    def make_bucket(self, name: str, *, shared_folder: FolderAccess | None = None) -> Bucket:
        stack = self._plan.stack
        args = BucketArgs(
            cluster_name=self._plan.cluster.name,
            protect=self._kept.is_protected(Place(PlaceKind.BUCKET, name), stack),
            kms_key_arn=stack.kms_key_arn,
            shared_folder=shared_folder,
        )
        return Bucket(name, args, self._parent.child())

    def make_role(
        self,
        name: str,
        statements: Sequence[Json],
        *,
        namespace: str,
        accounts: Sequence[str],
        user_policies: Sequence[str] = (),
    ) -> Role:
        """An IAM role for the pods that run as one of the service accounts."""
        existing = self._plan.stack.existing_cluster
        pods = PodIdentity(
            cluster_name=self.cluster_name,
            namespace=namespace,
            service_accounts=accounts,
            oidc_provider_arn=existing.oidc_provider_arn if existing else None,
        )
        return Role(name, RoleArgs(statements=statements, user_policies=user_policies, pods=pods), self._parent.child())

    def make_database(self, facts: DatabaseFacts) -> Database:
        # The plan refuses a database in an existing cluster, and none is kept across a move to one.
        assert self.base is not None
        stack = self._plan.stack
        args = DatabaseArgs(
            facts=facts,
            vpc_id=self.base.network.vpc_id,
            subnet_ids=list(self.base.network.private_subnets.values()),
            node_security_group_id=self.base.cluster.security_group_id,
            protect=self._kept.is_protected(facts.declared.place, stack),
            backup_days=stack.backups.keep_days if stack.backups.enabled else None,
        )
        database = Database(facts.declared.name, args, self._parent.child())
        self.base.state_check.database(database.instance, facts)
        return database

    def _connect(
        self, *, identifier: pulumi.Input[str], context: str | None, after: Sequence[pulumi.Resource]
    ) -> kubernetes.Provider:
        return kubernetes.Provider(
            "cluster",
            kubeconfig=self.kubeconfig,
            context=context,
            # Without an identifier, a rotated CA or a renamed context would replace everything in the cluster.
            cluster_identifier=identifier,
            # Replacing a ConfigMap or a Secret under its fixed name would take its Deployments down with it.
            enable_config_map_mutable=True,
            enable_secret_mutable=True,
            upsert_existing_objects=False,
            opts=self._parent.child(*after),
        )


def _once_checked(
    kubeconfig: pulumi.Output[str], access: Sequence[pulumi.Resource], check: Callable[[str], None]
) -> pulumi.Output[str]:
    """The same kubeconfig, which resolves only after `access` is in place and `check` has passed."""

    def run_check(values: Sequence[str]) -> str:
        check(values[0])
        return values[0]

    return pulumi.Output.all(kubeconfig, *(resource.urn for resource in access)).apply(run_check)
