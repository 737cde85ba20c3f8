"""`ml-platform doctor FILE` against the sandbox's AWS emulator, which is all that its environment leads to."""

import os
import re
import sys
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import pytest
import yaml
from botocore.client import BaseClient
from botocore.exceptions import ClientError

from ml_platform.cli.main import main
from sandbox import certificates, lifecycle, processes
from sandbox.ports import free_port
from sandbox.state import ACCOUNT_ID, Sandbox
from tests.stacks import ROOT, plan, settings

STANDARD, G, G_SPOT, P = "L-1216C47A", "L-DB2E81BA", "L-3819A6DF", "L-417A185B"
ROLE = f"arn:aws:iam::{ACCOUNT_ID}:role/any"


@pytest.fixture(scope="module")
def sandbox(tmp_path_factory):
    sandbox = Sandbox.create(tmp_path_factory.mktemp("doctor"), "us-west-2")
    certificates.write(sandbox)
    with processes.stopped_on_exit(sandbox):
        processes.spawn(sandbox, "aws", [sys.executable, "-m", "sandbox.aws", sandbox.dir])
        processes.wait_until_ready(sandbox, "aws", lambda: lifecycle.listening(sandbox.emulator_port))
        yield sandbox


def set_quota(sandbox, code, vcpus):
    sandbox.aws("service-quotas").request_service_quota_increase(ServiceCode="ec2", QuotaCode=code, DesiredValue=vcpus)


class Visit:
    """One run of the command, with every call that it made to AWS. Those in `denied` are answered as IAM would."""

    def __init__(self, file, env, arguments, denied, answers, capsys):
        self.calls, call = [], BaseClient._make_api_call

        def record(client, operation, request):
            self.calls.append(f"{client.meta.service_model.signing_name}:{operation}")
            if operation in denied:
                raise ClientError({"Error": {"Code": "AccessDenied", "Message": "Not authorized."}}, operation)
            return answers[operation] if operation in answers else call(client, operation, request)

        with patch.dict(os.environ, env, clear=True), patch.object(BaseClient, "_make_api_call", record):
            self.status = main(["doctor", str(file), *arguments])
        self.said = "".join(capsys.readouterr())

    def problems(self, severity="error"):
        """What is said of each setting, by its path without the project's prefix."""
        found = {}
        for path, text in re.findall(rf"^{severity}: (?:ml-platform:)?(\S+)(.*\n.*\n  Fix: .+)", self.said, re.M):
            found[path] = found.get(path, "") + text
        return found


@pytest.fixture
def doctor(sandbox, tmp_path, capsys):
    for code, vcpus in ((STANDARD, 1000), (P, 1000), (G, 192)):
        set_quota(sandbox, code, vcpus)

    def visit(changes=None, *arguments, env=None, denied=(), answers=()):
        (file := tmp_path / "Pulumi.test.yaml").write_text(yaml.safe_dump({"config": settings(**(changes or {}))}))
        return Visit(file, sandbox.env() | (env or {}), arguments, denied, answers, capsys)

    return visit


def hosted_zone(sandbox, name, private=False):
    vpc = {"VPCRegion": sandbox.region, "VPCId": sandbox.aws("ec2").describe_vpcs()["Vpcs"][0]["VpcId"]}
    kind = {"HostedZoneConfig": {"PrivateZone": True}, "VPC": vpc} if private else {}
    created = sandbox.aws("route53").create_hosted_zone(Name=name, CallerReference=os.urandom(8).hex(), **kind)
    return created["HostedZone"]["Id"].rpartition("/")[2]


def certificate(sandbox, name, *others):
    acm = sandbox.aws("acm")
    return acm.request_certificate(DomainName=name, SubjectAlternativeNames=[name, *others])["CertificateArn"]


