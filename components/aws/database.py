"""PostgreSQL on RDS, reachable from the cluster's nodes alone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import pulumi
from pulumi_aws import ec2, rds, vpc

from ..catalog.versions import POSTGRES_MAJOR
from ..component import Component
from ..config import quantity, services
from ..plan.stores import POSTGRES, POSTGRES_USER

_MOST_BACKUP_DAYS = 35


@dataclass(frozen=True)
class DatabaseArgs:
    config: services.Database
    vpc_id: pulumi.Input[str]
    subnet_ids: Sequence[pulumi.Input[str]]
    node_security_group_id: pulumi.Input[str]
    protect: bool
    backup_days: int | None = None
    """Set if the stack has backups."""


class Database(Component):
    def __init__(self, name: str, args: DatabaseArgs, opts: pulumi.ResourceOptions | None = None) -> None:
        super().__init__("aws", name, opts)
        group = ec2.SecurityGroup(name, vpc_id=args.vpc_id, description="MLflow database", opts=self.child())
        self.reachable = vpc.SecurityGroupIngressRule(
            name,
            security_group_id=group.id,
            referenced_security_group_id=args.node_security_group_id,
            ip_protocol="tcp",
            from_port=POSTGRES.port,
            to_port=POSTGRES.port,
            opts=self.child(),
        )
        subnets = rds.SubnetGroup(name, subnet_ids=args.subnet_ids, opts=self.child())
        self.admin_password = self.password(name, protect=args.protect).result
        # `backups` counts too, because `protectData` is always off by the time that the database is deleted.
        keep_last = args.protect or args.backup_days is not None
        instance = self.instance = rds.Instance(
            name,
            identifier_prefix=f"{name}-",
            engine="postgres",
            engine_version=POSTGRES_MAJOR,
            instance_class=args.config.instance_class,
            multi_az=args.config.multi_az,
            allocated_storage=math.ceil(quantity.amount(args.config.size) / quantity.GI),
            # Otherwise an edit waits up to a week, and then restarts the database unannounced.
            apply_immediately=True,
            storage_type="gp3",
            storage_encrypted=True,
            db_name=POSTGRES_USER,
            username=POSTGRES_USER,
            password=self.admin_password,
            db_subnet_group_name=subnets.name,
            vpc_security_group_ids=[group.id],
            backup_retention_period=min(args.backup_days or (14 if args.protect else 1), _MOST_BACKUP_DAYS),
            deletion_protection=args.protect,
            skip_final_snapshot=not keep_last,
            # The group's name is unique, so the snapshot of an earlier database is not in the way.
            final_snapshot_identifier=pulumi.Output.concat(subnets.name, "-final") if keep_last else None,
            opts=self.child(protect=args.protect),
        )
        self.host = instance.address
        self.register_outputs({})
