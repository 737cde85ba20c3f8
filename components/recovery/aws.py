"""Finds the AWS resource that a create with given inputs made, and returns the ID by which Pulumi imports it.

Every search uses something that no other stack has: a unique name, or the ID of another of the stack's resources.
A resource that only its Name tag identifies is a match only while nothing uses it.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from botocore.exceptions import ClientError, WaiterError

from ..clients.aws import Account, get_error_code
from ..config.values import Json

Finder = Callable[[Account, Json], list[str]]
"""Takes a resource's inputs, and returns the import ID of each match."""

_NOT_FOUND_CODE = re.compile("NotFound|Unknown")
# Terraform's AWS provider, which Pulumi's is built on, adds this to a name prefix.
_GENERATED_SUFFIX = "[0-9a-f]{26}"

SAFE_TO_REPEAT = {
    "acm/certificateValidation",
    "autoscaling/attachment",
    "autoscaling/tag",
    "cloudwatch/metricAlarm",
    "ec2/tag",
    "efs/backupPolicy",
    "efs/fileSystemPolicy",
    "eks/accessPolicyAssociation",
    "iam/rolePolicy",
    "iam/rolePolicyAttachment",
    "s3/bucketLifecycleConfiguration",
    "s3/bucketPolicy",
    "s3/bucketPublicAccessBlock",
    "s3/bucketServerSideEncryptionConfiguration",
    "s3/bucketVersioning",
    "sns/topicSubscription",
}
"""The kinds for which a second create has the same effect as the first."""

UNIDENTIFIABLE = {
    "acm/certificate",
    "ec2/launchTemplate",
    "efs/fileSystem",
    "iam/role",
    "lb/targetGroup",
    "s3/bucket",
    "sns/topic",
}
"""The kinds for which nothing proves which stack made a resource. A duplicate is free, and blocks nothing."""


def find(account: Account, kind: str, inputs: Json) -> list[str]:
    """Waits until AWS has finished creating each match, because the resources that depend on it need it ready."""
    try:
        return FINDERS[kind](account, inputs)
    except ClientError as error:
        if _NOT_FOUND_CODE.search(get_error_code(error)):
            return []
        raise


def _wait(account: Account, service: str, waiter: str, **request: Any) -> None:
    # A resource that failed must join the state too, so that Pulumi can replace or delete it.
    with suppress(WaiterError):
        account.client(service).get_waiter(waiter).wait(**request)


def _describe_ec2(account: Account, ec2_type: str, filters: dict[str, str]) -> list[Json]:
    """For the type NatGateway, for example, calls `describe_nat_gateways`. Leaves out deleted resources."""
    snake_case = re.sub("(?<!^)([A-Z])", r"_\1", ec2_type).lower()
    describe = getattr(account.client("ec2"), f"describe_{snake_case}s")
    reply = describe(Filters=[{"Name": name, "Values": [value]} for name, value in filters.items()])
    return [item for item in reply[f"{ec2_type}s"] if str(item.get("State")).lower() not in ("deleting", "deleted")]


def _find_ec2_ids(account: Account, inputs: Json, *, ec2_type: str, input_by_filter: dict[str, str]) -> list[str]:
    """`input_by_filter` maps each of EC2's filters to the input that holds its value."""
    filters = {name: inputs[input_name] for name, input_name in input_by_filter.items()}
    # The stack's Name tags start with the cluster's name.
    if "Name" in inputs.get("tags", {}):
        filters["tag:Name"] = inputs["tags"]["Name"]
    id_key = "GroupId" if ec2_type == "SecurityGroup" else f"{ec2_type}Id"
    return [item[id_key] for item in _describe_ec2(account, ec2_type, filters)]


def _find_vpc(account: Account, inputs: Json) -> list[str]:
    """Another project's stack may have the same name, but a VPC that Pulumi never recorded has no subnets yet."""
    vpc_ids = _find_ec2_ids(account, inputs, ec2_type="Vpc", input_by_filter={"cidr": "cidrBlock"})
    return [vpc_id for vpc_id in vpc_ids if not _describe_ec2(account, "Subnet", {"vpc-id": vpc_id})]


def _find_internet_gateway(account: Account, inputs: Json) -> list[str]:
    return [
        gateway["InternetGatewayId"]
        for gateway in _describe_ec2(account, "InternetGateway", {"tag:Name": inputs["tags"]["Name"]})
        if all(attachment["VpcId"] == inputs["vpcId"] for attachment in gateway.get("Attachments", []))
    ]


def _find_elastic_ip(account: Account, inputs: Json) -> list[str]:
    filters = [{"Name": "tag:Name", "Values": [inputs["tags"]["Name"]]}]
    addresses = account.client("ec2").describe_addresses(Filters=filters)["Addresses"]
    return [address["AllocationId"] for address in addresses if not address.get("AssociationId")]


