"""MLflow: its settings, its database, its pod and the route to it."""

from collections.abc import Sequence
from dataclasses import dataclass

import pulumi

from ..config.values import Json
from ..plan import mlflow
from ..plan.front_door import MLFLOW_PREFIX, Site
from ..plan.mlflow import MlflowPlan
from ..plan.names import SERVERS_NAMESPACE
from ..plan.stores import POSTGRES, POSTGRES_USER
from . import manifests
from .objects import KubernetesComponent
from .store import Store, StoreArgs

_TRAEFIK = "traefik.io/v1alpha1"
# Without the cache every request pays for scrypt: 269 ms instead of 18.
_AUTH_INI = """\
[mlflow]
default_permission = READ
database_uri = {uri}
admin_username = {admin}
auth_cache_ttl_seconds = 60
"""


@dataclass(frozen=True)
class ExternalDatabase:
    host: pulumi.Input[str]
    password: pulumi.Input[str]


@dataclass(frozen=True)
class MlflowArgs:
    plan: MlflowPlan
    site: Site
    entry_point: str
    other_hosts: Sequence[pulumi.Input[str]]
    bucket: pulumi.Input[str] | None
    database: ExternalDatabase | None
    needs: Sequence[pulumi.Resource]
    """What the pod must find at its start: its AWS role, and a way to its database."""
    storage_class: pulumi.Resource
    ingress_controller: pulumi.Resource
    protect: bool


class Mlflow(KubernetesComponent):
    def __init__(self, name: str, args: MlflowArgs, opts: pulumi.ResourceOptions | None = None) -> None:
        super().__init__(name, opts)
        plan, server = args.plan, args.plan.server
        password = args.database.password if args.database else None
        store_args = StoreArgs(POSTGRES, plan.postgres, password, [server], args.storage_class, args.protect)
        store = Store(POSTGRES.service, store_args, self.child())
        # MLflow takes the admin's password once, on an empty database. So it is guarded as the database is.
        admin = self.password("admin", 24, protect=args.protect).result
        self.login = {"username": mlflow.ADMIN, "password": admin}
        keys = {"admin-password": admin, "session-key": self.password("session-key", 64).result}
        reads = [*store.secrets, self.add(manifests.secret(server.name, keys)), self.add(_settings(args))]
        claim = None
        if args.bucket is None:
            volume, bound = mlflow.artifact_volume(plan.config.storage)
            claim = self.add(bound, self.add(volume, protect=args.protect), protect=args.protect)
        account = self.add(manifests.service_account(server.name))
        running = self.deploy(server, account, store.service, claim, *args.needs, reads=reads)
        service = self.serve(mlflow.SERVER, server, running)
        middlewares = [self.add(middleware, args.ingress_controller) for middleware in _middlewares()]
        self.add(_route(args.site, args.entry_point), service, *middlewares)
        self.register_outputs({})


def _settings(args: MlflowArgs) -> Json:
    # The password stays out of the URI, and so out of this ConfigMap: libpq reads PGPASSWORD.
    uri = pulumi.Output.format(
        "postgresql+psycopg2://{user}@{host}:{port}/{user}{options}",
        user=POSTGRES_USER,
        host=args.database.host if args.database else POSTGRES.host,
        port=POSTGRES.port,
        options="?sslmode=require" if args.database else "",
    )
    # MLflow compares the Host header as it is, port and case included.
    hosts = pulumi.Output.all(*args.plan.allowed_hosts, *args.other_hosts).apply(
        lambda names: ",".join(f"{name},{name}:*".lower() for name in names)
    )
    data = {
        "database": uri,
        "artifacts": mlflow.ARTIFACTS_MOUNT if args.bucket is None else pulumi.Output.concat("s3://", args.bucket),
        "hosts": hosts,
        "auth.ini": pulumi.Output.format(_AUTH_INI, uri=uri, admin=mlflow.ADMIN),
    }
    return manifests.config_map(args.plan.server.name, data | manifests.pod_files("migrate.py"))


def _middlewares() -> list[Json]:
    """In the order that they apply. The page loads its files by relative paths, so it needs the final slash."""
    slash = {"regex": rf"^https?://[^/]+{MLFLOW_PREFIX}(\?.*)?$", "replacement": f"{MLFLOW_PREFIX}/"}
    specs = {
        "mlflow-add-slash": {"redirectRegex": slash},
        "mlflow-strip": {"stripPrefix": {"prefixes": [MLFLOW_PREFIX]}},
    }
    return [
        manifests.manifest(_TRAEFIK, "Middleware", name, SERVERS_NAMESPACE, spec=spec) for name, spec in specs.items()
    ]


def _route(site: Site, entry_point: str) -> Json:
    # PathPrefix(`/mlflow`) alone would also take /mlflowx.
    paths = f"(Path(`{MLFLOW_PREFIX}`) || PathPrefix(`{MLFLOW_PREFIX}/`))"
    route = {
        "kind": "Rule",
        # With no domain it is reached both through the tunnel and by the load balancer's own name.
        "match": paths if site.host == "localhost" else f"Host(`{site.host}`) && {paths}",
        "middlewares": [{"name": middleware["metadata"]["name"]} for middleware in _middlewares()],
        "services": [{"name": mlflow.SERVER.service, "port": mlflow.SERVER.port}],
    }
    spec: Json = {"entryPoints": [entry_point], "routes": [route]}
    if site.tls_secret:
        spec["tls"] = {"secretName": site.tls_secret}
    made = manifests.manifest(_TRAEFIK, "IngressRoute", mlflow.SERVER.service, SERVERS_NAMESPACE, spec=spec)
    return manifests.annotated(made, site.annotations) if site.annotations else made
