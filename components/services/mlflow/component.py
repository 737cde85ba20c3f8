"""Deploys MLflow: its settings, its accounts, its database, its artifacts' storage and its server."""

import json

import pulumi

from ...aws.bucket import read_write_existing
from ...config.values import Json
from ...host import Host, ServiceOutputs
from ...k8s.objects import Object, package_files
from ...k8s.server import ServerComponent
from ...k8s.store import Store, StoreArgs
from ...manifests import builders
from ...plan.scheduling.logins import ADMIN
from . import artifacts, external, files
from .plan import SESSION_KEY, TOKEN_KEY, USERS_SECRET, MlflowPlan
from .servers import BUCKET, POSTGRES, POSTGRES_USER, RDS, SERVER

# Without the cache every request pays for scrypt, which takes 269 ms instead of 18.
_AUTH_INI = """\
[mlflow]
default_permission = {permission}
database_uri = {uri}
admin_username = {admin}
auth_cache_ttl_seconds = 60
authorization_function = {function}
"""


def build(plan: MlflowPlan, host: Host) -> ServiceOutputs:
    mlflow = Mlflow("mlflow", plan, host)
    login = {"username": ADMIN, "password": mlflow.admin_password}
    return ServiceOutputs(component=mlflow, ready=[mlflow.service], login=login)


class Mlflow(ServerComponent):
    """The MLflow server, with its database and the route to it."""

    TYPE = "ml-platform:k8s:Mlflow"

    def __init__(self, name: str, plan: MlflowPlan, host: Host) -> None:
        super().__init__(name, host.server_args, host.options())
        rds = host.databases.get(RDS.name)
        external_password: pulumi.Input[str] | None = rds.admin_password if rds else None
        if plan.external_database:
            external_password = host.secrets[plan.external_database.password_secret]
        store_args = StoreArgs(workload=plan.postgres, external_password=external_password, servers=host.server_args)
        store = Store(POSTGRES.name, store_args, self.child())
        needs: list[pulumi.Resource | None] = [rds.reachable if rds else store.service]

        account_annotations = None
        if plan.storage.type == "s3":
            role = host.role(plan.server, _allow_artifacts(plan, host))
            needs += role.ready
            account_annotations = role.annotations
        else:
            # Deleting this volume and its claim leaves the files, so the two need no protection.
            needs.append(self.add(artifacts.claim(plan.storage), self.add(artifacts.persistent_volume(plan.storage))))
        needs.append(self.add(builders.service_account(SERVER.name, annotations=account_annotations)))

        self.admin_password = self.password(ADMIN, 24).result
        keys = {SESSION_KEY: self.password(SESSION_KEY, 64).result}
        if plan.signs_on:
            keys[TOKEN_KEY] = host.sign_on_keys["mlflow"]
        reads = [
            *store.secrets,
            self.add(builders.secret(SERVER.name, keys)),
            self._add_accounts(host),
            self.add(_settings(plan, host)),
        ]
        self.service = self.run(plan.server, *needs, reads=reads)
        if plan.anchor:
            # The anchor comes second, so that the larger pod is the one to choose the node.
            self.run(plan.anchor, self.deployments[SERVER.name])
        self.register_outputs({})

    def _add_accounts(self, host: Host) -> Object:
        users = {name: {"password": password.result, "admin": False} for name, password in host.passwords.items()}
        users[ADMIN] = {"password": self.admin_password, "admin": True}
        return self.add(builders.secret(USERS_SECRET, {"users.json": pulumi.Output.json_dumps(users, sort_keys=True)}))


def _allow_artifacts(plan: MlflowPlan, host: Host) -> list[Json]:
    if not plan.storage.bucket:
        return host.buckets[BUCKET.name].read_write
    key_arn = plan.storage.kms_key_arn or host.plan.stack.kms_key_arn
    return read_write_existing(plan.storage.bucket, partition=host.plan.cluster.partition, kms_key_arn=key_arn)


def _database_uri(plan: MlflowPlan, host: Host) -> pulumi.Input[str]:
    if plan.external_database:
        return external.database_uri(plan.external_database)
    rds = host.databases.get(RDS.name)
    # The password stays out of the URI, and so out of the ConfigMap: libpq reads PGPASSWORD.
    return pulumi.Output.format(
        "postgresql+psycopg2://{user}@{host}:{port}/{user}{options}",
        user=POSTGRES_USER,
        host=rds.host if rds else POSTGRES.host,
        port=POSTGRES.port,
        options="?sslmode=require" if rds else "",
    )


def _artifacts_destination(plan: MlflowPlan, host: Host) -> pulumi.Input[str]:
    if plan.storage.type != "s3":
        return artifacts.MOUNT
    return pulumi.Output.concat("s3://", plan.storage.bucket or host.buckets[BUCKET.name].name)


def _settings(plan: MlflowPlan, host: Host) -> Json:
    uri = _database_uri(plan, host)
    host_names: list[pulumi.Input[str]] = [*plan.allowed_hosts]
    if host.load_balancer_name is not None and host.plan.ingress and host.plan.ingress.tunnel_port:
        # With no domain, people in the VPC reach MLflow by the load balancer's own name.
        host_names.append(host.load_balancer_name)
    data = {
        "database": uri,
        "artifacts": _artifacts_destination(plan, host),
        "hosts": pulumi.Output.all(*host_names).apply(_allowed_host_headers),
        "auth.ini": _auth_settings(plan, uri),
        "accounts.json": json.dumps({"people": list(host.plan.people), "teams": _teams_by_account(host)}),
    }
    if plan.external_database and plan.external_database.ca_certificate:
        data[external.AUTHORITY_FILE] = plan.external_database.ca_certificate
    modules = ("ml_platform_owners.py", "ml_platform_teams.py", "ml_platform_tokens.py")
    return builders.config_map(SERVER.name, data | package_files(files, "migrate.py", "own_folder.py", *modules))


def _auth_settings(plan: MlflowPlan, uri: pulumi.Input[str]) -> pulumi.Output[str]:
    if plan.separates_teams:
        function = "ml_platform_teams:authenticate"
    elif plan.signs_on:
        function = "ml_platform_tokens:authenticate"
    else:
        function = "mlflow.server.auth:authenticate_request_basic_auth"
    # With one team, everyone may edit everything, and only an experiment's maker may delete the experiment.
    permission = "READ" if plan.separates_teams else "EDIT"
    return pulumi.Output.format(_AUTH_INI, permission=permission, uri=uri, admin=ADMIN, function=function)


def _teams_by_account(host: Host) -> dict[str, list[str]]:
    """In MLflow a team is known by its tasks' account, whose name stays the same when the team is renamed."""
    identities = host.plan.identities
    account_of_team = {name: identities[team.namespace].account for name, team in host.plan.teams.items()}
    teams = {person.username: person.teams for person in host.plan.people.values()}
    teams |= {identity.account: identity.teams for identity in identities.values()}
    return {account: [account_of_team[team] for team in names] for account, names in teams.items()}


def _allowed_host_headers(names: list[str]) -> str:
    """MLflow compares the Host header as it is, port and case included."""
    return ",".join(f"{name},{name}:*".lower() for name in names)
