"""The jobs that back up and restore each server's volume. They run `pods/backup.sh`."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..config.backups import BackupsConfig, BackupStorageConfig
from ..config.cron import longest_gap_hours
from ..config.problems import Problems
from ..config.stack import StackConfig
from ..config.values import Json
from ..manifests.builders import annotated
from ..manifests.fragment import Fragment
from ..manifests.names import HOSTNAME_LABEL, SAFE_TO_EVICT, digest
from ..manifests.pods import config_key, config_volume, env, scratch, secret_key, server_pod
from .cluster.control_plane import ClusterPlan
from .cluster.existing import GIVE_ROLES
from .declarations import PASSWORD_KEY, Backup, Server
from .pods import Pods
from .workloads import Workload

NAME = "backups"
"""Of the ConfigMap, the service account and the bucket."""
SCRIPT = "backup.sh"
NFS_MOUNT = "/mnt/backups"
# A backup counts once it has finished, and a large one takes hours.
_LONG_RUN_HOURS = 6
_TOOLS = "/opt/restic"
_CERTIFICATES = "ca-certificates.crt"
_PLACEMENT = ("nodeName", "nodeSelector", "tolerations")
_NO_ROLE = "Backups go to S3, which needs an AWS role, and the stack does not know how this cluster's pods get one."
_NO_ROLE_FIX = f"use storage of type nfs, set backups.enabled to false, or {GIVE_ROLES}."
# With no request, a job fits beside its server however full that node is, and is evicted first if memory runs out.
_RESOURCES = {"requests": {"cpu": "0", "memory": "0"}, "limits": {"memory": "2Gi"}}


@dataclass(frozen=True, kw_only=True)
class Source:
    """A server whose data is backed up."""

    server: Server
    workload: Workload
    backup: Backup
    shared_folder: str | None
    """Where the server mounts a volume that the jobs mount too."""

    @property
    def name(self) -> str:
        return self.backup.name

    @property
    def image(self) -> str:
        """A database is dumped with the tools of its own version. Copying files needs only bash."""
        return "python" if self.backup.copies_files else self.server.image


@dataclass(frozen=True, kw_only=True)
class StoreJobs:
    """The jobs that back up and restore one store."""

    source: Source
    backup: Workload
    restore: Workload


@dataclass(frozen=True, kw_only=True)
class BackupsPlan:
    """Where the backups go, and each store's jobs."""

    config: BackupsConfig
    stores: list[StoreJobs]
    s3_prefix: str
    """How restic names S3 in the stack's region. The bucket's name follows."""

    @property
    def workloads(self) -> list[Workload]:
        return [job for store in self.stores for job in (store.backup, store.restore)]


def claim_name(storage: BackupStorageConfig) -> str:
    """Kubernetes does not let a volume's source be edited, so another export gets another volume and claim."""
    return f"{NAME}-{digest([storage.server, storage.path])}"


def count_hours_until_overdue(config: BackupsConfig) -> int:
    """The age at which a store's newest backup should have been followed by another."""
    return longest_gap_hours(config.schedule) + _LONG_RUN_HOURS


def plan_backups(
    stack: StackConfig, cluster: ClusterPlan, workloads: Sequence[Workload], pods: Pods
) -> BackupsPlan | None:
    config, sources = stack.backups, _find_sources(workloads)
    if not (config.enabled and sources):
        return None
    if _lacks_role_for_s3(stack) and all(source.backup.is_optional for source in sources):
        names = " and ".join(f"`{source.name}`" for source in sources)
        message = f"The store {names} is not backed up. {_NO_ROLE}"
        pods.problems.warn(("backups", "storage", "type"), message, fix=_NO_ROLE_FIX)
        return None
    _check_storage(stack, pods.problems)
    fragment = pods.fragment(config.pod_spec, "backups")
    _warn_of_fields_taken_from_the_server(sources, fragment, pods.problems)
    stores = [
        StoreJobs(
            source=source,
            backup=_plan_job("backup", source, config, cluster, pods, fragment),
            restore=_plan_job("restore", source, config, cluster, pods, fragment),
        )
        for source in sources
    ]
    return BackupsPlan(config=config, stores=stores, s3_prefix=f"s3:https://s3.{cluster.region}.{cluster.dns_suffix}/")


def _find_sources(workloads: Sequence[Workload]) -> list[Source]:
    sources = []
    for workload in workloads:
        server = workload.server
        if server and server.volume and (backup := server.volume.backup):
            shared_folder = server.volume.folder if backup.copies_files else backup.staging_folder
            sources.append(Source(server=server, workload=workload, backup=backup, shared_folder=shared_folder))
    return sources


def _lacks_role_for_s3(stack: StackConfig) -> bool:
    return stack.backups.storage.type == "s3" and not stack.pods_reach_aws


def _check_storage(stack: StackConfig, problems: Problems) -> None:
    config = stack.backups
    if _lacks_role_for_s3(stack):
        problems.error(("backups", "storage", "type"), _NO_ROLE, fix=_NO_ROLE_FIX, follows_from=("existingCluster",))
    if config.restore_from and config.storage.type != "s3":
        problems.error(
            ("backups", "restoreFrom"),
            "`restoreFrom` names an S3 bucket, but the backups are on NFS.",
            fix="remove `restoreFrom`. To read another stack's backups on NFS, use the same server and path.",
            value=config.restore_from,
        )


