"""The two Helm charts as local folders, since chart registries may be out of reach.

Kueue's is the real one, less its visibility API. Traefik's is a stand-in that reads the same values.
"""

import json
import shutil
from pathlib import Path
from typing import Any

from sandbox import tools
from sandbox.state import Sandbox

# Traefik watches all of these, and serves no route until each one can be listed.
TRAEFIK_KINDS = (
    "IngressRoute",
    "IngressRouteTCP",
    "IngressRouteUDP",
    "Middleware",
    "MiddlewareTCP",
    "ServersTransport",
    "ServersTransportTCP",
    "TLSOption",
    "TLSStore",
    "TraefikService",
)


def location(sandbox: Sandbox, chart: str) -> Path:
    return sandbox.dir / "charts" / chart


def write(sandbox: Sandbox) -> None:
    # An aggregated API that does not answer would block the deletion of every namespace.
    shutil.copytree(tools.kueue_chart(), location(sandbox, "kueue"), ignore=shutil.ignore_patterns("visibility"))

    # Under crds/, as in the real chart, so that Helm never upgrades or removes them.
    crds = shutil.copytree(Path(__file__).with_name("traefik"), location(sandbox, "traefik")) / "crds"
    crds.mkdir()
    for kind in TRAEFIK_KINDS:
        (crds / f"{kind.lower()}.yaml").write_text(json.dumps(_schemaless_crd(kind)))


def _schemaless_crd(kind: str) -> dict[str, Any]:
    plural = f"{kind.lower()}s"
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.traefik.io"},
        "spec": {
            "group": "traefik.io",
            "names": {"kind": kind, "plural": plural},
            "scope": "Namespaced",
            "versions": [{"name": "v1alpha1", "served": True, "storage": True, "schema": schema}],
        },
    }
