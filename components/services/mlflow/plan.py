"""Plans MLflow: its server, and where its records and artifacts are kept."""

from dataclasses import dataclass, replace

from ...catalog import rds
from ...config import quantity
from ...config.problems import Problems
from ...config.values import Json
from ...manifests.pods import (
    config_key,
    config_volume,
    env,
    http_check,
    resources,
    scratch,
    secret_key,
    secret_volume,
    server_pod,
    serving,
)
from ...plan.context import Context
from ...plan.declarations import DatabaseFacts
from ...plan.ingress import Site
from ...plan.service import ServicePlan
from ...plan.stores import password_of, plan_store
from ...plan.workloads import Workload
from . import artifacts, external
from .config import DatabaseConfig, ExternalPostgresConfig, MlflowConfig, StorageConfig
from .servers import (
    ARTIFACTS_VARIABLE,
    BUCKET,
    CONFIG_FOLDER,
    DATABASE_VARIABLE,
    POSTGRES,
    POSTGRES_FOLDER,
    POSTGRES_USER,
    RDS,
    SERVER,
)

USERS_SECRET = "mlflow-users"
SESSION_KEY = "session-key"
TOKEN_KEY = "token-key"
# The user that the official image runs as.
_POSTGRES_USER_ID = 999


@dataclass(frozen=True, kw_only=True)
class MlflowPlan(ServicePlan):
    """MLflow's server, its database and its artifacts."""

    storage: StorageConfig
    server: Workload
    postgres: Workload | None
    """None if the database is on RDS or external."""
    external_database: ExternalPostgresConfig | None
    anchor: Workload | None
    allowed_hosts: list[str]
    signs_on: bool
    separates_teams: bool


def plan_mlflow(config: MlflowConfig, context: Context) -> MlflowPlan:
    storage, site = config.storage, context.site("mlflow")
    server = _plan_server(config, site, context)
    anchor = None
    if storage.type == "host":
        _check_host_storage(config, context.problems)
        server = replace(server, pod=artifacts.pin_to_node(server.pod), is_pinned_to_node=True)
        anchor = artifacts.plan_anchor(server, context)
    if storage.bucket:
        external.check_bucket(storage.bucket, context)

    external_database = config.database.external
    if external_database:
        external.check_database(external_database, context)
    is_on_rds = config.database.type == "rds"
    postgres = None if is_on_rds or external_database else _plan_postgres(config.database, context)
    return MlflowPlan(
        workloads=[workload for workload in (server, postgres, anchor) if workload],
        buckets=[BUCKET] if storage.type == "s3" and not storage.bucket else [],
        databases=[_plan_rds(config.database, context.problems)] if is_on_rds else [],
        persistent_volumes=[] if storage.type == "s3" else [artifacts.persistent_volume(storage)],
        secrets=[SERVER.name, USERS_SECRET, POSTGRES.name],
        storage=storage,
        server=server,
        postgres=postgres,
        external_database=external_database,
        anchor=anchor,
        allowed_hosts=_allowed_hosts(site),
        signs_on=site.signs_on,
        separates_teams=_separates_teams(context),
    )


def _separates_teams(context: Context) -> bool:
    return len(context.teams) > 1


def _check_host_storage(config: MlflowConfig, problems: Problems) -> None:
    problems.warn(
        ("mlflow", "storage", "type"),
        "With `host` storage the artifacts are on one node's disk, and are lost if that node fails.",
        fix="use s3 or nfs for anything worth keeping.",
        value="host",
    )
    if config.replicas > 1:
        problems.error(
            ("mlflow", "replicas"),
            "With `host` storage, replicas on different nodes would see different artifacts.",
            fix="use 1 replica, or storage of type s3 or nfs.",
            value=config.replicas,
        )


def _allowed_hosts(site: Site) -> list[str]:
    """MLflow refuses a request whose Host header is not listed. A Service has four names inside the cluster."""
    name, namespace, _ = SERVER.host.split(".")
    in_cluster = [f"{SERVER.host}.cluster.local", name, f"{name}.{namespace}", SERVER.host]
    return list(dict.fromkeys([site.host, "localhost", "127.0.0.1", *in_cluster]))


def _plan_rds(config: DatabaseConfig, problems: Problems) -> DatabaseFacts:
    if not rds.MIN_STORAGE_GIB * quantity.GI <= quantity.amount(config.size) <= rds.MAX_STORAGE_GIB * quantity.GI:
        least, most = (
            quantity.from_int("storage", size * quantity.GI) for size in (rds.MIN_STORAGE_GIB, rds.MAX_STORAGE_GIB)
        )
        is_too_large = quantity.gibibytes(config.size) > rds.MAX_STORAGE_GIB
        problems.error(
            ("mlflow", "database", "size"),
            f"An RDS database has from {least} to {most} of storage.",
            fix=f"write {most} or less." if is_too_large else f"write {least} or more.",
            value=config.size,
        )
    return DatabaseFacts(
        declared=RDS,
        gibibytes=quantity.gibibytes(config.size),
        instance_class=config.instance_class,
        multi_az=config.multi_az,
    )


def _plan_postgres(config: DatabaseConfig, context: Context) -> Workload:
    variables: dict[str, str | Json] = {
        "POSTGRES_USER": POSTGRES_USER,
        "POSTGRES_DB": POSTGRES_USER,
        "POSTGRES_PASSWORD": password_of(POSTGRES),
        # initdb refuses a mount point, which holds lost+found.
        "PGDATA": f"{POSTGRES_FOLDER}/pgdata",
    }
    return plan_store(
        POSTGRES,
        context,
        container={"env": env(variables), "resources": resources("100m", "256Mi", "1Gi")},
        user=_POSTGRES_USER_ID,
        size=config.size,
        more_mounts={"/var/run/postgresql": scratch("sockets")},
    )


