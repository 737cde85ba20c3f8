"""EKS's delivery of control plane logs to CloudWatch."""

from typing import Any

from moto.logs.models import logs_backends

from sandbox.state import ACCOUNT_ID


def deliver(cluster: dict[str, Any], region: str) -> None:
    """No records are written. But as in AWS, a cluster that logs makes its group whenever the group is missing."""
    setups = cluster.get("logging", {}).get("clusterLogging", [])
    if not any(setup.get("enabled") and setup.get("types") for setup in setups):
        return
    logs, name = logs_backends[ACCOUNT_ID][region], f"/aws/eks/{cluster['name']}/cluster"
    if name not in logs.groups:
        logs.create_log_group(name, {})
