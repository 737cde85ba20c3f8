"""The pod of the log keeper, whose code is in `pods/job_logs/`."""

from pathlib import Path

from ..config.values import Json
from ..manifests.names import SYSTEM_NAMESPACE
from ..manifests.pods import config_volume, env, http_check, resources, server_pod, serving
from ..pods import job_logs
from ..pods.job_logs.names import KEEPER
from .cluster.control_plane import ClusterPlan
from .pods import Pods
from .workloads import Workload

BUCKETS_FILE = "buckets.json"
_PORT = 8080
_SHARED_MODULES = ["capacity/amounts.py", "capacity/api.py", "capacity/watches.py"]


def list_modules() -> dict[str, str]:
    """The path of each module under `pods/`, by its key in the ConfigMap, which may have no slash."""
    own = [f"job_logs/{file.name}" for file in Path(job_logs.__file__).parent.glob("*.py")]
    return {path.replace("/", "."): path for path in sorted(_SHARED_MODULES + own)}


def plan_log_keeper(pods: Pods, cluster: ClusterPlan) -> Workload:
    options = [f"--listen=0.0.0.0:{_PORT}", f"--buckets=/app/{BUCKETS_FILE}"]
    options += [f"--region={cluster.region}", f"--dns-suffix={cluster.dns_suffix}"]
    container: Json = {
        "image": pods.images["python"],
        "command": ["python", "-m", "pods.job_logs", *options],
        "env": env({"PYTHONPATH": "/app"}),
        "resources": resources("10m", "48Mi", "512Mi"),
    } | serving(_PORT, http_check("/healthz"))
    container["readinessProbe"] |= http_check("/readyz")
    files = config_volume("files", KEEPER)
    files["configMap"]["items"] = [
        {"key": BUCKETS_FILE, "path": BUCKETS_FILE},
        *({"key": key, "path": f"pods/{path}"} for key, path in list_modules().items()),
    ]
    pod = pods.server(server_pod(KEEPER, container, {"/app": files}, spec={"serviceAccountName": KEEPER}), "python")
    return Workload(name=KEEPER, pod=pod, path=("podSpec",), namespace=SYSTEM_NAMESPACE)
