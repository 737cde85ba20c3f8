"""Traefik, and what `ml-platform connect` needs to reach it."""

import json
from dataclasses import dataclass

import pulumi

from ..plan import pod_security
from ..plan.charts import Release
from ..plan.front_door import FrontDoor
from ..plan.names import FRONT_DOOR, MEMBERS_GROUP
from . import manifests
from .manifests import rule
from .objects import KubernetesComponent


@dataclass(frozen=True)
class IngressArgs:
    release: Release
    door: FrontDoor


class Ingress(KubernetesComponent):
    def __init__(self, name: str, args: IngressArgs, opts: pulumi.ResourceOptions | None = None) -> None:
        super().__init__(name, opts)
        workload = args.release.workload
        # A namespace of its own, because the right to forward ports cannot be limited to some of a namespace's pods.
        namespace = self.add(manifests.namespace(workload.namespace, pod_security.level([workload.pod], "baseline")))
        self.controller = self.install(args.release, namespace)
        data = {"addresses": json.dumps(args.door.addresses), "tls": args.door.tls}
        self.add(manifests.config_map(FRONT_DOOR, data, workload.namespace), namespace)
        tunnel = [
            rule("", ["configmaps"], ["get"], [FRONT_DOOR]),
            rule("", ["pods", "services"], ["get", "list"]),
            rule("", ["pods/portforward"], ["get", "create"]),
        ]
        role = manifests.role("ml-platform-connect", tunnel, workload.namespace)
        self.grant(role, manifests.group(MEMBERS_GROUP), namespace)
        self.register_outputs({})
