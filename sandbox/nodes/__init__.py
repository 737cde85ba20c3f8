"""The stand-in for everything that runs on EKS nodes: their boot, the kubelet, volumes and the pod network."""

from sandbox import tools
from sandbox.nodes import mirror
from sandbox.twins import backups, clearml, mlflow
from sandbox.twins.clearml import web


def install() -> None:
    """Fetches what the nodes run. Their own process cannot: it has no way out of the sandbox."""
    tools.go_bin("kubelet-api")
    backups.install()
    mlflow.install()
    clearml.client_bin()
    web.install()
    mirror.install()