def _find_nat_gateway(account: Account, inputs: Json) -> list[str]:
    gateway_ids = _find_ec2_ids(account, inputs, ec2_type="NatGateway", input_by_filter={"subnet-id": "subnetId"})
    for gateway_id in gateway_ids:
        _wait(account, "ec2", "nat_gateway_available", NatGatewayIds=[gateway_id])
    return gateway_ids


def _find_route(account: Account, inputs: Json) -> list[str]:
    table_id = inputs["routeTableId"]
    destination = inputs["destinationCidrBlock"]
    return [
        f"{table_id}_{destination}"
        for table in _describe_ec2(account, "RouteTable", {"route-table-id": table_id})
        for route in table["Routes"]
        if route.get("DestinationCidrBlock") == destination
    ]


def _find_route_table_association(account: Account, inputs: Json) -> list[str]:
    table_id = inputs["routeTableId"]
    subnet_id = inputs["subnetId"]
    tables = _describe_ec2(account, "RouteTable", {"route-table-id": table_id, "association.subnet-id": subnet_id})
    return [f"{subnet_id}/{table_id}"] if tables else []


def _find_placement_group(account: Account, inputs: Json) -> list[str]:
    return [group["GroupName"] for group in _describe_ec2(account, "PlacementGroup", {"group-name": inputs["name"]})]


def _find_security_group_rule(account: Account, inputs: Json, *, is_egress: bool) -> list[str]:
    return [
        rule["SecurityGroupRuleId"]
        for rule in _describe_ec2(account, "SecurityGroupRule", {"group-id": inputs["securityGroupId"]})
        if rule["IsEgress"] == is_egress
        and rule["IpProtocol"] == inputs["ipProtocol"]
        and rule.get("FromPort", -1) == inputs.get("fromPort", -1)
        and rule.get("CidrIpv4") == inputs.get("cidrIpv4")
        and rule.get("ReferencedGroupInfo", {}).get("GroupId") == inputs.get("referencedSecurityGroupId")
    ]


def _find_cluster(account: Account, inputs: Json) -> list[str]:
    cluster = account.find_eks_cluster(inputs["name"])
    # Another stack may have a cluster of this name, but not with this stack's role.
    if not cluster or cluster["roleArn"] != inputs["roleArn"]:
        return []
    _wait(account, "eks", "cluster_active", name=inputs["name"])
    return [inputs["name"]]


def _find_node_group(account: Account, inputs: Json) -> list[str]:
    cluster_name = inputs["clusterName"]
    pattern = re.escape(inputs["nodeGroupNamePrefix"]) + _GENERATED_SUFFIX
    all_names = account.list_all("eks", "list_nodegroups", key="nodegroups", clusterName=cluster_name)
    names = [name for name in all_names if re.fullmatch(pattern, name)]
    for name in names:
        _wait(account, "eks", "nodegroup_active", clusterName=cluster_name, nodegroupName=name)
    return [f"{cluster_name}:{name}" for name in names]


def _find_addon(account: Account, inputs: Json) -> list[str]:
    request = {"clusterName": inputs["clusterName"], "addonName": inputs["addonName"]}
    account.client("eks").describe_addon(**request)  # Raises if there is no such add-on.
    _wait(account, "eks", "addon_active", **request)
    return [f"{inputs['clusterName']}:{inputs['addonName']}"]


def _find_access_entry(account: Account, inputs: Json) -> list[str]:
    request = {"clusterName": inputs["clusterName"], "principalArn": inputs["principalArn"]}
    account.client("eks").describe_access_entry(**request)  # Raises if there is no such entry.
    return [f"{inputs['clusterName']}:{inputs['principalArn']}"]


def _find_pod_identity_association(account: Account, inputs: Json) -> list[str]:
    eks = account.client("eks")
    cluster_name = inputs["clusterName"]
    listing = eks.list_pod_identity_associations(
        clusterName=cluster_name, namespace=inputs["namespace"], serviceAccount=inputs["serviceAccount"]
    )
    ids = []
    for summary in listing["associations"]:
        reply = eks.describe_pod_identity_association(clusterName=cluster_name, associationId=summary["associationId"])
        association = reply["association"]
        if association["roleArn"] == inputs["roleArn"] and association["serviceAccount"] == inputs["serviceAccount"]:
            ids.append(f"{cluster_name},{association['associationId']}")
    return ids


def _find_load_balancer(account: Account, inputs: Json) -> list[str]:
    arns = [
        balancer["LoadBalancerArn"]
        for balancer in account.list_all("elbv2", "describe_load_balancers", key="LoadBalancers")
        if balancer.get("SecurityGroups") == inputs["securityGroups"]
    ]
    for arn in arns:
        _wait(account, "elbv2", "load_balancer_available", LoadBalancerArns=[arn])
    return arns


def _find_listener(account: Account, inputs: Json) -> list[str]:
    balancer_arn = inputs["loadBalancerArn"]
    listeners = account.list_all("elbv2", "describe_listeners", key="Listeners", LoadBalancerArn=balancer_arn)
    return [listener["ListenerArn"] for listener in listeners if listener["Port"] == inputs["port"]]