def _plan_server(config: MlflowConfig, site: Site, context: Context) -> Workload:
    pod = _server_pod(config, site, context)
    _refuse_gunicorn_options(pod, context)
    if config.storage.type == "s3":
        return context.workload(SERVER, pod, replicas=config.replicas)
    pod = artifacts.mount_folder(pod, config.storage)
    server = context.workload(SERVER, pod, replicas=config.replicas, account_has_rights=False)
    return replace(server, pod=artifacts.set_folder_owner(server.pod))


def _refuse_gunicorn_options(pod: Json, context: Context) -> None:
    """See `_validate_server_args` in MLflow's CLI. Waitress's options have no variable, and an empty one is unset."""
    for fragment in (context.pods.stack_level, *context.fragments(SERVER.setting)):
        for kind, index, written, _ in fragment.changes_to_containers_of(pod):
            for position, variable in enumerate(written.get("env", [])):
                is_set = variable.get("value") or variable.get("valueFrom")
                if kind == "containers" and variable["name"] == "MLFLOW_GUNICORN_OPTS" and is_set:
                    context.problems.error(
                        (*fragment.path, kind, index, "env", position),
                        "The platform runs MLflow with uvicorn and sets MLFLOW_UVICORN_OPTS. MLflow exits if it also "
                        "gets options for gunicorn.",
                        fix="remove MLFLOW_GUNICORN_OPTS. To serve more requests, raise mlflow.replicas.",
                    )


def _server_pod(config: MlflowConfig, site: Site, context: Context) -> Json:
    common = {
        "image": context.image(SERVER),
        "env": env(_server_variables(site, context.cluster.region) | _external_variables(config)),
        "resources": resources("250m", "1Gi", "2Gi"),
    }
    # No --static-prefix: with that flag MLflow holds each upload whole in memory. Traefik strips the prefix instead.
    options = ["--host", "0.0.0.0", "--port", str(SERVER.port), "--workers", "2", "--app-name", "basic-auth"]
    container = {
        **common,
        **serving(SERVER.listens_on, http_check("/health")),
        "command": ["mlflow", "server", *options],
        "lifecycle": {"preStop": {"sleep": {"seconds": 10}}},
    }
    migrate_command = ["python", f"{CONFIG_FOLDER}/migrate.py", "/etc/mlflow-users/users.json"]
    if config.database.external:
        migrate_command.append("--keep-other-users")
    if _separates_teams(context):
        migrate_command.append("--separate-teams")
    migrate = {**common, "name": "migrate", "command": migrate_command}
    mounts = {
        CONFIG_FOLDER: config_volume("config", SERVER.name),
        "/etc/mlflow-users": secret_volume("users", USERS_SECRET),
    }
    spec = {
        "serviceAccountName": SERVER.name,
        "automountServiceAccountToken": False,
        "terminationGracePeriodSeconds": 120,
    }
    return server_pod(SERVER.name, container, mounts, init=[migrate], spec=spec)


def _server_variables(site: Site, region: str) -> dict[str, str | Json]:
    variables: dict[str, str | Json] = {
        DATABASE_VARIABLE: config_key(SERVER.name, "database"),
        ARTIFACTS_VARIABLE: config_key(SERVER.name, "artifacts"),
        "MLFLOW_SERVER_ALLOWED_HOSTS": config_key(SERVER.name, "hosts"),
        # Otherwise the UI's own requests get 403: MLflow's origin check makes no exception for the server itself.
        "MLFLOW_SERVER_CORS_ALLOWED_ORIGINS": site.origin,
        "PGPASSWORD": password_of(POSTGRES),
        "MLFLOW_AUTH_CONFIG_PATH": f"{CONFIG_FOLDER}/auth.ini",
        "PYTHONPATH": CONFIG_FOLDER,
        "MLFLOW_FLASK_SERVER_SECRET_KEY": secret_key(SERVER.name, SESSION_KEY),
        # The job runner is nine more processes and 1.5 GiB, for server-side GenAI scoring only.
        "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
        "MLFLOW_ENABLE_AI_GATEWAY": "false",
        "MLFLOW_DISABLE_TELEMETRY": "true",
        "MLFLOW_MODEL_CATALOG_URI": "",
        "MLFLOW_UVICORN_OPTS": (
            "--timeout-keep-alive 120 --timeout-graceful-shutdown 100 --timeout-worker-healthcheck 60"
        ),
    }
    if site.signs_on:
        variables["ML_PLATFORM_TOKEN_KEY"] = secret_key(SERVER.name, TOKEN_KEY)
    if region:
        variables["AWS_DEFAULT_REGION"] = region
    return variables | {"HOME": "/tmp"}


def _external_variables(config: MlflowConfig) -> dict[str, str | Json]:
    """A place of the user's is written into the pod itself, where `locate_data` finds it in a plan as in the state."""
    variables: dict[str, str | Json] = {}
    if config.database.external:
        variables[DATABASE_VARIABLE] = external.database_uri(config.database.external)
    if config.storage.bucket:
        variables[ARTIFACTS_VARIABLE] = f"s3://{config.storage.bucket}"
    return variables
