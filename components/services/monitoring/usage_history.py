"""The server that keeps the `usage:` series for `ml-platform usage`.

Prometheus has one retention time for all its series, and nearly all of them are of no use after a month. So a second
Prometheus, which scrapes nothing, is sent only the `usage:` series and keeps them for much longer.
"""

from ...config.values import Json
from ...manifests.pods import resources
from ...plan.context import Context
from ...plan.workloads import Workload
from . import prometheus_server
from .config import UsageHistoryConfig
from .servers import USAGE_HISTORY

# 25 months, so that each month of a year can be compared with the year before.
_KEEP_DAYS = 765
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
    pod = prometheus_server.build_pod(
        USAGE_HISTORY, context, resources=resources("10m", "96Mi", "2Gi"), receives_writes=True
    )
    return context.workload(USAGE_HISTORY, pod, volume_size=config.size)