def test_a_ready_account_passes_and_is_only_read_with_the_documented_rights(doctor, sandbox):
    ingress = {
        "domain": "ml.example.com",
        "hostedZoneId": hosted_zone(sandbox, "example.com"),
        "certificateArn": certificate(sandbox, "ml.example.com", "*.ml.example.com"),
    }
    visit = doctor({"ingress": ingress} | reserved(reserve(sandbox)))
    assert (visit.status, visit.problems(), visit.problems("warning")) == (0, {}, {})
    assert {"servicequotas:GetServiceQuota", "route53:GetHostedZone", "acm:DescribeCertificate"} <= set(visit.calls)
    assert all(re.match(r"\w+:(Describe|Get|List)", call) for call in visit.calls)
    assert set(visit.calls) <= set(re.findall(r"`(\w+:\w+)`", (ROOT / "docs/operations.md").read_text()))


def test_every_problem_is_found_at_once(doctor, sandbox):
    set_quota(sandbox, G, 191)
    groups = {
        "spot": {"instanceType": "g5.xlarge", "max": 1, "spot": True},
        "far": {"instanceType": "g5.xlarge", "max": 1, "zones": ["us-west-2d"]},
    }
    visit = doctor(
        {
            "cluster": {"zones": ["us-west-2a", "us-west-2d", "us-west-2f"]},
            "nodeGroups": groups,
            "ingress": {"domain": "ml.example.com", "hostedZoneId": "Z0123456789ABCDEFGHIJ"},
        }
    )
    found = visit.problems()
    assert visit.status == 1
    assert "us-west-2f" in found["cluster.zones"]
    assert "`zones` to us-west-2a" in found["nodeGroups.far.zones"]
    assert f"{G} --desired-value 196" in found["nodeGroups"]
    assert f"{G_SPOT} --desired-value 4" in found["nodeGroups.spot.max"]
    assert "ingress.hostedZoneId" in found


def test_a_type_that_the_region_lacks_and_a_zone_that_eks_refuses(doctor):
    own = {"z9.large": {"cpu": 4, "memory": "16Gi", "maxPods": 20}}
    changes = {"aws:region": "us-east-1", "cluster": {"zones": ["us-east-1a", "us-east-1e"]}, "instanceTypes": own}
    found = doctor(changes | {"nodeGroups": {"odd": {"instanceType": "z9.large", "max": 1}}}).problems()
    assert "use1-az3" in found["cluster.zones"]
    assert "nodeGroups.odd.instanceType" in found


def test_only_instances_outside_the_cluster_take_from_its_quota(doctor, sandbox):
    ec2 = sandbox.aws("ec2")

    def launch(cluster):
        tags = [{"ResourceType": "instance", "Tags": [{"Key": "eks:cluster-name", "Value": cluster}]}]
        request = {"ImageId": "ami-12c6146b", "InstanceType": "g5.2xlarge", "TagSpecifications": tags}
        return ec2.run_instances(**request, MinCount=1, MaxCount=1)["Instances"][0]["InstanceId"]

    launched = [launch("ml-platform-test"), launch("another")]
    visit = doctor()
    ec2.terminate_instances(InstanceIds=launched)
    assert visit.status == 0
    assert "--desired-value 200" in visit.problems("warning")["nodeGroups.gpu.max"]


def test_a_zone_or_certificate_that_cannot_serve_the_hosts(doctor, sandbox):
    def found(**ingress):
        return doctor({"ingress": {"domain": "ml.example.com", **ingress}}).problems()

    assert "cannot hold" in found(hostedZoneId=hosted_zone(sandbox, "l.example.com"))["ingress.hostedZoneId"]
    private = hosted_zone(sandbox, "ml.example.com", private=True)
    assert "private" in found(hostedZoneId=private)["ingress.hostedZoneId"]
    assert not found(hostedZoneId=private, tlsSecretName="own")
    wildcard = certificate(sandbox, "*.ml.example.com")
    assert "leaves out ml.example.com." in found(certificateArn=wildcard)["ingress.certificateArn"]
    sandbox.aws("acm").delete_certificate(CertificateArn=wildcard)
    assert "no such" in found(certificateArn=wildcard)["ingress.certificateArn"]


