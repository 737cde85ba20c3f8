"""The interface between the core and a service. docs/adding-a-service.md walks through an example."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from ..config.places import Place, PlaceKind
from ..config.service import ServiceConfig
from ..config.stack import StackConfig
from ..config.values import Json
from .change import Change
from .charts import Release
from .context import Context
from .declarations import Bucket, Data, Database, DatabaseFacts, Server
from .ingress import Route
from .pods import Pods
from .safety.uses import ServerObjects, volume_of
from .scheduling.job_kinds import JOB_KINDS, JobKind
from .scheduling.job_pod import Variables
from .scheduling.logins import JobLogin, TaskIdentity
from .scheduling.queues import QueuePlan
from .workloads import Workload


@dataclass(frozen=True, kw_only=True)
class ServicePlan:
    """What a service runs and stores under one stack file. A service may subclass this for its own component."""

    workloads: Sequence[Workload]
    daemon_sets: Sequence[Workload] = ()
    buckets: Sequence[Bucket] = ()
    databases: Sequence[DatabaseFacts] = ()
    persistent_volumes: Sequence[Json] = ()
    """Those that the service writes by hand, such as an NFS export's."""
    secrets: Sequence[str] = ()
    """The Secrets that the service makes in the servers' namespace. A `podSpec` may refer to them."""
    job_secrets: Sequence[str] = ()
    """The Secrets that the service makes in each namespace that runs jobs."""
    queues: Sequence[QueuePlan] = ()
    job_namespaces: Mapping[str, TaskIdentity] = field(default_factory=dict)
    """Namespaces outside every team in which the service runs jobs, by the name of each one's Pulumi component."""
    operator: Release | None = None
    """The operator of the service's `job_kind`. The core installs it before the teams' namespaces, so that it is still
    there to remove its finalizers when a namespace is deleted."""


ConfigT = TypeVar("ConfigT", bound=ServiceConfig)
PlanT = TypeVar("PlanT", bound=ServicePlan)


@dataclass(frozen=True, kw_only=True)
class Service(Generic[ConfigT, PlanT]):
    """A server, or a set of servers, that the stack can run beside the cluster's own parts."""

    key: str
    """The service's key in the stack file, and the name of its folder."""
    title: str
    config: type[ConfigT]
    plan: Callable[[ConfigT, Context], PlanT]
    """Called only while the service is enabled. It uses neither Pulumi nor the network."""
    servers: Sequence[Server]
    """Every server that the service can run, under any stack file."""
    images: Mapping[str, str] = field(default_factory=dict)
    """The service's keys of the setting `images`, with their defaults."""
    buckets: Sequence[Bucket] = ()
    databases: Sequence[Database] = ()
    routes: Callable[[ConfigT], Sequence[Route]] | None = None
    """Asked before any service is planned, so that each plan can use the final addresses."""
    flask_image: str | None = None
    """A key of `images` whose image has Flask, gunicorn, PyJWT and Requests. The sign-on server can run in it."""
    shared_host_routes: Callable[[ConfigT], Sequence[Route]] | None = None
    """Routes that share another route's host unless they name their own. In a stack with no other, they get no site."""
    gpu_agent: Callable[[ConfigT, Pods], Workload] | None = None
    """A DaemonSet for the GPU nodes. It takes room on them, so it is planned first, and `Context` hands it back."""
    job_variables: Variables = field(default_factory=dict)
    job_login: JobLogin | None = None
    job_kind: Callable[[ConfigT], JobKind] | None = None
    """A kind of job that the service adds to those which Kueue queues."""
    top_level_settings: Sequence[str] = ()
    """Settings outside the service's own section that mean nothing without the service."""
    variables_that_move_data: Sequence[str] = ()
    """With one of these a `podSpec` could send a server's data to a place that is not protected or backed up."""
    locate_data: Callable[[ServerObjects], Mapping[Data, Place]] | None = None
    """For data that is not always on a server's own volume."""
    changes: Callable[[PlanT, PlanT], Iterable[Change]] | None = None
    """What `diff` should say beyond restarts, volumes and versions."""

    def config_in(self, stack: StackConfig) -> ConfigT:
        config: ConfigT = getattr(stack, self.key)
        return config


AnyService = Service[Any, Any]


@dataclass(frozen=True)
class Services:
    """Every service that the code has, whether or not the stack file enables it."""

    all: tuple[AnyService, ...]

    def enabled_in(self, stack: StackConfig) -> list[AnyService]:
        return [service for service in self.all if service.config_in(stack).enabled]

    def job_kinds_in(self, stack: StackConfig) -> list[JobKind]:
        """Kubernetes' own kinds of job, and those of the enabled services."""
        added = [service.job_kind(service.config_in(stack)) for service in self.enabled_in(stack) if service.job_kind]
        return [*JOB_KINDS, *added]

    @cached_property
    def servers(self) -> dict[str, Server]:
        return {server.name: server for service in self.all for server in service.servers}

    @cached_property
    def databases(self) -> dict[str, Database]:
        return {database.name: database for service in self.all for database in service.databases}

    @cached_property
    def images(self) -> dict[str, str]:
        return {name: image for service in self.all for name, image in service.images.items()}

    @cached_property
    def variables_that_move_data(self) -> frozenset[str]:
        return frozenset(name for service in self.all for name in service.variables_that_move_data)

    @cached_property
    def contents(self) -> dict[Place, str]:
        """What each declared volume, bucket and database holds, in words for a message."""
        contents = {}
        for service in self.all:
            for server in service.servers:
                if server.volume:
                    contents[Place(PlaceKind.VOLUME, server.name)] = server.volume.holds.name
            for bucket in service.buckets:
                contents[bucket.place] = bucket.holds.name
            for database in service.databases:
                contents[database.place] = database.holds.name
        return contents

    def locate_data(self, objects: ServerObjects) -> dict[Data, Place]:
        """Where the servers read each kind of data from."""
        places: dict[Data, Place] = {}
        for service in self.all:
            for server in service.servers:
                if server.volume and not server.volume.is_cache and server.name in objects.pods:
                    places[server.volume.holds] = volume_of(server, objects)
            if service.locate_data:
                places.update(service.locate_data(objects))
        return places