def _warn_of_fields_taken_from_the_server(sources: list[Source], fragment: Fragment, problems: Problems) -> None:
    names = " and ".join(source.name for source in sources if source.shared_folder)
    for key in (*_PLACEMENT, "affinity", "securityContext"):
        if names and key in fragment.spec:
            problems.warn(
                (*fragment.path, key),
                f"The jobs of {names} share a server's volume, so they take `{key}` from that server instead.",
                fix=f"to change `{key}` for those jobs, set it in the server's podSpec.",
            )


def _plan_job(
    action: str, source: Source, config: BackupsConfig, cluster: ClusterPlan, pods: Pods, fragment: Fragment
) -> Workload:
    name = f"{action}-{source.name}"
    mounts = {"/etc/backups": config_volume("script", NAME), _TOOLS: scratch("restic")}
    if config.storage.type == "nfs":
        mounts[NFS_MOUNT] = {"name": NAME, "persistentVolumeClaim": {"claimName": claim_name(config.storage)}}
    container = {
        "image": pods.images[source.image],
        "command": ["bash", f"/etc/backups/{SCRIPT}", action, source.backup.method],
        "env": env(_variables(action, source, config, cluster)),
        "resources": _RESOURCES,
    }
    copy_restic = {
        "name": "restic",
        "image": pods.images["restic"],
        # Not every server's image has certificates.
        "command": ["cp", "/usr/bin/restic", f"/etc/ssl/certs/{_CERTIFICATES}", _TOOLS],
        "resources": _RESOURCES,
        "volumeMounts": [{"name": "restic", "mountPath": _TOOLS}],
    }
    account = {"serviceAccountName": NAME, "automountServiceAccountToken": False}
    pod = annotated(server_pod(name, container, mounts, init=[copy_restic], spec=account), {SAFE_TO_EVICT: "false"})
    shared_volumes = dict.fromkeys(("data", "snapshots"), source.shared_folder) if source.shared_folder else {}
    pod = pods.server(pod, source.image, fragment, added_later=shared_volumes)

    spec = pod["spec"] | {"restartPolicy": "Never"}
    # The server's image may be a private one.
    for secret in source.workload.pod["spec"].get("imagePullSecrets", []):
        if secret not in spec.get("imagePullSecrets", []):
            spec["imagePullSecrets"] = [*spec.get("imagePullSecrets", []), secret]
    if source.shared_folder:
        spec = _share_volume(spec, source.workload, source.shared_folder)
    return Workload(name=name, pod=pod | {"spec": spec}, path=fragment.path)


def _variables(action: str, source: Source, config: BackupsConfig, cluster: ClusterPlan) -> dict[str, str | Json]:
    variables: dict[str, str | Json] = {
        "RESTIC": f"{_TOOLS}/restic",
        "LOCATION": config_key(NAME, action),
        # A repository for each server, so that no job waits for another's lock.
        "RESTIC_REPOSITORY": f"$(LOCATION)/{source.name}",
        "SSL_CERT_FILE": f"{_TOOLS}/{_CERTIFICATES}",
        # Go would otherwise size restic's buffers by the node's cores.
        "GOMAXPROCS": "2",
        "HOME": "/tmp",
    }
    if config.storage.type == "s3":
        variables["AWS_DEFAULT_REGION"] = cluster.region
    if source.backup.user:
        variables["STORE_HOST"] = source.server.host
        variables["STORE_PORT"] = str(source.server.port)
        variables["STORE_USER"] = source.backup.user
        variables["PASSWORD"] = secret_key(source.server.name, PASSWORD_KEY)
    if source.shared_folder:
        variables["FOLDER"] = source.shared_folder
    if action == "backup":
        return variables | {"CLUSTER": cluster.name, "KEEP_DAYS": str(config.keep_days)}
    if writers := source.backup.writers:
        variables["WRITER_HOST"] = writers[0].host
        variables["WRITER_PORT"] = str(writers[0].port)
        variables["WRITERS"] = " ".join(writer.name for writer in writers)
    return variables | {"JOB": {"fieldRef": {"fieldPath": "metadata.labels['batch.kubernetes.io/job-name']"}}}


def _share_volume(spec: Json, server: Workload, folder: str) -> Json:
    """Puts the job on the server's node, because a volume attaches to one node at a time.

    The job also takes the server's user and fsGroup. Another fsGroup makes Kubernetes change the group of every file.
    """
    server_spec = server.pod["spec"]
    server_container = server_spec["containers"][0]
    mount = next(mount for mount in server_container["volumeMounts"] if mount["mountPath"] == folder)
    volume = next(volume for volume in server_spec["volumes"] if volume["name"] == mount["name"])
    user = {key: value for key, value in server_container["securityContext"].items() if key.startswith("runAs")}

    main, *sidecars = spec["containers"]
    main = main | {"volumeMounts": [*main["volumeMounts"], mount], "securityContext": main["securityContext"] | user}
    same_node = {"labelSelector": {"matchLabels": server.selector}, "topologyKey": HOSTNAME_LABEL}
    return {
        **{key: value for key, value in spec.items() if key not in _PLACEMENT},
        **{key: server_spec[key] for key in (*_PLACEMENT, "securityContext") if key in server_spec},
        "affinity": {"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [same_node]}},
        "containers": [main, *sidecars],
        "volumes": [*spec["volumes"], volume],
    }
