"""Lets a test act as EKS's node monitoring agent and node repair, neither of which the emulator runs."""

import json
from uuid import uuid4

from sandbox.errors import SandboxError
from sandbox.nodes.api import Api, Object, now
from sandbox.state import Sandbox

_ADD_ON = "eks-node-monitoring-agent"


def report_xid(sandbox: Sandbox, node_name: str, xid: int) -> None:
    """Reports an error of NVIDIA's driver as the oldest agents do, which take XIDs 13 and 31 for faults too."""
    eks = sandbox.aws("eks")
    (cluster,) = eks.list_clusters()["clusters"]
    if _ADD_ON not in eks.list_addons(clusterName=cluster)["addons"]:
        raise SandboxError(f"The cluster lacks the add-on {_ADD_ON}, so nothing would report the fault.")
    values = json.loads(
        eks.describe_addon(clusterName=cluster, addonName=_ADD_ON)["addon"].get("configurationValues", "{}")
    )
    # The agent learns of XIDs from its DCGM server, whose pod tolerates no taint by default.
    has_taints = Api(sandbox).get(f"/api/v1/nodes/{node_name}")["spec"].get("taints")
    has_server = not has_taints or {"operator": "Exists"} in values.get("dcgmAgent", {}).get("tolerations", [])
    _patch_status(sandbox, node_name, "False", f"NvidiaXID{xid}Error" if has_server else "DCGMError", {})


def reboot(sandbox: Sandbox, node_name: str) -> None:
    """Changes the node's status as a reboot that clears the fault would. The node's pods are not restarted."""
    _patch_status(sandbox, node_name, "True", "NvidiaGPUIsReady", {"bootID": str(uuid4())})


def _patch_status(sandbox: Sandbox, node_name: str, status: str, reason: str, node_info: Object) -> None:
    condition = {"type": "AcceleratedHardwareReady", "status": status, "reason": reason, "lastTransitionTime": now()}
    patch = {"status": {"conditions": [condition], "nodeInfo": node_info}}
    Api(sandbox).patch(f"/api/v1/nodes/{node_name}/status", patch)
