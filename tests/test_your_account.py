"""An existing VPC, a limited endpoint, an own key, a boundary and tags. tests/e2e deploys them with Pulumi."""

import importlib
import json
from importlib.resources import files

import pytest

from ml_platform.catalog.eks_registries import eks_registry
from ml_platform.cli import stand_ins
from ml_platform.config.aws_login import AwsLogin
from ml_platform.config.parse import deep_merge
from ml_platform.config.problems import InvalidStackError
from ml_platform.diff import changes
from ml_platform.plan.change import Kind
from ml_platform.plan.cluster.control_plane import ClusterPlan
from ml_platform.plan.costs import costs
from ml_platform.stack import plan_stack, read_settings, settings_from_bytes
from tests.deployments import deploy
from tests.stacks import NO_SERVICES, SHIPPED, Graph, errors, plan, settings, shipped

KEY = "arn:aws:kms:us-west-2:111122223333:key/1234abcd"
BOUNDARY = "arn:aws:iam::111122223333:policy/workloads"
TAGS = {"CostCenter": "4100", "lab:owner": "Zoë M"}
RULES = {"tags": TAGS, "kmsKeyArn": KEY, "permissionsBoundary": BOUNDARY}
PRIVATE = {"us-west-2a": "subnet-0000000a", "us-west-2b": "subnet-0000000b"}
PUBLIC = {"us-west-2a": "subnet-1000000a", "us-west-2b": "subnet-1000000b"}
INTERNET_FACING = {"internetFacing": True, "domain": "ml.example.com", "hostedZoneId": "Z0123456789"}


def in_vpc(**network):
    return {"network": {"vpcId": "vpc-00000001", "privateSubnets": PRIVATE} | network}


def endpoint(**values):
    return {"cluster": {"endpoint": values}}


@pytest.fixture(scope="module")
def with_rules():
    """The prod stack with tags, a key and a boundary, and with one of each kind of resource that prod lacks."""
    more = {"filesystems": {"data": {}}, "teams": {"vision": {"mounts": {"data": {}}}}, **endpoint(public=False)}
    more["nodeGroups"] = {"h100": {"efa": True}}
    return Graph(deep_merge(read_settings(SHIPPED["prod"]), RULES | more), "prod")


def takes_tags(resource):
    package, path, title = resource["type"].split(":")
    if package != "aws":
        return False
    return hasattr(getattr(importlib.import_module(f"pulumi_aws.{path.partition('/')[0]}"), f"{title}Args"), "tags")


def addon_values(graph, name):
    return json.loads(graph.one("Addon", name)["inputs"]["configurationValues"])


def test_every_resource_that_takes_tags_has_them(with_rules):
    taggable = list(filter(takes_tags, with_rules.resources))
    assert len({resource["type"] for resource in taggable}) > 20
    assert [
        resource["urn"] for resource in taggable if not TAGS.items() <= resource["inputs"].get("tags", {}).items()
    ] == []
    assert "Name" in with_rules.all("Vpc")[0]["inputs"]["tags"]


def test_tags_reach_what_aws_makes_for_the_stack(with_rules):
    for template in with_rules.all("LaunchTemplate"):
        at_launch = {spec["resourceType"]: spec["tags"] for spec in template["inputs"]["tagSpecifications"]}
        assert all(TAGS.items() <= at_launch[kind].items() for kind in ("instance", "volume", "network-interface"))
    on_asgs = {}
    for tag in (
        resource["inputs"] for resource in with_rules.all("Tag") if "autoscalingGroupName" in resource["inputs"]
    ):
        on_asgs.setdefault(tag["autoscalingGroupName"], {})[tag["tag"]["key"]] = tag["tag"]["value"]
    assert len(on_asgs) == len(with_rules.all("NodeGroup"))
    assert all(TAGS.items() <= tags.items() for tags in on_asgs.values())
    assert addon_values(with_rules, "aws-ebs-csi-driver")["controller"]["extraVolumeTags"] == TAGS
    assert json.loads(addon_values(with_rules, "vpc-cni")["env"]["ADDITIONAL_ENI_TAGS"]) == TAGS


def test_a_groups_own_tag_wins_for_that_group_alone():
    core, gpu = plan_stack(read_settings(SHIPPED["your-account"]), "test").eks_groups
    for group, value in ((core, "4100"), (gpu, "4200")):
        assert {spec["tags"]["CostCenter"] for spec in group.launch_template["tagSpecifications"]} == {value}
        assert group.pools[0].asg_tags["CostCenter"] == value


