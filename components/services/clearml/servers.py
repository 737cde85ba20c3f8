"""ClearML's servers, their data, their images and their addresses."""

from ...catalog.versions import PYTHON_IMAGE
from ...plan.declarations import Backup, Data, Server, Upgrades, Volume
from ...plan.ingress import Route
from .config import ClearmlConfig

IMAGES = {
    "agent": PYTHON_IMAGE,
    "clearml": "docker.io/clearml/server:2.4.0",
    "elasticsearch": "docker.io/library/elasticsearch:8.19.9",
    "mongodb": "docker.io/library/mongo:8.0.15",
    "redis": "docker.io/library/redis:8.2.3",
}

RECORDS = Data(name="ClearML's tasks, models and projects", setting=("clearml", "mongodb"))
METRICS = Data(name="ClearML's metrics and console logs", setting=("clearml", "elasticsearch"))
UPLOADS = Data(name="the files uploaded to ClearML", setting=("clearml", "files"))
LINKS = Data(name="the links to the files uploaded to ClearML", setting=("ingress",))
CACHE = Data(name="ClearML's cache", setting=("clearml", "redis"))

MONGODB_USER = "clearml"
ELASTICSEARCH_USER = "elastic"
FILES_FOLDER = "/mnt/fileserver"
ELASTICSEARCH_FOLDER = "/usr/share/elasticsearch/data"
SNAPSHOTS_FOLDER = "/mnt/snapshots"
_STORE_TYPES = "ml-platform:k8s:Clearml$ml-platform:k8s:Store"

API = Server(
    name="clearml-api", setting=("clearml", "api"), image="clearml", port=8008, upgrades=Upgrades(product="ClearML")
)
WEB = Server(name="clearml-web", setting=("clearml", "web"), image="clearml", port=8080)
ASYNC_DELETE = Server(name="clearml-async-delete", setting=("clearml", "asyncDelete"), image="clearml")
FILES = Server(
    name="clearml-files",
    setting=UPLOADS.setting,
    image="clearml",
    port=8081,
    volume=Volume(
        holds=UPLOADS,
        folder=FILES_FOLDER,
        backup=Backup(method="files", name="files"),
        earlier_parent=("ml-platform:k8s:Clearml", "clearml"),
    ),
)
MONGODB = Server(
    name="clearml-mongodb",
    setting=RECORDS.setting,
    image="mongodb",
    port=27017,
    volume=Volume(
        holds=RECORDS,
        folder="/data/db",
        backup=Backup(method="mongodb", name="mongodb", user=MONGODB_USER, writers=(API, ASYNC_DELETE)),
        has_password=True,
        earlier_parent=(_STORE_TYPES, "clearml-mongodb"),
    ),
    upgrades=Upgrades(product="MongoDB", most_majors=1),
    clients=(API.name, ASYNC_DELETE.name),
)
REDIS = Server(
    name="clearml-redis",
    setting=CACHE.setting,
    image="redis",
    port=6379,
    volume=Volume(
        holds=CACHE,
        folder="/data",
        backup=None,
        is_cache=True,
        has_password=True,
        earlier_parent=(_STORE_TYPES, "clearml-redis"),
    ),
    upgrades=Upgrades(product="Redis"),
    clients=(API.name, ASYNC_DELETE.name, FILES.name),
)
ELASTICSEARCH = Server(
    name="clearml-elasticsearch",
    setting=METRICS.setting,
    image="elasticsearch",
    port=9200,
    volume=Volume(
        holds=METRICS,
        folder=ELASTICSEARCH_FOLDER,
        backup=Backup(
            method="elasticsearch",
            name="elasticsearch",
            user=ELASTICSEARCH_USER,
            staging_folder=SNAPSHOTS_FOLDER,
            writers=(API, ASYNC_DELETE),
        ),
        has_password=True,
        earlier_parent=(_STORE_TYPES, "clearml-elasticsearch"),
    ),
    upgrades=Upgrades(product="Elasticsearch", most_majors=1),
    clients=(API.name, ASYNC_DELETE.name),
)
SERVERS = (MONGODB, REDIS, ELASTICSEARCH, API, FILES, WEB, ASYNC_DELETE)

# For a stack with no domain. A laptop resolves these hosts to its end of the tunnel, and a task's /etc/hosts sends the
# files host to the file server's Service. So the address that ClearML stores with each artifact opens from both.
_TUNNEL_DOMAIN = "clearml.localhost"


def routes(config: ClearmlConfig) -> list[Route]:
    return [
        Route(
            name=f"clearml-{subdomain}",
            server=server,
            config=route_config,
            setting=("clearml", "ingress", subdomain),
            subdomain=subdomain,
            tunnel_domain=_TUNNEL_DOMAIN,
            # The SDK and the agents use the other two hosts, and cannot follow a login page.
            signs_on=server == WEB,
        )
        for subdomain, server, route_config in (
            ("app", WEB, config.ingress.app),
            ("api", API, config.ingress.api),
            ("files", FILES, config.ingress.files),
        )
    ]
