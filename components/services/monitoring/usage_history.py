"""The server that keeps the `usage:` series for `ml-platform usage`.

Prometheus has one retention time for all its series, and nearly all of them are of no use after a month. So a second
Prometheus, which scrapes nothing, is sent only the `usage:` series and keeps them for much longer.
"""

from ...plan.declarations import Backup, Data, Server, Volume

USAGE_HISTORY = Server(
    name="usage-history",
    setting=("monitoring", "usageHistory"),
    image="prometheus",
    port=9090,
    volume=Volume(
        holds=Data(name="the records of usage and cost", setting=("monitoring", "usageHistory")),
        folder="/prometheus",
        backup=Backup(method="files", name="usage"),
    ),
    clients=("prometheus",),
)