@pytest.mark.parametrize("written", ["{tags: {A: x, B: y}}", """'{"tags": {"A": "x", "B": "y"}}'"""])
def test_the_providers_default_tags_count_once_tags_is_set(written):
    defaults = settings_from_bytes(f"config:\n  aws:defaultTags: {written}\n".encode())
    assert plan(**defaults, tags={"B": "stack"}).stack.tags == {"A": "x", "B": "stack"}
    assert plan(**defaults, tags={}).stack.tags == {"A": "x", "B": "y"}
    without_tags = plan(**defaults)
    assert without_tags.eks_groups == plan().eks_groups
    assert ("aws:defaultTags",) in [problem.path for problem in without_tags.problems]


def test_every_role_has_the_boundary(with_rules):
    roles = [resource for resource in with_rules.resources if resource["type"] == "aws:iam/role:Role"]
    assert {resource["inputs"].get("permissionsBoundary") for resource in roles} == {BOUNDARY}


def test_the_key_encrypts_everything_that_holds_data(with_rules):
    def inputs(kind):
        return [resource["inputs"] for resource in with_rules.all(kind)]

    assert inputs("Cluster")[0]["encryptionConfig"]["provider"]["keyArn"] == KEY
    assert {
        disk["ebs"]["kmsKeyId"] for template in inputs("LaunchTemplate") for disk in template["blockDeviceMappings"]
    } == {KEY}
    assert [item["kmsKeyId"] for item in inputs("Instance") + inputs("FileSystem")] == [KEY, KEY]
    assert [item["parameters"]["kmsKeyId"] for item in inputs("StorageClass")] == [KEY, KEY]
    rules = [rule for item in inputs("BucketServerSideEncryptionConfiguration") for rule in item["rules"]]
    keys = [rule["applyServerSideEncryptionByDefault"]["kmsMasterKeyId"] for rule in rules]
    assert keys == [KEY] * len(with_rules.all("Bucket"))


def test_whoever_writes_under_the_key_may_use_it(with_rules):
    policies = {resource["name"]: resource["inputs"]["policy"] for resource in with_rules.all("RolePolicy")}
    writers = {name for name, policy in policies.items() if "s3:PutObject" in policy}
    assert writers
    assert {name for name, policy in policies.items() if KEY in policy} == writers | {
        "cluster",
        "addons-ebs",
        "log-keeper",
    }


def test_an_existing_vpc_is_used_and_no_network_is_made_or_billed():
    graph = shipped("your-account")
    assert not graph.all("Vpc", "Subnet", "NatGateway", "Route", "RouteTable", "VpcEndpoint", "Eip")
    subnets = read_settings(SHIPPED["your-account"])["network"]["privateSubnets"]
    assert graph.all("Cluster")[0]["inputs"]["vpcConfig"]["subnetIds"] == list(subnets.values())
    for group in graph.all("NodeGroup"):
        assert group["inputs"]["subnetIds"] == [subnets[zone] for zone in subnets if zone[-2:] in group["name"]]
    assert {cost.item for cost in costs(plan())} - {cost.item for cost in costs(plan(**in_vpc()))} == {"NAT"}


def change_aws_replies(monkeypatch, **replies):
    """Changes what the stand-in for AWS says to some look-ups."""
    usual = stand_ins.account_look_up

    def look_up(token, arguments, network):
        name, reply = token.rpartition(":")[2], usual(token, arguments, network)
        return (reply or {}) | replies[name] if name in replies else reply

    monkeypatch.setattr(stand_ins, "account_look_up", look_up)


def list_allowed_cidrs(graph, prefix):
    rules = [rule for rule in graph.all("SecurityGroupIngressRule") if rule["name"].startswith(prefix)]
    return {rule["inputs"]["cidrIpv4"] for rule in rules if "cidrIpv4" in rule["inputs"]}


def test_the_load_balancer_and_a_private_endpoint_admit_the_real_vpc(monkeypatch):
    states = {"10.7.0.0/16": "associated", "100.64.0.0/16": "associated", "10.9.0.0/16": "disassociated"}
    ranges = [{"cidrBlock": cidr, "state": state} for cidr, state in states.items()]
    change_aws_replies(monkeypatch, getVpc={"cidrBlockAssociations": ranges})
    private = endpoint(public=False, allowedCidrs="172.16.0.0/16")
    graph = Graph(settings(**in_vpc(), **private, ingress={"allowedCidrs": "192.168.1.0/24"}))
    assert list_allowed_cidrs(graph, "front-door") == {"10.7.0.0/16", "100.64.0.0/16", "192.168.1.0/24"}
    assert list_allowed_cidrs(graph, "cluster-api") == {"10.7.0.0/16", "100.64.0.0/16", "172.16.0.0/16"}
    assert graph.all("Cluster")[0]["inputs"]["vpcConfig"]["endpointPublicAccess"] is False


