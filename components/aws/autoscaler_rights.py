"""What Cluster Autoscaler may do in the account."""

from ..config.values import Json
from ..plan.cluster import ClusterPlan
from .role import allow

# None of these can be limited to a resource.
_READS = [
    "autoscaling:DescribeAutoScalingGroups",
    "autoscaling:DescribeAutoScalingInstances",
    "autoscaling:DescribeLaunchConfigurations",
    "autoscaling:DescribeScalingActivities",
    "ec2:DescribeImages",
    "ec2:DescribeInstanceTypes",
    "ec2:DescribeLaunchTemplateVersions",
    "ec2:GetInstanceTypesFromInstanceRequirements",
]


def autoscaler_rights(cluster: ClusterPlan) -> list[Json]:
    partition, region = cluster.partition, cluster.region
    return [
        allow(_READS, ["*"]),
        allow(["eks:DescribeNodegroup"], [f"arn:{partition}:eks:{region}:*:nodegroup/{cluster.name}/*/*"]),
        allow(
            ["autoscaling:SetDesiredCapacity", "autoscaling:TerminateInstanceInAutoScalingGroup"],
            [f"arn:{partition}:autoscaling:{region}:*:autoScalingGroup:*:autoScalingGroupName/eks-*"],
            {"StringEquals": {f"aws:ResourceTag/k8s.io/cluster-autoscaler/{cluster.name}": "owned"}},
        ),
    ]