def _find_database(account: Account, inputs: Json) -> list[str]:
    identifiers = [
        database["DBInstanceIdentifier"]
        for database in account.list_all("rds", "describe_db_instances", key="DBInstances")
        if database.get("DBSubnetGroup", {}).get("DBSubnetGroupName") == inputs["dbSubnetGroupName"]
    ]
    for identifier in identifiers:
        _wait(account, "rds", "db_instance_available", DBInstanceIdentifier=identifier)
    return identifiers


def _find_subnet_group(account: Account, inputs: Json) -> list[str]:
    groups = account.client("rds").describe_db_subnet_groups(DBSubnetGroupName=inputs["name"])["DBSubnetGroups"]
    return [group["DBSubnetGroupName"] for group in groups]


def _find_mount_target(account: Account, inputs: Json) -> list[str]:
    targets = account.client("efs").describe_mount_targets(FileSystemId=inputs["fileSystemId"])["MountTargets"]
    return [target["MountTargetId"] for target in targets if target["SubnetId"] == inputs["subnetId"]]


def _find_access_point(account: Account, inputs: Json) -> list[str]:
    points = account.list_all("efs", "describe_access_points", key="AccessPoints", FileSystemId=inputs["fileSystemId"])
    return [point["AccessPointId"] for point in points if point.get("Name") == inputs["tags"]["Name"]]


def _find_log_group(account: Account, inputs: Json) -> list[str]:
    """EKS or another stack may have created a log group of the same name, but not with this stack's tags."""
    name = inputs["name"]
    for group in account.list_all("logs", "describe_log_groups", key="logGroups", logGroupNamePrefix=name):
        if group["logGroupName"] == name:
            reply = account.client("logs").list_tags_for_resource(resourceArn=group["arn"].removesuffix(":*"))
            has_stack_tags = inputs["tags"].items() <= reply.get("tags", {}).items()
            return [name] if has_stack_tags else []
    return []


def _find_dns_record(account: Account, inputs: Json) -> list[str]:
    zone_id = inputs["zoneId"]
    wanted_targets = inputs.get("records") or [alias["name"] for alias in inputs["aliases"]]
    records = account.list_all("route53", "list_resource_record_sets", key="ResourceRecordSets", HostedZoneId=zone_id)
    return [
        f"{zone_id}_{inputs['name']}_{inputs['type']}"
        for record in records
        if record["Name"].rstrip(".") == inputs["name"].rstrip(".")
        and record["Type"] == inputs["type"]
        and _read_record_targets(record) == {target.rstrip(".") for target in wanted_targets}
    ]


def _read_record_targets(record: Json) -> set[str]:
    if "AliasTarget" in record:
        return {record["AliasTarget"]["DNSName"].rstrip(".")}
    return {entry["Value"].rstrip(".") for entry in record["ResourceRecords"]}


FINDERS: dict[str, Finder] = {
    "cloudwatch/logGroup": _find_log_group,
    "ec2/eip": _find_elastic_ip,
    "ec2/internetGateway": _find_internet_gateway,
    "ec2/natGateway": _find_nat_gateway,
    "ec2/placementGroup": _find_placement_group,
    "ec2/route": _find_route,
    "ec2/routeTable": partial(_find_ec2_ids, ec2_type="RouteTable", input_by_filter={"vpc-id": "vpcId"}),
    "ec2/routeTableAssociation": _find_route_table_association,
    "ec2/securityGroup": partial(
        _find_ec2_ids, ec2_type="SecurityGroup", input_by_filter={"vpc-id": "vpcId", "group-name": "name"}
    ),
    "ec2/subnet": partial(
        _find_ec2_ids, ec2_type="Subnet", input_by_filter={"vpc-id": "vpcId", "cidr-block": "cidrBlock"}
    ),
    "ec2/vpc": _find_vpc,
    "ec2/vpcEndpoint": partial(_find_ec2_ids, ec2_type="VpcEndpoint", input_by_filter={"vpc-id": "vpcId"}),
    "efs/accessPoint": _find_access_point,
    "efs/mountTarget": _find_mount_target,
    "eks/accessEntry": _find_access_entry,
    "eks/addon": _find_addon,
    "eks/cluster": _find_cluster,
    "eks/nodeGroup": _find_node_group,
    "eks/podIdentityAssociation": _find_pod_identity_association,
    "lb/listener": _find_listener,
    "lb/loadBalancer": _find_load_balancer,
    "rds/instance": _find_database,
    "rds/subnetGroup": _find_subnet_group,
    "route53/record": _find_dns_record,
    "vpc/securityGroupEgressRule": partial(_find_security_group_rule, is_egress=True),
    "vpc/securityGroupIngressRule": partial(_find_security_group_rule, is_egress=False),
}
