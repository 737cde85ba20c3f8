"""S3 buckets, and the IAM policy statements that give access to them."""

from collections.abc import Sequence
from dataclasses import dataclass

import pulumi
from pulumi_aws import s3

from ..component import Component
from ..config.values import Json
from ..plan.datasets import allow_reading
from ..plan.declarations import bucket_prefix
from .role import allow, make_policy_document

_OBJECT_ACTIONS = ("s3:GetObject", "s3:PutObject", "s3:DeleteObject", "s3:AbortMultipartUpload")


@dataclass(frozen=True, kw_only=True)
class FolderAccess:
    """What the bucket's own policy allows in one folder. Readers can also list the whole bucket."""

    folder: str
    writer_arn: pulumi.Input[str]
    reader_arns: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class BucketArgs:
    cluster_name: str
    protect: bool
    """If set, Pulumi refuses to delete the bucket. If not, deleting the bucket also deletes its objects."""
    kms_key_arn: str | None
    shared_folder: FolderAccess | None


class Bucket(Component):
    """A private, versioned S3 bucket that accepts requests only over TLS."""

    TYPE = "ml-platform:aws:Bucket"

    def __init__(self, name: str, args: BucketArgs, opts: pulumi.ResourceOptions | None = None) -> None:
        super().__init__(name, opts)
        bucket = s3.Bucket(
            name,
            bucket_prefix=bucket_prefix(args.cluster_name, name),
            force_destroy=not args.protect,
            # The prefix only helps people tell buckets apart, so a change to it must not replace the bucket.
            opts=self.child(protect=args.protect, ignore_changes=["bucketPrefix"]),
        )
        objects_arn = pulumi.Output.concat(bucket.arn, "/*")
        grants = _grant_folder(bucket, args.shared_folder) if args.shared_folder else []
        self._restrict_access(name, bucket, objects_arn, grants)
        self._keep_old_versions(name, bucket)
        self.name = bucket.bucket
        self.read_write: list[Json] = [
            allow(["s3:ListBucket", "s3:GetBucketLocation"], [bucket.arn]),
            allow(_OBJECT_ACTIONS, [objects_arn]),
        ]
        """The policy statements that let a role read and write the bucket's objects."""
        if args.kms_key_arn:
            self._encrypt(name, bucket, args.kms_key_arn)
            self.read_write.append(allow_key_through_s3(args.kms_key_arn))
        self.register_outputs({})

    def _restrict_access(
        self, name: str, bucket: s3.Bucket, objects_arn: pulumi.Output[str], grants: list[Json]
    ) -> None:
        public_access_block = s3.BucketPublicAccessBlock(
            name,
            bucket=bucket.id,
            block_public_acls=True,
            block_public_policy=True,
            ignore_public_acls=True,
            restrict_public_buckets=True,
            opts=self.child(),
        )
        deny_without_tls = {
            "Effect": "Deny",
            "Action": ["s3:*"],
            "Resource": [bucket.arn, objects_arn],
            "Condition": {"Bool": {"aws:SecureTransport": "false"}},
            "Principal": "*",
        }
        policy = make_policy_document([deny_without_tls, *grants])
        s3.BucketPolicy(name, bucket=bucket.id, policy=policy, opts=self.child(public_access_block))

    def _keep_old_versions(self, name: str, bucket: s3.Bucket) -> None:
        s3.BucketVersioning(name, bucket=bucket.id, versioning_configuration={"status": "Enabled"}, opts=self.child())
        s3.BucketLifecycleConfiguration(
            name,
            bucket=bucket.id,
            rules=[
                {
                    "id": "expire-old-versions",
                    "status": "Enabled",
                    "filter": {"prefix": ""},
                    "noncurrent_version_expiration": {"noncurrent_days": 30},
                    "abort_incomplete_multipart_upload": {"days_after_initiation": 7},
                }
            ],
            opts=self.child(),
        )

    def _encrypt(self, name: str, bucket: s3.Bucket, key_arn: str) -> None:
        s3.BucketServerSideEncryptionConfiguration(
            name,
            bucket=bucket.id,
            rules=[
                {
                    "apply_server_side_encryption_by_default": {
                        "sse_algorithm": "aws:kms",
                        "kms_master_key_id": key_arn,
                    },
                    # Without a bucket key, every object that is read or written is a billed call to KMS.
                    "bucket_key_enabled": True,
                }
            ],
            opts=self.child(),
        )


def _grant_folder(bucket: s3.Bucket, access: FolderAccess) -> list[Json]:
    objects_arn = pulumi.Output.concat(bucket.arn, f"/{access.folder}/*")
    grants = [allow(["s3:PutObject"], [objects_arn]) | {"Principal": {"AWS": access.writer_arn}}]
    if access.reader_arns:
        # One statement, because a bucket's policy holds 20 KB, and each statement would name every reader again.
        reading = allow(["s3:ListBucket", "s3:GetObject"], [bucket.arn, objects_arn])
        grants.append(reading | {"Principal": {"AWS": list(access.reader_arns)}})
    return grants


def read_write_existing(location: str, *, partition: str, kms_key_arn: str | None) -> list[Json]:
    """The policy statements for the objects in `location`, which is a `bucket` or `bucket/prefix` of the user's."""
    listing, reading = allow_reading(location, partition)
    statements = [listing, allow(_OBJECT_ACTIONS, reading["Resource"])]
    if kms_key_arn:
        statements.append(allow_key_through_s3(kms_key_arn))
    return statements


def allow_key_through_s3(key_arn: str) -> Json:
    # The KMS developer guide gives the suffix amazonaws.com for kms:ViaService in every partition.
    through_s3 = {"StringLike": {"kms:ViaService": "s3.*.amazonaws.com"}}
    return allow(["kms:Decrypt", "kms:GenerateDataKey"], [key_arn], condition=through_s3)
