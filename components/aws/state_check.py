"""Stops an `up` whose state records an update that AWS never made.

After an update fails, the AWS provider saves the new values all the same, so the next `up` finds nothing to do and
reports success. A program cannot read the state beforehand. So once Pulumi is done with a resource, its outputs are
compared with AWS. A refresh makes the two agree, and the update then runs again.

`refresh: always` in Pulumi.yaml would not do: that file belongs to each project, and an upgrade does not rewrite it.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import pulumi
from pulumi_aws import eks, rds

from ..config.values import Json
from .upgrade import is_not_found

Facts = Mapping[str, tuple[object, object]]
"""By name: the value in Pulumi's state, and the value in AWS."""
Checked = pulumi.Input[pulumi.Resource]
"""The resource, once it has passed. What depends on it waits for the check."""


class StateCheck:
    """Covers what AWS takes long to update and often refuses: the cluster, node groups, add-ons and the database."""

    def __init__(self, *, cluster_exists: bool) -> None:
        # A first `up` has no earlier update, and a preview's outputs are meant to differ from AWS.
        self._enabled = cluster_exists and not pulumi.runtime.is_dry_run()

    def cluster(self, cluster: eks.Cluster) -> Checked:
        outputs = [cluster.name, cluster.version, cluster.vpc_config, cluster.enabled_cluster_log_types]
        return self._after(cluster, outputs, _compare_cluster)

    def node_group(self, group: eks.NodeGroup) -> Checked:
        versions = [group.version, group.release_version, group.launch_template]
        outputs = [group.id, *versions, group.scaling_config, group.labels, group.taints]
        return self._after(group, outputs, _compare_node_group)

    def addon(self, addon: eks.Addon) -> Checked:
        """Only for an upgrade. At other times an add-on's version is its user's to change."""
        return self._after(addon, [addon.id, addon.addon_version], _compare_addon)

    def database(self, database: rds.Instance) -> Checked:
        outputs = [database.identifier, database.instance_class, database.allocated_storage, database.multi_az]
        return self._after(database, outputs, _compare_database)

    def _after(self, resource: pulumi.Resource, outputs: Sequence[object], compare: Callable[..., None]) -> Checked:
        def check(values: Sequence[object]) -> pulumi.Resource:
            try:
                compare(*values)
            except Exception as error:
                if is_not_found(error):
                    raise stale_state(f"{values[0]} is in Pulumi's state, but AWS does not have it.") from None
                raise
            return resource

        return pulumi.Output.all(*outputs).apply(check) if self._enabled else resource


def stale_state(finding: str) -> pulumi.RunError:
    """Pulumi prints a RunError without a traceback."""
    cause = "An earlier deploy failed, or someone made a change by hand."
    return pulumi.RunError(f"{finding} {cause}\nFix: run `pulumi up --refresh`.")


def _compare_cluster(name: str, version: str, network: Json, log_types: Sequence[str] | None) -> None:
    live = eks.get_cluster(name=name)
    facts = {
        "version": (version, live.version),
        "public endpoint": (network.get("endpoint_public_access"), live.vpc_config.endpoint_public_access),
        "allowed CIDRs": (
            sorted(network.get("public_access_cidrs") or []),
            sorted(live.vpc_config.public_access_cidrs or []),
        ),
        "audit log": ("audit" in (log_types or []), "audit" in (live.enabled_cluster_log_types or [])),
    }
    _require_agreement(f"The cluster {name}", facts)


def _compare_node_group(
    resource_id: str, version: str, release: str, template: Json, sizes: Json, labels: Json | None, taints: Any
) -> None:
    cluster_name, name = resource_id.split(":")
    live = eks.get_node_group(cluster_name=cluster_name, node_group_name=name)
    facts = {
        "version": (version, live.version),
        "release": (release or "", live.release_version or ""),
        "launch template version": (template["version"], live.launch_templates[0].version),
        "min": (int(sizes["min_size"]), int(live.scaling_configs[0].min_size)),
        "max": (int(sizes["max_size"]), int(live.scaling_configs[0].max_size)),
        "labels": (dict(labels or {}), dict(live.labels or {})),
        "taints": (_as_text(taints), _as_text(live.taints)),
    }
    _require_agreement(f"The node group {name}", facts)


def _compare_addon(resource_id: str, version: str) -> None:
    cluster_name, name = resource_id.split(":")
    live = eks.get_addon(cluster_name=cluster_name, addon_name=name)
    _require_agreement(f"The add-on {name}", {"version": (version, live.addon_version)})


def _compare_database(identifier: str, instance_class: str, gibibytes: int, multi_az: bool) -> None:
    live = rds.get_instance(db_instance_identifier=identifier)
    facts = {
        "class": (instance_class, live.db_instance_class),
        "size in GiB": (int(gibibytes), int(live.allocated_storage)),
        "Multi-AZ": (bool(multi_az), bool(live.multi_az)),
    }
    _require_agreement(f"The database {identifier}", facts)


def _require_agreement(subject: str, facts: Facts) -> None:
    differences = [
        f"{fact} {in_aws} in AWS, but {in_state} in Pulumi's state"
        for fact, (in_state, in_aws) in facts.items()
        if in_state != in_aws
    ]
    if differences:
        raise stale_state(f"{subject} has {'; '.join(differences)}.")


def _as_text(taints: Sequence[Any] | None) -> list[str]:
    return sorted(f"{taint['key']}={taint.get('value') or ''}:{taint['effect']}" for taint in taints or [])
