"""A stack on a VPC, key and boundary that were there first, with shared filesystems. The tests run in order."""

import copy
import json
import re

import pytest
import yaml
from kubernetes import client

from ml_platform.config.parse import deep_merge
from sandbox import inventory, lifecycle
from sandbox.errors import SandboxError
from sandbox.stack import Stack
from sandbox.state import CHECKOUT
from tests.e2e.jobs import wait_until_complete

ZONES = ("us-west-2a", "us-west-2b")
TAGS = {"CostCenter": "4100", "lab:owner": "ML platform"}
ANYTHING = {"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "*", "Resource": "*"}]}


class Account:
    def __init__(self, sandbox):
        self.sandbox, self.aws = sandbox, sandbox.aws
        ec2, efs = self.aws("ec2"), self.aws("efs")
        self.vpc = ec2.create_vpc(CidrBlock="10.7.0.0/16")["Vpc"]["VpcId"]
        ec2.modify_vpc_attribute(VpcId=self.vpc, EnableDnsHostnames={"Value": True})
        made = [
            ec2.create_subnet(VpcId=self.vpc, AvailabilityZone=zone, CidrBlock=f"10.7.{16 * number}.0/20")
            for number, zone in enumerate(ZONES)
        ]
        self.subnets = {each["Subnet"]["AvailabilityZone"]: each["Subnet"]["SubnetId"] for each in made}
        self.key = self.aws("kms").create_key()["KeyMetadata"]["Arn"]
        policy = self.aws("iam").create_policy(PolicyName="workloads", PolicyDocument=json.dumps(ANYTHING))
        self.boundary = policy["Policy"]["Arn"]
        self.archive = efs.create_file_system(CreationToken="archive")["FileSystemId"]
        efs.put_file_system_policy(FileSystemId=self.archive, Policy=json.dumps(ANYTHING))
        self.nfs_group = ec2.create_security_group(GroupName="nfs", Description="NFS", VpcId=self.vpc)["GroupId"]
        for subnet in self.subnets.values():
            efs.create_mount_target(FileSystemId=self.archive, SubnetId=subnet, SecurityGroups=[self.nfs_group])
        self.before = inventory.aws_resources(sandbox)
        self.stack = Stack(sandbox, self.stack_file())

    def stack_file(self, **edits):
        settings = {
            "cluster": {"version": "1.36", "endpoint": {"public": False}},
            "network": {"vpcId": self.vpc, "privateSubnets": self.subnets},
            "protectData": False,
            "kmsKeyArn": self.key,
            "permissionsBoundary": self.boundary,
            "tags": {"lab:owner": TAGS["lab:owner"]},
            "nodeGroups": {
                "core": {"instanceType": "m6i.xlarge", "max": 1, "system": True},
                "cpu": {"instanceType": "m6i.xlarge", "min": 1, "max": 1},
            },
            "clearml": {"enabled": False},
            "mlflow": {"enabled": False},
            "filesystems": {
                "datasets": {},
                "archive": {"id": self.archive, "securityGroupId": self.nfs_group, "iamAuthorization": True},
            },
            "teams": {
                "vision": {"mounts": {"datasets": {"readOnly": True}}},
                "language": {"mounts": {"datasets": {}, "archive": {}}},
            },
        }
        ours = {f"ml-platform:{key}": value for key, value in deep_merge(settings, edits).items()}
        return {"config": {"aws:region": "us-west-2", "aws:defaultTags": {"tags": {"CostCenter": "4100"}}} | ours}

    def nfs_rules(self):
        return self.aws("ec2").describe_security_groups(GroupIds=[self.nfs_group])["SecurityGroups"][0]["IpPermissions"]

    def run(self, job):
        """What the Job's pod printed."""
        name, namespace = job["metadata"]["name"], job["metadata"]["namespace"]
        batch = client.BatchV1Api(self.sandbox.kubernetes())
        batch.create_namespaced_job(namespace, job)
        (printed,) = wait_until_complete(self.sandbox, namespace, name, 180)
        batch.delete_namespaced_job(name, namespace, propagation_policy="Foreground")
        return printed


@pytest.fixture(scope="module")
def account(tmp_path_factory):
    with lifecycle.running(tmp_path_factory.mktemp("account")) as sandbox:
        made = Account(sandbox)
        made.stack.up("--skip-preview")
        made.outputs = made.stack.outputs()
        yield made


def is_tagged(pairs):
    return TAGS.items() <= {pair["Key"]: pair["Value"] for pair in pairs}.items()


def test_the_cluster_is_private_in_the_vpc_and_under_the_key(account):
    cluster = account.aws("eks").describe_cluster(name=account.outputs["clusterName"])["cluster"]
    network = cluster["resourcesVpcConfig"]
    assert (sorted(network["subnetIds"]), network["endpointPublicAccess"]) == (sorted(account.subnets.values()), False)
    assert cluster["encryptionConfig"][0]["provider"]["keyArn"] == account.key
    ids = [*network["securityGroupIds"], network["clusterSecurityGroupId"]]
    groups = {
        each["GroupId"]: each for each in account.aws("ec2").describe_security_groups(GroupIds=ids)["SecurityGroups"]
    }
    assert [each["CidrIp"] for rule in groups[ids[0]]["IpPermissions"] for each in rule["IpRanges"]] == ["10.7.0.0/16"]
    assert all(is_tagged(group["Tags"]) for group in groups.values())
    assert [rule["UserIdGroupPairs"][0]["GroupId"] for rule in account.nfs_rules()] == ids[1:]


def test_nodes_are_launched_with_the_tags_and_the_key(account):
    eks, name = account.aws("eks"), account.outputs["clusterName"]
    pools = eks.list_nodegroups(clusterName=name)["nodegroups"]
    templates = [
        eks.describe_nodegroup(clusterName=name, nodegroupName=pool)["nodegroup"]["launchTemplate"] for pool in pools
    ]
    assert len(templates) == 2
    for template in templates:
        found = account.aws("ec2").describe_launch_template_versions(
            LaunchTemplateId=template["id"], Versions=[template["version"]]
        )
        data = found["LaunchTemplateVersions"][0]["LaunchTemplateData"]
        assert data["BlockDeviceMappings"][0]["Ebs"]["KmsKeyId"] == account.key
        tagged = {each["ResourceType"] for each in data["TagSpecifications"] if is_tagged(each["Tags"])}
        assert tagged == {"instance", "volume", "network-interface"}
    groups = account.aws("autoscaling").describe_auto_scaling_groups()["AutoScalingGroups"]
    assert [is_tagged(group["Tags"]) for group in groups] == [True, True]


def test_roles_buckets_and_the_filesystem_follow_the_rules(account):
    iam, s3 = account.aws("iam"), account.aws("s3")
    roles = [iam.get_role(RoleName=each["RoleName"])["Role"] for each in iam.list_roles()["Roles"]]
    assert {role["PermissionsBoundary"]["PermissionsBoundaryArn"] for role in roles} == {account.boundary}
    assert all(is_tagged(role["Tags"]) for role in roles)
    bucket = account.outputs["teams"]["vision"]["bucket"]
    assert is_tagged(s3.get_bucket_tagging(Bucket=bucket)["TagSet"])
    s3.put_object(Bucket=bucket, Key="a", Body=b"a")
    assert s3.head_object(Bucket=bucket, Key="a")["SSEKMSKeyId"] == account.key
    found = account.aws("efs").describe_file_systems(FileSystemId=account.outputs["filesystems"]["datasets"])
    (made,) = found["FileSystems"]
    assert (made["KmsKeyId"], made["NumberOfMountTargets"], is_tagged(made["Tags"])) == (account.key, 2, True)


def test_only_the_stacks_own_filesystem_gets_its_policy(account):
    efs, datasets = account.aws("efs"), account.outputs["filesystems"]["datasets"]
    ours = efs.describe_file_system_policy(FileSystemId=datasets)["Policy"]
    for filesystem, policy in ((datasets, ours), (account.archive, account.outputs["filesystemPolicies"]["archive"])):
        points = efs.describe_access_points(FileSystemId=filesystem)["AccessPoints"]
        assert [point["AccessPointArn"] in policy for point in points] == [True, True]
    assert json.loads(efs.describe_file_system_policy(FileSystemId=account.archive)["Policy"]) == ANYTHING


def test_the_audit_log_goes_to_a_group_that_expires(account):
    name = account.outputs["clusterName"]
    setups = account.aws("eks").describe_cluster(name=name)["cluster"]["logging"]["clusterLogging"]
    assert [setup["types"] for setup in setups if setup["enabled"]] == [["audit"]]
    (group,) = account.aws("logs").describe_log_groups()["logGroups"]
    assert (group["logGroupName"], group["retentionInDays"]) == (f"/aws/eks/{name}/cluster", 90)


def test_one_teams_job_sees_what_anothers_wrote(account):
    blocks = re.findall(r"```yaml\n(.*?)```", (CHECKOUT / "docs" / "shared-data.md").read_text(), re.DOTALL)
    (reader,) = (block for block in map(yaml.safe_load, blocks) if block.get("kind") == "Job")
    writer = copy.deepcopy(reader) | {"metadata": {"name": "write", "namespace": "team-language"}}
    command = ["python", "-c", "import sys; open(sys.argv[1], 'w')", "/data/from-language"]
    writer["spec"]["template"]["spec"]["containers"][0]["command"] = command
    account.run(writer)
    assert "from-language" in account.run(reader)


def test_a_refreshed_preview_finds_nothing_to_change(account):
    assert "unchanged" in account.stack.preview("--refresh", "--expect-no-changes", "--diff")


def test_wrong_subnets_and_the_loss_of_the_key_are_refused_together(account):
    swapped = dict(zip(ZONES, reversed(account.subnets.values()), strict=True)) | {"us-west-2c": "subnet-0000000c"}
    account.stack.configure(account.stack_file(network={"privateSubnets": swapped}, kmsKeyArn=None))
    with pytest.raises(SandboxError) as refused:
        account.stack.up("--skip-preview")
    account.stack.configure(account.stack_file())
    paths = set(re.findall(r"error: ml-platform:([\w.-]+)", str(refused.value)))
    assert paths == {"kmsKeyArn", "cluster.zones", *(f"network.privateSubnets.{zone}" for zone in swapped)}


def test_destroy_leaves_what_was_there_and_nothing_else(account):
    account.stack.destroy("--skip-preview")
    assert inventory.aws_resources(account.sandbox) == account.before
    assert account.nfs_rules() == []


def test_a_log_group_that_was_there_first_is_left_alone(account):
    account.aws("logs").create_log_group(logGroupName=f"/aws/eks/{account.outputs['clusterName']}/cluster")
    printed = account.stack.preview()
    assert "did not make the log group" in printed
    assert "cloudwatch:LogGroup" not in printed
