"""`ingress`, `clearml` and `mlflow`."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from .problems import BadValueError
from .teams import ServicesQueue
from .values import (
    Annotations,
    Cidr,
    Count,
    Host,
    Json,
    Model,
    Name,
    ObjectName,
    OneOrMore,
    Port,
    Positive,
    Size,
    Text,
    matching,
)

_zone_id = matching(r"Z[A-Z0-9]{1,31}", "This is not a hosted zone's ID.", "write it like Z0123456789ABCDEFGHIJ.")
_certificate = matching(
    r"arn:aws[a-z-]*:acm:[a-z0-9-]+:\d{12}:certificate/[\w-]+",
    "This is not the ARN of an ACM certificate.",
    "write it like arn:aws:acm:us-west-2:111122223333:certificate/ID.",
)
_absolute = matching(r"(?!.*/\.\.(/|$))/[^\n]*", "This is not an absolute path.", "start it with / and use no `..`.")
_sub_path = matching(r"(?!/)(?!(.*/)?\.\.(/|$))[^\n]+", "This must stay inside the volume.", "use a relative path.")
# A login in the address would show in the pod's command.
_mirror = matching(
    r"https?://[\w.-]+(:\d+)?(/[\w./~%+-]*)?",
    "This is not a web address without a login or a query.",
    "write it like https://mirror.example.com/kubernetes/release.",
)


class Ingress(Model):
    domain: Host | None = None
    hosted_zone_id: Annotated[str, AfterValidator(_zone_id)] | None = None
    tls_secret_name: ObjectName | None = None
    certificate_arn: Annotated[str, AfterValidator(_certificate)] | None = None
    tls: bool = True
    annotations: Annotations = Field(default_factory=dict)
    internet_facing: bool = False
    allowed_cidrs: Annotated[tuple[Cidr, ...], OneOrMore] = ()
    tunnel_port: Port = 8080


class Route(Model):
    host: Host | None = None
    tls_secret_name: ObjectName | None = None
    annotations: Annotations = Field(default_factory=dict)


class ClearmlIngress(Model):
    app: Route = Field(default_factory=Route)
    api: Route = Field(default_factory=Route)
    files: Route = Field(default_factory=Route)


class Service(Model):
    pod_spec: Json = Field(default_factory=dict)


class Files(Service):
    size: Size = "100Gi"


class Agents(Service):
    prebuilt: bool = False
    kubectl_mirror: Annotated[str, AfterValidator(_mirror)] | None = None
    max_requeues: Count = 5


class ExternalStore(Model):
    host: Host
    port: Port | None = None
    username: Text | None = None
    password_secret: Name | None = None


class ExternalMongo(Model):
    uri_secret: Name


class Store(Service):
    size: Size | None = None
    external: ExternalStore | None = None


class Mongo(Service):
    size: Size | None = None
    external: ExternalMongo | None = None


class Clearml(Service):
    enabled: bool = True
    ingress: ClearmlIngress = Field(default_factory=ClearmlIngress)
    api: Service = Field(default_factory=Service)
    web: Service = Field(default_factory=Service)
    files: Files = Field(default_factory=Files)
    async_delete: Service = Field(default_factory=Service)
    agents: Agents = Field(default_factory=Agents)
    mongodb: Mongo = Field(default_factory=Mongo)
    redis: Store = Field(default_factory=Store)
    elasticsearch: Store = Field(default_factory=Store)
    services_queue: ServicesQueue = Field(default_factory=ServicesQueue)


class Storage(Model):
    type: Literal["s3", "nfs", "host"] = "s3"
    server: Host | None = None
    path: Annotated[str, AfterValidator(_absolute)] | None = None
    size: Size = "10Gi"
    sub_path: Annotated[Text, AfterValidator(_sub_path)] = "artifacts"

    @model_validator(mode="after")
    def _fields_suit_the_type(self) -> Self:
        needed = {"s3": set(), "nfs": {"server", "path"}, "host": {"path"}}[self.type]
        allowed = needed | {"type"} | ({"size", "sub_path"} if needed else set())
        if missing := sorted(needed - self.model_fields_set):
            raise BadValueError(f"Storage of type {self.type} needs more.", f"set {' and '.join(missing)}.")
        if extra := sorted(str(Storage.model_fields[name].alias) for name in self.model_fields_set - allowed):
            raise BadValueError(f"Storage of type {self.type} has no {extra[0]}.", "remove it, or change the type.")
        return self


class Database(Service):
    type: Literal["cluster", "rds"] = "cluster"
    size: Size = "20Gi"
    instance_class: str = "db.t4g.small"
    multi_az: bool = False

    @model_validator(mode="after")
    def _fields_suit_the_type(self) -> Self:
        foreign = {"cluster": {"instance_class", "multi_az"}, "rds": {"pod_spec"}}[self.type]
        if extra := sorted(str(Database.model_fields[name].alias) for name in self.model_fields_set & foreign):
            raise BadValueError(f"A database of type {self.type} has no {extra[0]}.", "remove it, or change the type.")
        return self


class Mlflow(Service):
    enabled: bool = True
    replicas: Positive = 1
    ingress: Route = Field(default_factory=Route)
    storage: Storage = Field(default_factory=Storage)
    database: Database = Field(default_factory=Database)
