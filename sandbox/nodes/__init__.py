"""The stand-in for everything that runs on EKS nodes: their boot, the kubelet, volumes and the pod network."""

from sandbox import tools
from sandbox.local_processes import backups, clearml, mlflow, sign_on
from sandbox.local_processes.clearml import web
from sandbox.nodes import mirror


def install() -> None:
    """Installs the programs that pods run. The nodes' process cannot, because it has no access to a network."""
    tools.go_bin("kubelet-api")
    backups.install()
    mlflow.install()
    clearml.client_bin()
    web.install()
    sign_on.install()
    mirror.install()