def test_the_live_cluster_must_be_at_most_one_minor_behind_and_in_the_kubeconfig(doctor, sandbox, tmp_path):
    network = {"subnetIds": [sandbox.aws("ec2").describe_subnets()["Subnets"][0]["SubnetId"]]}
    sandbox.aws("eks").create_cluster(name="live", version="1.34", roleArn=ROLE, resourcesVpcConfig=network)
    statuses = [doctor({"cluster": {"name": "live", "version": f"1.{n}"}}).status for n in (33, 34, 35, 36)]
    assert statuses == [1, 0, 0, 1]

    elsewhere = '{"clusters": [{"name": "c", "cluster": {"server": "https://127.0.0.1:1"}}], "current-context": "c", '
    elsewhere += '"contexts": [{"name": "c", "context": {"cluster": "c"}}]}'
    (kubectl := tmp_path / "kubectl").write_text(f"#!/bin/sh\n[ $1 = config ] && echo '{elsewhere}'\n")
    kubectl.chmod(0o755)
    visit = doctor({"cluster": {"name": "live"}}, "--queue", "default-gpu", env={"PATH": str(tmp_path)})
    assert "update-kubeconfig --name live" in visit.problems()["cluster.name"]
    before_deploy = doctor({"cluster": {"name": "live", "version": "1.34"}}, env={"PATH": str(tmp_path)})
    assert before_deploy.status == 0
    assert re.search(
        "(?s)controller, .* were not checked.*update-kubeconfig", before_deploy.problems("warning")["cluster"]
    )
    assert "pulumi up" in doctor({}, "--queue", "default-gpu").problems()["cluster.name"]


def live_cluster(sandbox, name):
    subnets = [sandbox.aws("ec2").describe_subnets()["Subnets"][0]["SubnetId"]]
    request = {"name": name, "version": "1.36", "roleArn": ROLE, "resourcesVpcConfig": {"subnetIds": subnets}}
    return sandbox.aws("eks").create_cluster(**request)["cluster"]["resourcesVpcConfig"]


def test_a_node_group_that_failed_to_come_up_is_an_error_with_the_reason_from_eks(doctor, sandbox):
    subnets = live_cluster(sandbox, "failed")["subnetIds"]
    set_quota(sandbox, P, 0)
    prefix = plan().groups["gpu"].pools[0].prefix
    for name in (f"{prefix}1", "not-in-the-stack-file"):
        sandbox.aws("eks").create_nodegroup(
            clusterName="failed", nodegroupName=name, subnets=subnets, nodeRole=ROLE, instanceTypes=["p4d.24xlarge"]
        )
    visit = doctor({"cluster": {"name": "failed"}})
    assert list(visit.problems()) == ["nodeGroups.gpu"]
    assert re.search(f"(?s)CREATE_FAILED.*VcpuLimitExceeded.*delete-nodegroup .* {prefix}1 ", visit.said)
    assert "not-in-the-stack-file" not in visit.said


def test_a_quota_too_small_for_a_roll_of_the_system_group_is_a_warning(doctor, sandbox):
    set_quota(sandbox, STANDARD, 32)
    visit = doctor()
    assert visit.status == 0
    assert re.search(
        "(?s)32 of them for spare nodes.*--desired-value 64", visit.problems("warning")["nodeGroups.core.max"]
    )