def test_an_internet_facing_balancer_is_in_the_public_subnets():
    graph = Graph(settings(**in_vpc(publicSubnets=PUBLIC), ingress=INTERNET_FACING))
    assert graph.all("LoadBalancer")[0]["inputs"]["subnets"] == list(PUBLIC.values())


def test_an_allow_list_keeps_the_private_endpoint_for_the_nodes():
    graph = Graph(settings(**NO_SERVICES, **endpoint(allowedCidrs="203.0.113.0/24")))
    config = graph.all("Cluster")[0]["inputs"]["vpcConfig"]
    assert (config["publicAccessCidrs"], config["endpointPrivateAccess"]) == (["203.0.113.0/24"], True)


@pytest.mark.parametrize(
    ("stack", "replies", "path"),
    [
        (in_vpc(), {"getVpcs": {"ids": []}}, ("network", "vpcId")),
        (in_vpc(), {"getVpc": {"enableDnsHostnames": False}}, ("network", "vpcId")),
        (in_vpc(), {"getSubnets": {"ids": ["subnet-0000000a"]}}, ("network", "privateSubnets", "us-west-2b")),
        (in_vpc(), {"getSubnet": {"availabilityZone": "us-west-2b"}}, ("network", "privateSubnets", "us-west-2a")),
    ],
)
def test_the_program_refuses_what_the_account_contradicts(monkeypatch, stack, replies, path):
    change_aws_replies(monkeypatch, **replies)
    with pytest.raises(InvalidStackError) as refused:
        Graph(settings(**stack))
    assert [problem.path for problem in refused.value.problems.errors] == [path]


@pytest.mark.parametrize(
    ("old", "new", "path"),
    [
        ({}, in_vpc(), ("network", "vpcId")),
        (in_vpc(), {}, ("network", "vpcId")),
        ({"kmsKeyArn": KEY}, {}, ("kmsKeyArn",)),
        ({"kmsKeyArn": KEY}, {"kmsKeyArn": f"{KEY}e"}, ("kmsKeyArn",)),
    ],
)
def test_the_program_refuses_to_undo_what_the_cluster_was_made_with(old, new, path):
    with pytest.raises(InvalidStackError) as refused:
        deploy(settings(**NO_SERVICES, **new), over=Graph(settings(**NO_SERVICES, **old)))
    assert [problem.path for problem in refused.value.problems.errors] == [path]


@pytest.mark.parametrize(
    ("stack", "path"),
    [
        ({"network": {"privateSubnets": PRIVATE}}, "network.vpcId"),
        (in_vpc(vpcId="main"), "network.vpcId"),
        (in_vpc(privateSubnets={}), "network.privateSubnets"),
        (in_vpc(privateSubnets=PRIVATE | {"us-west-2b": "b"}), "network.privateSubnets.us-west-2b"),
        (
            in_vpc(privateSubnets={"us-west-2a": "subnet-0000000a"}) | {"cluster": {"zones": []}},
            "network.privateSubnets",
        ),
        (
            in_vpc(privateSubnets=PRIVATE | {"c": "subnet-0000000c"}) | {"cluster": {"zones": []}},
            "network.privateSubnets",
        ),
        (in_vpc(privateSubnets=PRIVATE | {"us-west-2c": "subnet-0000000c"}), "cluster.zones"),
        (in_vpc(cidr="10.1.0.0/16"), "network.cidr"),
        (in_vpc() | {"ingress": INTERNET_FACING}, "network.publicSubnets"),
        (endpoint(allowedCidrs="10.1.0.0/16"), "cluster.endpoint.allowedCidrs"),
        (endpoint(allowedCidrs=[f"203.0.113.{n}/32" for n in range(41)]), "cluster.endpoint.allowedCidrs"),
        ({"kmsKeyArn": KEY.replace("key/", "alias/")}, "kmsKeyArn"),
        ({"kmsKeyArn": KEY.replace("west", "east")}, "kmsKeyArn"),
        ({"permissionsBoundary": "workloads"}, "permissionsBoundary"),
        ({"tags": {"aws:x": "y"}}, "tags.aws:x"),
        ({"tags": {"Owner": "a,b=c"}}, "tags.Owner"),
        ({"tags": {"Owner": "a", "owner": "b"}}, "tags"),
        ({"tags": {f"t{n}": "x" for n in range(41)}}, "tags"),
        ({"tags": {f"t{n}": "x" for n in range(39)}}, "tags"),
        ({"tags": {}, "aws:defaultTags": {"tags": {"Owner": "a,b"}}}, "aws:defaultTags.tags.Owner"),
    ],
)
def test_one_mistake_is_one_error_at_its_path(stack, path):
    assert list(errors(**stack)) == [path]


