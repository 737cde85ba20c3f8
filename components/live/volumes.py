"""The cluster's PersistentVolumes. A provisioner creates them, so they are not in Pulumi's state."""

import json
from collections.abc import Collection

from ..clients.kubectl import Kubectl
from ..plan.safety.volumes import RETAINED, ClusterVolumes, LiveVolume, read_volumes
from ..plan.scheduling.job_kinds import JobKind


class ClusterAccess:
    """Reads one cluster, and patches its volumes. Every method raises PlatformError when kubectl fails."""

    def __init__(self, *, kubeconfig: str | None = None, context: str | None = None) -> None:
        """Give a kubeconfig's text for a cluster that the stack created, or the context of an existing cluster."""
        if not (kubeconfig or context):
            raise ValueError("Give a kubeconfig or a context. The user's current context may be another cluster.")
        self._kubectl = Kubectl(kubeconfig=kubeconfig) if kubeconfig else Kubectl(context=context)

    def volumes(self) -> ClusterVolumes:
        kinds = "namespaces,persistentvolumes,persistentvolumeclaims"
        return read_volumes(self._kubectl.get(kinds, "--all-namespaces"))

    def list_teams_jobs(self, kind: JobKind, namespaces: Collection[str]) -> list[str]:
        """Each as NAMESPACE/NAME."""
        found = [job["metadata"] for job in self._kubectl.get(f"{kind.resource}.{kind.api_group}", "--all-namespaces")]
        return [f"{job['namespace']}/{job['name']}" for job in found if job["namespace"] in namespaces]

    def set_reclaim_policy(self, volume: LiveVolume, policy: str) -> None:
        patch = {
            "metadata": {"annotations": {RETAINED: "true"}},
            "spec": {"persistentVolumeReclaimPolicy": policy},
        }
        self._kubectl.run("patch", "persistentvolume", volume.name, "--type=merge", f"--patch={json.dumps(patch)}")