def test_a_host_that_points_at_another_stacks_load_balancer_is_taken(doctor, sandbox):
    network, zone, ec2 = live_cluster(sandbox, "old"), hosted_zone(sandbox, "example.com"), sandbox.aws("ec2")
    live_cluster(sandbox, "new")
    group = ec2.create_security_group(GroupName="balancer", Description="-", VpcId=network["vpcId"])["GroupId"]
    from_balancer = {"IpProtocol": "tcp", "FromPort": 30080, "ToPort": 30080, "UserIdGroupPairs": [{"GroupId": group}]}
    ec2.authorize_security_group_ingress(GroupId=network["clusterSecurityGroupId"], IpPermissions=[from_balancer])
    (balancer,) = sandbox.aws("elbv2").create_load_balancer(
        Name="old", Type="network", Subnets=network["subnetIds"], SecurityGroups=[group]
    )["LoadBalancers"]
    alias = {"DNSName": balancer["DNSName"], "HostedZoneId": "Z1", "EvaluateTargetHealth": False}
    change = {
        "Action": "CREATE",
        "ResourceRecordSet": {"Name": "app.ml.example.com", "Type": "A", "AliasTarget": alias},
    }
    sandbox.aws("route53").change_resource_record_sets(HostedZoneId=zone, ChangeBatch={"Changes": [change]})

    def visit(cluster):
        return doctor({"cluster": {"name": cluster}, "ingress": {"domain": "ml.example.com", "hostedZoneId": zone}})

    owner = visit("old")
    assert owner.problems() == {}
    assert set(owner.calls) <= set(re.findall(r"`(\w+:\w+)`", (ROOT / "docs/operations.md").read_text()))
    for cluster in ("new", "not-deployed"):
        assert "records for app.ml.example.com that" in visit(cluster).problems()["ingress.hostedZoneId"]


def test_a_denied_call_is_an_error_and_the_other_checks_go_on(doctor):
    visit = doctor(denied=["DescribeCluster", "GetServiceQuota"])
    assert visit.status == 1
    assert "DescribeCluster" in visit.problems()["cluster.version"]
    assert "GetServiceQuota" in visit.problems()["nodeGroups"]
    assert "g5.12xlarge is offered" in visit.said


@pytest.mark.parametrize(
    ("changes", "env", "path"),
    [
        ({}, {"AWS_ACCESS_KEY_ID": "", "AWS_SECRET_ACCESS_KEY": ""}, "aws:profile"),
        ({}, {"AWS_ENDPOINT_URL": f"http://127.0.0.1:{free_port()}"}, "aws:profile"),
        ({"aws:profile": "missing"}, {}, "aws:profile"),
        ({"aws:profile": {"secure": "v1:x"}}, {}, "aws:profile"),
        ({"aws:allowedAccountIds": ["111122223333"]}, {}, "aws:allowedAccountIds"),
        ({"aws:allowedAccountIds": '["111122223333"]'}, {}, "aws:allowedAccountIds"),
        ({"aws:forbiddenAccountIds": [int(ACCOUNT_ID)]}, {}, "aws:forbiddenAccountIds"),
        ({"aws:accessKey": "other"}, {}, "aws:accessKey"),
        ({"aws:assumeRoles": ROLE}, {}, "aws:assumeRoles"),
    ],
)
def test_without_the_right_login_nothing_is_checked_or_passed(doctor, changes, env, path):
    visit = doctor(changes, env=env)
    assert (visit.status, list(visit.problems())) == (1, [path])
    assert set(visit.calls) <= {"sts:GetCallerIdentity"}
    assert "ok:" not in visit.said


def test_the_stack_files_profile_role_and_region_win_over_the_shells(doctor, tmp_path):
    (config := tmp_path / "config").write_text("[profile lab]\naws_access_key_id = lab\naws_secret_access_key = lab\n")
    env = {"AWS_CONFIG_FILE": str(config), "AWS_ACCESS_KEY_ID": "", "AWS_DEFAULT_REGION": "eu-west-1"}
    login = {"aws:profile": "lab", "aws:allowedAccountIds": [ACCOUNT_ID], "aws:assumeRoles": [{"roleArn": ROLE}]}
    visit = doctor(login, env=env)
    assert (visit.status, visit.calls[0]) == (0, "sts:AssumeRole")


def test_a_bad_file_or_an_unknown_queue_reaches_no_aws(doctor):
    bad, unknown = doctor({"nodeGroups": {"gpu": {"min": 9}}}), doctor({}, "--queue", "gpu")
    assert (bad.status, list(bad.problems()), bad.calls) == (1, ["nodeGroups.gpu.min"], [])
    assert (unknown.status, unknown.calls) == (2, [])
    assert "default-gpu" in unknown.said


