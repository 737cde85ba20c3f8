"""The pod of a Prometheus server. Monitoring runs two: one scrapes, and the other keeps the usage history."""

from ...config.values import Json
from ...manifests.pods import config_volume, http_check, server_pod, serving
from ...plan.context import Context
from ...plan.declarations import Server

CONFIG_FILE = "prometheus.yaml"
"""The key of the configuration in the ConfigMap that is named after the server."""
_CONFIG_FOLDER = "/etc/prometheus"


def build_pod(
    server: Server,
    context: Context,
    *,
    resources: Json,
    keep_days: int | None = None,
    receives_writes: bool = False,
    service_account: str | None = None,
) -> Json:
    """Without `keep_days`, the server's configuration file sets the retention time."""
    assert server.volume
    args = [f"--config.file={_CONFIG_FOLDER}/{CONFIG_FILE}", f"--storage.tsdb.path={server.volume.folder}"]
    if keep_days is not None:
        args.append(f"--storage.tsdb.retention.time={keep_days}d")
    args.append(f"--web.listen-address=:{server.port}")
    if receives_writes:
        args.append("--web.enable-remote-write-receiver")
    container = {
        "image": context.image(server),
        "args": args,
        "resources": resources,
        **serving(server.listens_on, http_check("/-/ready")),
    }
    mounts = {**server.mounts, _CONFIG_FOLDER: config_volume("config", server.name)}
    spec = {"serviceAccountName": service_account} if service_account else {}
    return server_pod(server.name, container, mounts, spec=spec)
