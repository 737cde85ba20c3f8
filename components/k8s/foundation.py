"""What the servers stand on: their namespace, and the class of their volumes."""

from dataclasses import dataclass

import pulumi

from ..plan.names import SERVERS_NAMESPACE
from . import manifests
from .objects import KubernetesComponent


@dataclass(frozen=True)
class FoundationArgs:
    servers_security: str | None
    """The Pod Security level of the servers' namespace. None if there are no servers."""
    protect: bool


class Foundation(KubernetesComponent):
    def __init__(self, name: str, args: FoundationArgs, opts: pulumi.ResourceOptions | None = None) -> None:
        super().__init__(name, opts)
        storage_class = manifests.manifest(
            "storage.k8s.io/v1",
            "StorageClass",
            manifests.STORAGE_CLASS,
            provisioner="ebs.csi.aws.com",
            parameters={"type": "gp3", "encrypted": "true"},
            # A volume is in one zone, so it is made only once its pod has a node.
            volumeBindingMode="WaitForFirstConsumer",
            allowVolumeExpansion=True,
        )
        default = {"storageclass.kubernetes.io/is-default-class": "true"}
        self.storage_class = self.add(manifests.annotated(storage_class, default))
        self.namespace = None
        if args.servers_security:
            # Deleting a namespace deletes the claims in it, whatever protects them.
            servers = manifests.namespace(SERVERS_NAMESPACE, args.servers_security)
            self.namespace = self.add(servers, protect=args.protect)
        self.register_outputs({})
