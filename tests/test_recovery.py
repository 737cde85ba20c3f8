"""What `recover` does to a state. tests/e2e/test_interrupted.py kills a real `up`."""

import re

import boto3
from moto import mock_aws

from ml_platform.clients.aws import Account
from ml_platform.recovery import aws, state
from tests.stacks import ROOT as SOURCE

ROOT = {"urn": "urn:pulumi:dev::ml-platform::pulumi:pulumi:Stack::root", "type": "pulumi:pulumi:Stack"}
NAT = "aws:ec2/natGateway:NatGateway"


def resource(kind, name="one", **more):
    urn = f"urn:pulumi:dev::ml-platform::{kind}::{name}"
    return {"urn": urn, "type": kind, "parent": ROOT["urn"], "inputs": {}} | more


def deployment(begun, *recorded):
    return {"resources": [ROOT, *recorded], "pending_operations": [{"type": "creating", "resource": begun}]}


def added(begun, found, *recorded):
    edited = deployment(begun, *recorded)
    list(state.settle(edited, lambda _: found))
    assert not edited["pending_operations"]
    return edited["resources"][1 + len(recorded) :]


def test_what_aws_has_is_taken_in_and_what_it_lacks_is_forgotten():
    (taken,) = added(resource(NAT, dependencies=[ROOT["urn"], "urn:gone"]), ["nat-1"])
    assert (taken["id"], taken["dependencies"], taken.get("delete")) == ("nat-1", [ROOT["urn"]], None)
    assert added(resource(NAT), []) == []


def test_nothing_is_taken_in_on_a_guess_or_twice():
    assert added(resource(NAT), ["nat-1", "nat-2"]) == []
    assert added(resource(NAT), ["nat-1"], resource(NAT, "other", id="nat-1")) == []
    assert added(resource("aws:iam/role:Role"), ["any"]) == []


def test_a_spare_from_before_a_later_up_is_marked_for_deletion_and_the_one_in_use_is_not():
    in_use = resource(NAT, id="nat-2")
    (spare,) = added(resource(NAT), ["nat-1", "nat-2"], in_use)
    assert (spare["id"], spare["delete"]) == ("nat-1", True)
    assert added(resource(NAT), ["nat-2"], in_use) == []


def test_a_database_in_use_is_known_by_its_identifier():
    kind = "aws:rds/instance:Instance"
    in_use = resource(kind, id="db-ABC", outputs={"identifier": "mlflow-1"})
    assert added(resource(kind), ["mlflow-1"], in_use) == []


def test_a_kubernetes_object_is_taken_in_by_its_name():
    claim = resource("kubernetes:core/v1:PersistentVolumeClaim", inputs={"metadata": {"namespace": "a", "name": "b"}})
    assert [entry["id"] for entry in added(claim, [])] == ["a/b"]
    assert added(claim, [], claim | {"id": "a/b"}) == []


def test_a_release_in_the_state_keeps_helms_finished_records():
    release = resource(state.HELM_RELEASE, inputs={"name": "kueue"})
    ((_, unrecorded),) = state.list_blocking_helm_records(deployment(release))
    ((_, recorded),) = state.list_blocking_helm_records(deployment(release, release))
    assert "status" not in unrecorded
    assert "status in (pending-" in recorded


def test_in_a_shared_cluster_only_an_unfinished_first_install_is_cleared():
    provider = resource("pulumi:providers:kubernetes", id="1", inputs={"context": "theirs"})
    release = resource(state.HELM_RELEASE, inputs={"name": "kueue"}, provider=f"{provider['urn']}::1")
    ((_, selector),) = state.list_blocking_helm_records(deployment(release, provider))
    assert selector.endswith("version=1,status in (pending-install,failed)")


@mock_aws
def test_what_only_a_name_tag_tells_apart_is_found_only_while_unused():
    account, ec2 = Account("us-west-2", {}), boto3.client("ec2", "us-west-2")

    def network():
        vpc = ec2.create_vpc(CidrBlock="10.0.0.0/16")["Vpc"]["VpcId"]
        gateway = ec2.create_internet_gateway()["InternetGateway"]["InternetGatewayId"]
        address = ec2.allocate_address(Domain="vpc")["AllocationId"]
        ec2.create_tags(Resources=[vpc, gateway, address], Tags=[{"Key": "Name", "Value": "same"}])
        ec2.attach_internet_gateway(InternetGatewayId=gateway, VpcId=vpc)
        return vpc, gateway, address

    (theirs, _, their_address), ours = network(), network()
    subnet = ec2.create_subnet(VpcId=theirs, CidrBlock="10.0.0.0/24")["Subnet"]["SubnetId"]
    ec2.create_nat_gateway(SubnetId=subnet, AllocationId=their_address)
    inputs = {"tags": {"Name": "same"}, "cidrBlock": "10.0.0.0/16", "vpcId": ours[0]}
    found = [aws.find(account, f"ec2/{kind}", inputs) for kind in ("vpc", "internetGateway", "eip")]
    assert found == [[resource_id] for resource_id in ours]


def test_recovery_knows_each_kind_of_aws_resource():
    source = "".join(file.read_text() for file in (SOURCE / "components/aws").glob("*.py"))
    made = re.findall(
        r"\b(acm|autoscaling|cloudwatch|ec2|efs|eks|iam|lb|rds|route53|s3|sns|vpc)\.([A-Z])(\w+)\(", source
    )
    kinds = {f"{module}/{first.lower()}{rest}" for module, first, rest in made}
    assert "eks/cluster" in kinds
    assert kinds <= aws.FINDERS.keys() | aws.SAFE_TO_REPEAT | aws.UNIDENTIFIABLE


@mock_aws
def test_a_log_group_and_an_access_point_are_known_by_their_tags():
    account = Account("us-west-2", {})
    logs, efs = account.client("logs"), account.client("efs")
    logs.create_log_group(logGroupName="/ours", tags={"stack": "dev"})
    logs.create_log_group(logGroupName="/theirs")
    names = ("/ours", "/theirs", "/our")
    found = [aws.find(account, "cloudwatch/logGroup", {"name": name, "tags": {"stack": "dev"}}) for name in names]
    assert found == [["/ours"], [], []]

    filesystem = efs.create_file_system(CreationToken="one")["FileSystemId"]
    ours, _ = (efs.create_access_point(FileSystemId=filesystem, Tags=[{"Key": "Name", "Value": name}]) for name in "ab")
    inputs = {"fileSystemId": filesystem, "tags": {"Name": "a"}}
    assert aws.find(account, "efs/accessPoint", inputs) == [ours["AccessPointId"]]