def reserved(name, key="capacityReservation"):
    group = {"instanceType": "p5.48xlarge", "max": 2, "zones": ["us-west-2a"], key: name}
    return {"nodeGroups": {"h100": group}}


def reserve(sandbox, **changes):
    request = {"InstanceType": "p5.48xlarge", "InstancePlatform": "Linux/UNIX", "AvailabilityZone": "us-west-2a"}
    made = sandbox.aws("ec2").create_capacity_reservation(**request | {"InstanceCount": 2} | changes)
    return made["CapacityReservation"]["CapacityReservationId"]


def test_a_reservation_passes_until_it_is_about_to_end_or_is_cancelled(doctor, sandbox):
    path, name = "nodeGroups.h100.capacityReservation", reserve(sandbox, EndDate=datetime.now(UTC) + timedelta(days=9))
    visit = doctor(reserved(name))
    assert (visit.status, visit.problems("warning")) == (0, {})
    assert f"{name} holds 2 x p5.48xlarge" in visit.said
    ending = reserve(sandbox, EndDate=datetime.now(UTC) + timedelta(hours=2))
    assert "ends" in doctor(reserved(ending)).problems("warning")[path]
    sandbox.aws("ec2").cancel_capacity_reservation(CapacityReservationId=name)
    assert "cancelled" in doctor(reserved(name)).problems()[path]
    assert "no such" in doctor(reserved("cr-0123456789abcdef0")).problems()[path]


def test_each_way_in_which_a_reservation_differs_from_its_group(doctor, sandbox):
    other = {"InstanceType": "p4d.24xlarge", "AvailabilityZone": "us-west-2b", "InstancePlatform": "Windows"}
    found = doctor(reserved(reserve(sandbox, InstanceCount=1, **other), "capacityBlock")).problems()
    assert set(found) == {f"nodeGroups.h100.{key}" for key in ("capacityBlock", "instanceType", "zones", "max")}
    assert re.search(r"(?s)capacityReservation.*Windows", found["nodeGroups.h100.capacityBlock"])


def test_a_block_that_has_not_started_is_a_warning_and_needs_no_quota(doctor, sandbox):
    ec2 = sandbox.aws("ec2")
    offers = ec2.describe_capacity_block_offerings(InstanceType="p5.48xlarge", CapacityDurationHours=48)
    offer = offers["CapacityBlockOfferings"][0]["CapacityBlockOfferingId"]
    block = ec2.purchase_capacity_block(CapacityBlockOfferingId=offer, InstancePlatform="Linux/UNIX")
    set_quota(sandbox, P, 0)
    visit = doctor(reserved(block["CapacityReservation"]["CapacityReservationId"], "capacityBlock"))
    assert visit.status == 0
    assert "starts at" in visit.problems("warning")["nodeGroups.h100.capacityBlock"]
    assert P in doctor(reserved(reserve(sandbox))).problems()["nodeGroups.h100.max"]


def test_only_instances_outside_the_cluster_take_from_its_reservation(doctor, sandbox):
    """The emulator launches nothing into a reservation, so what EC2 would say of one that is in use is put in."""
    name = reserve(sandbox)
    described = sandbox.aws("ec2").describe_capacity_reservations(CapacityReservationIds=[name])
    half_used = described["CapacityReservations"][0] | {"AvailableInstanceCount": 1}

    def warnings(cluster):
        tags = [{"Key": "eks:cluster-name", "Value": cluster}]
        inside = {"InstanceType": "p5.48xlarge", "CapacityReservationId": name, "Tags": tags}
        answers = {
            "DescribeCapacityReservations": {"CapacityReservations": [half_used]},
            "DescribeInstances": {"Reservations": [{"Instances": [inside]}]},
        }
        return doctor(reserved(name), answers=answers).problems("warning")

    assert not warnings("ml-platform-test")
    assert "1 of the 2" in warnings("another")["nodeGroups.h100.max"]
