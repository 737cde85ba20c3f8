"""What a service declares about its servers and its data.

These facts do not depend on the stack file. The core needs them even while a service is switched off, because the
service's data is then still deployed and must be kept.
"""

from dataclasses import dataclass
from typing import Literal

from ..config.places import Place, PlaceKind
from ..config.problems import Path
from ..config.values import Json
from ..manifests.names import service_host, slug
from ..manifests.pods import claim_volume

PASSWORD_KEY = "password"
"""The key of the password in a server's Secret. The Secret has the server's name."""
STAGING_SUFFIX = "-snapshots"
"""Ends the name of a claim that only stages a server's backups."""


@dataclass(frozen=True, kw_only=True)
class Data:
    """A kind of data that the lab would miss."""

    name: str
    """Words for a message, in the plural: "the lab's notes"."""
    setting: Path
    """The section of the stack file that decides where the data is kept."""


@dataclass(frozen=True, kw_only=True)
class Backup:
    """How the data on a volume is backed up and restored. `pods/backup.sh` implements each method."""

    method: Literal["files", "elasticsearch", "mongodb", "postgres", "prometheus"]
    name: str
    """Of the restic repository, and of the CronJobs `backup-NAME` and `restore-NAME`."""
    user: str | None = None
    """The database user that the jobs log in as. The methods that copy files need none."""
    staging_folder: str | None = None
    """Where the server writes snapshots for the jobs to read. The server mounts its `staging_claim` there."""
    writers: tuple["Server", ...] = ()
    """The servers to stop before a restore. The restore refuses to run while the first one answers on its port."""
    is_optional: bool = False
    """If only such data needs a backup, a stack with no place for backups gets a warning instead of an error."""

    @property
    def copies_files(self) -> bool:
        """Whether the jobs read the server's own volume, instead of asking the server."""
        return self.method in ("files", "prometheus")


@dataclass(frozen=True, kw_only=True)
class Volume:
    """A server's persistent volume. The claim has the server's name."""

    holds: Data
    folder: str
    backup: Backup | None
    is_cache: bool = False
    """The service refills a cache, so an edit may move the server to an empty one."""
    has_password: bool = False
    """A database takes its password once, on an empty volume. So the password is kept for as long as the volume."""
    earlier_parent: tuple[str, str] | None = None
    """The type tokens and the name of the component that owned the claim in an earlier release, for an alias."""


@dataclass(frozen=True, kw_only=True)
class Upgrades:
    """Which other versions of a server can open the server's data. An older version never can."""

    product: str
    most_majors: int | None = None
    """How many major versions the data can move up in one deploy. None for any number."""


@dataclass(frozen=True, kw_only=True)
class Server:
    """One Deployment in the servers' namespace."""

    name: str
    setting: Path
    """The server's section of the stack file. The server gets each `podSpec` on the way to that section."""
    image: str
    """A key of the setting `images`."""
    port: int | None = None
    """With a port, the server gets a Service of the same name."""
    volume: Volume | None = None
    upgrades: Upgrades | None = None
    clients: tuple[str, ...] | None = None
    """The only servers that a NetworkPolicy lets connect. None leaves the server open to the whole cluster."""
    keeps_node_for: Data | None = None
    """Data on the disk of the server's node. An edit that replaces the node, or moves the server, loses that data."""

    @property
    def listens_on(self) -> int:
        """The port of a server that is known to have one."""
        assert self.port is not None
        return self.port

    @property
    def host(self) -> str:
        return service_host(self.name)

    @property
    def url(self) -> str:
        return f"http://{self.host}:{self.port}"

    @property
    def mounts(self) -> dict[str, Json]:
        """The server's volume by its folder, as `server_pod` takes mounts."""
        return {self.volume.folder: claim_volume(self.name)} if self.volume else {}

    @property
    def staging_claim(self) -> str:
        return f"{self.name}{STAGING_SUFFIX}"


@dataclass(frozen=True, kw_only=True)
class Bucket:
    """An S3 bucket that the stack makes for a service."""

    name: str
    holds: Data
    alternative: str
    """The fix to offer in an existing cluster whose pods get no AWS roles."""

    @property
    def place(self) -> Place:
        return Place(PlaceKind.BUCKET, self.name)


@dataclass(frozen=True, kw_only=True)
class Database:
    """A PostgreSQL database on RDS that the stack makes for a service."""

    name: str
    """Also of the database's user."""
    holds: Data
    description: str
    """Of the database's security group. AWS replaces a security group whose description changes."""

    @property
    def place(self) -> Place:
        return Place(PlaceKind.DATABASE, self.name)


@dataclass(frozen=True, kw_only=True)
class DatabaseFacts:
    """The size of a declared database, as a stack file asks for it or as it is deployed."""

    declared: Database
    gibibytes: int
    instance_class: str
    multi_az: bool


def bucket_prefix(cluster_name: str, bucket: str) -> str:
    """How the name in S3 starts, for a bucket that the stack makes."""
    return slug(f"{cluster_name}-{bucket}", 36) + "-"
