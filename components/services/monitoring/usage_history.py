"""The server that keeps the `usage:` series for `ml-platform usage`.

Prometheus has one retention time for all its series, and nearly all of them are of no use after a month. So a second
Prometheus, which scrapes nothing, is sent only the `usage:` series and keeps them for much longer.
"""

from ...config.values import Json
from ...manifests.pods import config_volume, http_check, resources, server_pod, serving
from ...plan.context import Context
from ...plan.workloads import Workload
from .config import UsageHistoryConfig
from .servers import USAGE_HISTORY

# 25 months, so that each month of a year can be compared with the year before.
_KEEP_DAYS = 765
_CONFIG_FOLDER = "/etc/prometheus"
CONFIG_FILE = "prometheus.yaml"
CONFIG: Json = {"storage": {"tsdb": {"retention": {"time": f"{_KEEP_DAYS}d"}}}}

REMOTE_WRITE: Json = {
    "url": f"{USAGE_HISTORY.url}/api/v1/write",
    "write_relabel_configs": [{"source_labels": ["__name__"], "regex": "usage:.+", "action": "keep"}],
    # One sender keeps the samples in order when it catches up. The server refuses those that are an hour behind.
    "queue_config": {"max_shards": 1},
    "metadata_config": {"send": False},
}
"""The entry for `remote_write` in the configuration of the Prometheus that runs the rules."""


def plan_usage_history(config: UsageHistoryConfig, context: Context) -> Workload:
    assert USAGE_HISTORY.volume
    container = {
        "image": context.image(USAGE_HISTORY),
        "args": [
            f"--config.file={_CONFIG_FOLDER}/{CONFIG_FILE}",
            f"--storage.tsdb.path={USAGE_HISTORY.volume.folder}",
            f"--web.listen-address=:{USAGE_HISTORY.port}",
            "--web.enable-remote-write-receiver",
        ],
        "resources": resources("10m", "96Mi", "2Gi"),
        **serving(USAGE_HISTORY.listens_on, http_check("/-/ready")),
    }
    mounts = {**USAGE_HISTORY.mounts, _CONFIG_FOLDER: config_volume("config", USAGE_HISTORY.name)}
    return context.workload(USAGE_HISTORY, server_pod(USAGE_HISTORY.name, container, mounts), volume_size=config.size)
