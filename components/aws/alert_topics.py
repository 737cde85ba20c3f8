"""The SNS topics that carry alerts to e-mail, and the alarm that notices when monitoring stops."""

from collections.abc import Sequence
from dataclasses import dataclass

import pulumi
from pulumi_aws import cloudwatch, sns

from ..component import Component
from ..manifests.names import slug
from .role import allow

_PERIOD_SECONDS = 300
_SILENT_PERIODS = 3


@dataclass(frozen=True, kw_only=True)
class AlertTopicsArgs:
    cluster_name: str
    addresses: Sequence[str]


class AlertTopics(Component):
    """A topic for people, and a topic for a heartbeat. CloudWatch tells the first if the second falls silent.

    Neither topic is encrypted: CloudWatch cannot use AWS's own key for SNS, and a key of the user's would need a
    policy for CloudWatch, without which the alarm would fail in silence.
    """

    TYPE = "ml-platform:aws:AlertTopics"

    def __init__(self, name: str, args: AlertTopicsArgs, opts: pulumi.ResourceOptions | None = None) -> None:
        super().__init__(name, opts)
        prefix = slug(args.cluster_name)
        alerts = sns.Topic(name, name_prefix=f"{prefix}-alerts-", opts=self.child())
        heartbeat = sns.Topic(f"{name}-heartbeat", name_prefix=f"{prefix}-heartbeat-", opts=self.child())
        for address in dict.fromkeys(args.addresses):
            sns.TopicSubscription(address, topic=alerts.arn, protocol="email", endpoint=address, opts=self.child())
        cloudwatch.MetricAlarm(
            name,
            name=f"{prefix}-monitoring-stopped",
            alarm_description=f"The monitoring of {args.cluster_name} has sent no heartbeat for "
            f"{_SILENT_PERIODS * _PERIOD_SECONDS // 60} minutes, so no other alert can reach you. Prometheus, "
            "Alertmanager or the whole cluster is down. Fix: docs/monitoring.md#heartbeat",
            namespace="AWS/SNS",
            metric_name="NumberOfMessagesPublished",
            dimensions={"TopicName": heartbeat.name},
            statistic="Sum",
            period=_PERIOD_SECONDS,
            evaluation_periods=_SILENT_PERIODS,
            comparison_operator="LessThanThreshold",
            threshold=1,
            # A silent topic reports no metric at all.
            treat_missing_data="breaching",
            alarm_actions=[alerts.arn],
            ok_actions=[alerts.arn],
            opts=self.child(),
        )
        self.alerts_arn, self.heartbeat_arn = alerts.arn, heartbeat.arn
        self.publish = [allow(["sns:Publish"], [alerts.arn, heartbeat.arn])]
        """The policy statements for Alertmanager's role."""
        self.register_outputs({})
