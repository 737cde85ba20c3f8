"""What is deployed: Pulumi's state, corrected by what only AWS and the cluster know."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import pulumi
import pulumi_aws as aws

from ..aws.cluster import kubeconfig
from ..config.problems import Problem
from ..config.values import Json
from ..errors import PlatformError
from ..plan.cluster.account import KEY_TAG, VPC_TAG
from ..plan.safety import from_state
from ..plan.safety.facts import ClusterFacts, Facts
from ..plan.safety.from_state import State
from ..plan.safety.volumes import LiveVolume
from ..plan.stack import Plan
from .jobs import refuse_abandoning_jobs
from .login import refuse_a_move
from .volumes import ClusterAccess


@dataclass(frozen=True, kw_only=True)
class Deployed:
    """With no field set, a stack that has not been deployed."""

    facts: Facts = field(default_factory=Facts)
    volumes: Sequence[LiveVolume] = ()
    namespaces: frozenset[str] = frozenset()
    ids: dict[str, str] = field(default_factory=dict)
    """What AWS calls each bucket, filesystem and database, by the place's name."""
    problems: Sequence[Problem] = ()
    is_cluster_unread: bool = False
    """The stack's own cluster did not answer, so `volumes` is empty although the cluster may have some."""


def from_state_alone(state: State) -> Deployed:
    names = [namespace["inputs"]["metadata"]["name"] for namespace in state.all(from_state.NAMESPACE)]
    # The ID of an RDS instance is not the name by which people know the instance.
    ids = {str(place): found.get("outputs", {}).get("identifier") or found["id"] for place, found in state.places()}
    return Deployed(facts=from_state.facts_of_state(state), namespaces=frozenset(names), ids=ids)


def learn(resources: Sequence[Json], plan: Plan) -> Deployed:
    """Raises InvalidStackError if the plan is for another account or region."""
    state = State(resources, plan.declared)
    deployed = from_state_alone(state)
    facts = deployed.facts
    refuse_a_move(facts, plan)
    if facts.cluster and facts.region == plan.cluster.region:
        deployed = replace(deployed, facts=replace(facts, cluster=_as_aws_has_it(facts.cluster)))

    access = _access_to_deployed_cluster(state, plan) if deployed.namespaces else None
    if access is None:
        return deployed
    try:
        cluster = access.volumes()
        problems = refuse_abandoning_jobs(state, plan, access, deployed.namespaces)
    except PlatformError as error:
        return _without_the_cluster(deployed, plan, error)
    uids = {namespace["outputs"].get("metadata", {}).get("uid") for namespace in state.all(from_state.NAMESPACE)}
    if plan.stack.existing_cluster and not uids & cluster.namespace_uids:
        return replace(deployed, problems=[_another_cluster(plan.stack.existing_cluster.context)])
    facts = _with_true_zones(deployed.facts, cluster.volumes)
    return replace(deployed, facts=facts, volumes=cluster.volumes, problems=problems)


def _as_aws_has_it(cluster: ClusterFacts) -> ClusterFacts:
    """After an update fails, the provider records the new values all the same."""
    if cluster.name not in (aws.eks.get_clusters().names or []):
        return cluster
    live = aws.eks.get_cluster(name=cluster.name)
    tags = live.tags or {}
    # The state does not have the zones of a user's subnets.
    zones = cluster.zones or frozenset(aws.ec2.get_subnet(id=subnet).availability_zone for subnet in cluster.subnet_ids)
    return replace(cluster, version=live.version, zones=zones, vpc_id=tags.get(VPC_TAG), kms_key_arn=tags.get(KEY_TAG))


def _access_to_deployed_cluster(state: State, plan: Plan) -> ClusterAccess | None:
    """None if the stack file moves the stack to another cluster. The rules about such a move need no volumes."""
    own = state.first(from_state.CLUSTER)
    if existing := plan.stack.existing_cluster:
        return None if own else ClusterAccess(context=existing.context)
    if own is None or own["inputs"]["name"] != plan.cluster.name:
        return None
    authority = own["outputs"]["certificateAuthority"]["data"]
    return ClusterAccess(kubeconfig=json.dumps(kubeconfig(plan.cluster, own["outputs"]["endpoint"], authority)))


def _without_the_cluster(deployed: Deployed, plan: Plan, error: PlatformError) -> Deployed:
    """A change in AWS, such as a new admin, may restore access to the stack's own cluster, but not to another."""
    existing = plan.stack.existing_cluster
    if existing and not pulumi.runtime.is_dry_run():
        message = f"The cluster's volumes could not be read, so the edit cannot be checked against them. {error}"
        fix = "restore your access to the cluster, and run `pulumi up` again."
        return replace(deployed, problems=[Problem("error", ("existingCluster", "context"), message, fix)])
    pulumi.log.warn(
        "The cluster's volumes could not be read, so each is taken to be in any of its server's zones. "
        f"`pulumi up` changes nothing in the cluster until it has read them. {error}"
    )
    return replace(deployed, is_cluster_unread=existing is None)


def _with_true_zones(facts: Facts, volumes: Sequence[LiveVolume]) -> Facts:
    """A claim that has no volume yet is in no zone."""
    zones = {volume.place.name: volume.zones for volume in volumes}
    corrected = {name: replace(volume, zones=zones.get(name, frozenset())) for name, volume in facts.volumes.items()}
    return replace(facts, volumes=corrected)


def _another_cluster(context: str) -> Problem:
    message = "This context's cluster has none of the stack's namespaces, so the stack's data is in another cluster."
    fix = "name the first cluster's context, or start a new stack. If that cluster is gone, run `pulumi refresh` first."
    return Problem("error", ("existingCluster", "context"), message, fix, context)