@pytest.mark.parametrize(
    ("old", "new", "kinds"),
    [
        ({}, in_vpc(), {Kind.REFUSED, Kind.JOBS, Kind.ACCESS}),
        (in_vpc(), in_vpc(vpcId="vpc-00000002"), {Kind.REFUSED}),
        (in_vpc(), in_vpc(privateSubnets=PRIVATE | {"us-west-2a": "subnet-0000000c"}), {Kind.JOBS}),
        ({}, {"kmsKeyArn": KEY}, {Kind.JOBS, Kind.ACCESS}),
        ({"kmsKeyArn": KEY}, {}, {Kind.REFUSED, Kind.JOBS}),
        ({}, {"tags": TAGS}, {Kind.JOBS}),
        ({}, {"permissionsBoundary": BOUNDARY}, {Kind.ACCESS}),
        ({}, endpoint(public=False), {Kind.ACCESS}),
        (endpoint(allowedCidrs="203.0.113.0/24"), {}, {Kind.ACCESS}),
    ],
)
def test_diff_says_how_serious_an_edit_is(old, new, kinds):
    found = {change.kind for change in changes(plan(**old), plan(**new))}
    assert found - {Kind.COST, Kind.OTHER, Kind.SETTING} == kinds


def test_with_an_existing_cluster_the_rules_reach_the_roles_and_buckets():
    graph = Graph(read_settings(SHIPPED["existing-cluster"]) | RULES)
    assert all(TAGS.items() <= resource["inputs"]["tags"].items() for resource in filter(takes_tags, graph.resources))
    roles = [resource for resource in graph.resources if resource["type"] == "aws:iam/role:Role"]
    assert {resource["inputs"].get("permissionsBoundary") for resource in roles} == {BOUNDARY}
    assert len(graph.all("BucketServerSideEncryptionConfiguration")) == len(graph.all("Bucket")) > 0


@pytest.mark.parametrize("key", [{"keyState": "Disabled"}, {"keySpec": "RSA_2048"}])
def test_a_key_that_cannot_encrypt_is_refused_before_it_is_recorded(key, monkeypatch):
    change_aws_replies(monkeypatch, getKey=key)
    with pytest.raises(InvalidStackError, match="kmsKeyArn"):
        Graph(read_settings(SHIPPED["your-account"]))


BOTOCORE_PARTITIONS = json.loads((files("botocore") / "data" / "partitions.json").read_text())["partitions"]


@pytest.mark.parametrize("partition", BOTOCORE_PARTITIONS, ids=lambda partition: partition["id"])
def test_every_region_has_the_partition_and_the_dns_suffix_that_botocore_gives(partition):
    # botocore also lists names such as `aws-cn-global`, which are endpoints and not regions.
    regions = [region for region in partition["regions"] if not region.endswith("-global")]
    dns_suffix = partition["outputs"]["dnsSuffix"]
    assert regions
    for region in regions:
        cluster = ClusterPlan(name="lab", region=region, version="1.36", cidr="10.0.0.0/16", zones=(), login=AwsLogin())
        assert cluster.partition == partition["id"]
        assert eks_registry(region).endswith(f".{region}.{dns_suffix}")
        assert cluster.dns_suffix == dns_suffix


def test_arns_are_in_the_partition_of_the_stacks_region():
    in_sovereign_cloud = {"aws:region": "eusc-de-east-1", "cluster": {"zones": ["eusc-de-east-1a", "eusc-de-east-1b"]}}
    attachments = Graph(settings(**NO_SERVICES, **in_sovereign_cloud)).all("RolePolicyAttachment")
    assert {attachment["inputs"]["policyArn"].split(":")[1] for attachment in attachments} == {"aws-eusc"}
