"""A stand-in for the kubelets' /metrics. It checks the client's rights as a kubelet does, and reports on volumes."""

import contextlib
import threading
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from flask import Flask, Response, abort, request
from kubernetes.utils import parse_quantity
from werkzeug.serving import make_server

from sandbox.nodes.api import Api
from sandbox.nodes.volumes import volume_folder
from sandbox.state import Sandbox


@cache
def serve(sandbox: Sandbox) -> str:
    """Starts the server in a thread of this process, and returns its address."""
    api, app = Api(sandbox), Flask(__name__)

    @app.get("/metrics")
    def metrics() -> Response:
        node = request.args["node"]
        _require_right(api, request.headers.get("Authorization", "").removeprefix("Bearer "), node)
        return Response("".join(_describe_volumes(sandbox, api, node)), mimetype="text/plain")

    certificate = (str(sandbox.serving_cert), str(sandbox.serving_key))
    server = make_server("127.0.0.1", 0, app, threaded=True, ssl_context=certificate)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"127.0.0.1:{server.port}"


def _require_right(api: Api, token: str, node: str) -> None:
    review = {"spec": {"token": token or abort(401)}}
    status = api.create("/apis/authentication.k8s.io/v1/tokenreviews", review)["status"]
    if not status.get("authenticated"):
        abort(401)
    attributes = {"verb": "get", "resource": "nodes", "subresource": "metrics", "name": node}
    spec = {"user": status["user"]["username"], "groups": status["user"]["groups"], "resourceAttributes": attributes}
    if not api.create("/apis/authorization.k8s.io/v1/subjectaccessreviews", {"spec": spec})["status"]["allowed"]:
        abort(403)


def _describe_volumes(sandbox: Sandbox, api: Api, node: str) -> Iterator[str]:
    """A kubelet reports only the claims that its running pods mount."""
    pods = api.get(f"/api/v1/pods?fieldSelector=spec.nodeName={node},status.phase=Running")["items"]
    mounted = {
        (pod["metadata"]["namespace"], volume["persistentVolumeClaim"]["claimName"])
        for pod in pods
        for volume in pod["spec"].get("volumes", [])
        if "persistentVolumeClaim" in volume
    }
    for spec in (volume["spec"] for volume in api.get("/api/v1/persistentvolumes")["items"]):
        claim = spec.get("claimRef", {})
        if "csi" in spec and (claim.get("namespace"), claim.get("name")) in mounted:
            labels = f'{{namespace="{claim["namespace"]}",persistentvolumeclaim="{claim["name"]}"}}'
            capacity = int(parse_quantity(spec["capacity"]["storage"]))
            available = max(capacity - _sum_sizes(volume_folder(sandbox, spec, node)), 0)
            yield f"kubelet_volume_stats_capacity_bytes{labels} {capacity}\n"
            yield f"kubelet_volume_stats_available_bytes{labels} {available}\n"


def _sum_sizes(folder: Path) -> int:
    size = 0
    for path in folder.rglob("*"):
        with contextlib.suppress(FileNotFoundError):  # The server may delete a file meanwhile.
            size += path.lstat().st_size
    return size
