"""The EKS add-ons that come after the nodes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pulumi
from pulumi_aws import eks

from ..component import Component
from ..config.values import Json
from ..plan.nodes.groups import Group
from .cluster import create_addon
from .role import Role, RoleArgs, allow
from .upgrade import Upgrade

_MONITORING_AGENT_VALUES = {
    # The agent's default request of 10m and 30Mi would keep a job that fills a node from fitting. Without the request
    # the agent loses nothing: its priority protects it from eviction, and 10m gets the same least share of a busy CPU.
    "nodeAgent": {"resources": {"requests": {"cpu": "0", "memory": "0"}}},
    # The agent reads the GPUs through this server, which by default tolerates no taint and so runs on no GPU node.
    "dcgmAgent": {"tolerations": [{"operator": "Exists"}]},
}


@dataclass(frozen=True, kw_only=True)
class AddonsArgs:
    cluster_name: pulumi.Input[str]
    partition: str
    system_group: Group
    upgrade: Upgrade | None
    volume_tags: Mapping[str, str]
    """For the volumes that the EBS driver creates."""
    kms_key_arn: str | None
    needs_efs_driver: bool


class Addons(Component):
    """CoreDNS and the CSI drivers for EBS and EFS, placed on the system group, and the node monitoring agent.

    These add-ons must come after the system group: until a node runs them, they stay degraded and block `pulumi up`.
    """

    TYPE = "ml-platform:aws:Addons"

    def __init__(self, name: str, args: AddonsArgs, opts: pulumi.ResourceOptions | None = None) -> None:
        super().__init__(name, opts)
        self._args = args
        placement: Json = {"nodeSelector": args.system_group.selector}
        if args.system_group.tolerations:
            placement["tolerations"] = args.system_group.tolerations
        coredns = create_addon(
            "coredns", cluster_name=args.cluster_name, values=placement, upgrade=args.upgrade, opts=self.child()
        )
        # The tags are given to the driver, not to the StorageClass, because a StorageClass cannot be edited.
        tagging = {"extraVolumeTags": dict(args.volume_tags)} if args.volume_tags else {}
        ebs_driver = self._create_csi_driver(
            name, "ebs", controller_values=placement | tagging, statements=_allow_ebs_to_use_key(args.kms_key_arn)
        )
        monitoring_agent = create_addon(
            "eks-node-monitoring-agent",
            cluster_name=args.cluster_name,
            values=_MONITORING_AGENT_VALUES,
            upgrade=args.upgrade,
            opts=self.child(),
        )
        self.all: list[eks.Addon] = [coredns, ebs_driver, monitoring_agent]
        if args.needs_efs_driver:
            self.all.append(self._create_csi_driver(name, "efs", controller_values=placement, statements=[]))
        self.register_outputs({})

    def _create_csi_driver(
        self, name: str, storage: str, *, controller_values: Json, statements: Sequence[Json]
    ) -> eks.Addon:
        """`storage` is `ebs` or `efs`. The driver's role gets AWS's policy for that driver, and `statements`."""
        args = self._args
        policy_arn = f"arn:{args.partition}:iam::aws:policy/service-role/Amazon{storage.upper()}CSIDriverPolicy"
        role = Role(f"{name}-{storage}", RoleArgs(managed_policies=[policy_arn], statements=statements), self.child())
        return create_addon(
            f"aws-{storage}-csi-driver",
            cluster_name=args.cluster_name,
            values={"controller": controller_values},
            upgrade=args.upgrade,
            pod_identities=[{"role_arn": role.arn, "service_account": f"{storage}-csi-controller-sa"}],
            opts=self.child(*role.ready),
        )


def _allow_ebs_to_use_key(key_arn: str | None) -> list[Json]:
    """AWS's policy for the EBS driver covers only the account's default key."""
    if not key_arn:
        return []
    only_for_aws_resources = {"Bool": {"kms:GrantIsForAWSResource": "true"}}
    return [
        allow(["kms:CreateGrant", "kms:ListGrants", "kms:RevokeGrant"], [key_arn], condition=only_for_aws_resources),
        allow(["kms:Encrypt", "kms:Decrypt", "kms:ReEncrypt*", "kms:GenerateDataKey*", "kms:DescribeKey"], [key_arn]),
    ]
