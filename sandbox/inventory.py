"""Lists what a sandbox holds, through the public APIs. Compare two lists to see what a deploy made or left behind."""

import json
import subprocess

import jmespath  # type: ignore[import-untyped]

from sandbox.state import Sandbox

# Each row is a boto3 service, an operation, and the JMESPath to the names in the operation's reply.
AWS_LISTINGS = (
    ("acm", "list_certificates", "CertificateSummaryList[].CertificateArn"),
    ("autoscaling", "describe_auto_scaling_groups", "AutoScalingGroups[].AutoScalingGroupName"),
    ("cloudwatch", "describe_alarms", "MetricAlarms[].AlarmName"),
    ("ec2", "describe_addresses", "Addresses[].AllocationId"),
    ("ec2", "describe_instances", "Reservations[].Instances[] | [?State.Name != 'terminated'].InstanceId"),
    ("ec2", "describe_internet_gateways", "InternetGateways[].InternetGatewayId"),
    ("ec2", "describe_launch_templates", "LaunchTemplates[].LaunchTemplateName"),
    ("ec2", "describe_nat_gateways", "NatGateways[?State != 'deleted'].NatGatewayId"),
    ("ec2", "describe_network_interfaces", "NetworkInterfaces[].join(' ', [NetworkInterfaceId, Description || ''])"),
    ("ec2", "describe_placement_groups", "PlacementGroups[].GroupName"),
    ("ec2", "describe_route_tables", "RouteTables[].RouteTableId"),
    ("ec2", "describe_security_groups", "SecurityGroups[].join(' ', [GroupId, GroupName])"),
    ("ec2", "describe_subnets", "Subnets[].SubnetId"),
    ("ec2", "describe_volumes", "Volumes[].VolumeId"),
    ("ec2", "describe_vpc_endpoints", "VpcEndpoints[?State != 'deleted'].VpcEndpointId"),
    ("ec2", "describe_vpcs", "Vpcs[].VpcId"),
    ("efs", "describe_access_points", "AccessPoints[].AccessPointId"),
    # Mount targets need no row, because a filesystem cannot be deleted while it has any.
    ("efs", "describe_file_systems", "FileSystems[].FileSystemId"),
    ("eks", "list_clusters", "clusters"),  # Every other EKS resource belongs to a cluster.
    ("elbv2", "describe_load_balancers", "LoadBalancers[].LoadBalancerName"),
    ("elbv2", "describe_target_groups", "TargetGroups[].TargetGroupName"),
    ("iam", "list_roles", "Roles[].RoleName"),
    ("logs", "describe_log_groups", "logGroups[].logGroupName"),
    ("rds", "describe_db_instances", "DBInstances[].DBInstanceIdentifier"),
    ("rds", "describe_db_subnet_groups", "DBSubnetGroups[].DBSubnetGroupName"),
    ("s3", "list_buckets", "Buckets[].Name"),
    ("sns", "list_topics", "Topics[].TopicArn"),
)
# Kubernetes writes these kinds as time passes, whatever is deployed.
KUBERNETES_NOISE = {"componentstatuses", "events", "events.events.k8s.io"}


def aws_resources(sandbox: Sandbox) -> set[str]:
    """One line for each resource. A new emulator is not empty: like a new AWS account, it has a default VPC."""
    clients = {service: sandbox.aws(service) for service in {service for service, _, _ in AWS_LISTINGS}}
    found = {
        f"{service} {operation.partition('_')[2]}: {name}"
        for service, operation, path in AWS_LISTINGS
        for name in jmespath.search(path, getattr(clients[service], operation)()) or []
    }
    route53 = sandbox.aws("route53")
    for zone in route53.list_hosted_zones()["HostedZones"]:
        records = route53.list_resource_record_sets(HostedZoneId=zone["Id"])["ResourceRecordSets"]
        found |= {f"route53 records: {record['Type']} {record['Name']}" for record in records}
    return found


def kubernetes_objects(sandbox: Sandbox) -> set[str]:
    """Every object of every kind that the API server can list."""
    kinds = set(_kubectl(sandbox, "api-resources", "--verbs=list", "--output=name").split()) - KUBERNETES_NOISE
    items = json.loads(_kubectl(sandbox, "get", ",".join(sorted(kinds)), "--all-namespaces", "--output=json"))["items"]
    return {f"{item['kind']} {item['metadata'].get('namespace', '')}/{item['metadata']['name']}" for item in items}


def _kubectl(sandbox: Sandbox, *arguments: str) -> str:
    command = [str(sandbox.bin / "kubectl"), *arguments]
    return subprocess.run(command, env=sandbox.env(), capture_output=True, text=True, check=True).stdout
