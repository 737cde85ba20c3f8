"""A stand-in for dcgm-exporter on one node. A GPU is as busy as the annotation of the pod that holds it says."""

import argparse
import json
import logging
from pathlib import Path

from flask import Flask, Response
from werkzeug.serving import make_server

from sandbox.nodes.api import Api, Object
from sandbox.state import Sandbox

UTILIZATION = "sandbox.ml-platform.io/gpu-utilization"
"""A pod's annotation, from 0 to 100. Without it the pod's GPUs are idle."""
GPU = "nvidia.com/gpu"
# For each field: its value on an idle GPU, and what each percent of use adds.
_FIELDS = {"DCGM_FI_DEV_GPU_UTIL": (0, 1), "DCGM_FI_DEV_FB_USED": (0, 200), "DCGM_FI_DEV_GPU_TEMP": (30, 0.4)}


class Gpus:
    """The GPUs of one node. As with the device plugin, a pod keeps the same GPUs for as long as it runs."""

    def __init__(self, api: Api, node: str) -> None:
        self._api, self._node = api, node
        self._holders: dict[int, str] = {}

    def read(self) -> list[Object | None]:
        """The pod that holds each GPU."""
        count = int(self._api.get(f"/api/v1/nodes/{self._node}")["status"]["capacity"].get(GPU, 0))
        listed = self._api.get(f"/api/v1/pods?fieldSelector=spec.nodeName={self._node},status.phase=Running")["items"]
        pods = {pod["metadata"]["uid"]: pod for pod in listed}
        self._holders = {index: uid for index, uid in self._holders.items() if uid in pods}
        for uid in pods.keys() - self._holders.values():
            limits = [container["resources"].get("limits", {}) for container in pods[uid]["spec"]["containers"]]
            free = [index for index in range(count) if index not in self._holders]
            self._holders |= dict.fromkeys(free[: sum(int(limit.get(GPU, 0)) for limit in limits)], uid)
        return [pods[self._holders[index]] if index in self._holders else None for index in range(count)]


def format_metrics(holders: list[Object | None], fields: list[str], node: str, *, name_pods: bool) -> str:
    lines = []
    for field in fields:
        idle, per_percent = _FIELDS[field]
        lines.append(f"# TYPE {field} gauge")
        for index, pod in enumerate(holders):
            labels = {"gpu": str(index), "UUID": f"GPU-{node}-{index}", "modelName": "Sandbox GPU"}
            if pod and name_pods:
                metadata, container = pod["metadata"], pod["spec"]["containers"][0]["name"]
                labels |= {"namespace": metadata["namespace"], "pod": metadata["name"], "container": container}
            percent = float(pod["metadata"].get("annotations", {}).get(UTILIZATION, 0)) if pod else 0
            listed = ",".join(f"{name}={json.dumps(value)}" for name, value in labels.items())
            lines.append(f"{field}{{{listed}}} {idle + per_percent * percent}")
    return "\n".join([*lines, ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dir", help="the sandbox's state directory")
    parser.add_argument("--node", required=True)
    parser.add_argument("--port", type=int, required=True)
    parser.add_argument("--counters", type=Path, required=True, help="dcgm-exporter's list of fields")
    parser.add_argument("--name-pods", action="store_true", help="label each held GPU with its pod")
    arguments = parser.parse_args()
    fields = [line.partition(",")[0] for line in arguments.counters.read_text().splitlines()]
    gpus = Gpus(Api(Sandbox.load(arguments.dir)), arguments.node)
    app = Flask(__name__)

    @app.get("/health")
    def health() -> str:
        return "OK"

    @app.get("/metrics")
    def metrics() -> Response:
        text = format_metrics(gpus.read(), fields, arguments.node, name_pods=arguments.name_pods)
        return Response(text, mimetype="text/plain")

    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    make_server("127.0.0.1", arguments.port, app).serve_forever()


if __name__ == "__main__":
    main()
