"""The RayJob as a kind of job, and KubeRay's Helm release."""

from ...manifests.names import SYSTEM_NAMESPACE
from ...manifests.pods import resources
from ...plan.charts import Release, split_image, with_pod_values
from ...plan.context import Context
from ...plan.scheduling.job_kinds import JobKind
from ...plan.service import ServicePlan
from ...plan.workloads import Workload
from .config import RayConfig

# The admission policies follow this version's handling of each field of a RayJob.
_VERSION = "1.6.2"
# The chart gives this name to its Deployment and its service account.
_OPERATOR = "kuberay-operator"
_RELEASES = "https://github.com/ray-project/kuberay-helm/releases/download"
_CHART = f"{_RELEASES}/{_OPERATOR}-{_VERSION}/{_OPERATOR}-{_VERSION}.tgz"
IMAGES = {"kuberay": f"quay.io/kuberay/operator:v{_VERSION}"}

# The chart's value that takes each field of the pod. `main` is its container.
_VALUES = {
    **{key: key for key in ("nodeSelector", "tolerations", "affinity", "priorityClassName", "imagePullSecrets")},
    **{key: key for key in ("annotations", "labels")},
    **{f"main.{key}": key for key in ("resources", "securityContext", "env")},
    "securityContext": "podSecurityContext",
}


def describe_ray_job(config: RayConfig) -> JobKind:
    account = config.existing_operator or f"{SYSTEM_NAMESPACE}/{_OPERATOR}"
    return JobKind(
        kind="RayJob",
        api_group="ray.io",
        api_version="v1",
        resource="rayjobs",
        kueue_framework="ray.io/rayjob",
        # The head's pod, whose placement and priority the workers must share. A RayJob can lack `rayClusterSpec`.
        pod_spec_field="spec.?rayClusterSpec.headGroupSpec.template.spec",
        operator_user=f"system:serviceaccount:{account.replace('/', ':')}",
    )


def plan_ray(config: RayConfig, context: Context) -> ServicePlan:
    if config.existing_operator is None:
        return ServicePlan(workloads=[], operator=_plan_operator(config, context))
    if context.stack.existing_cluster is None:
        context.problems.error(
            ("ray", "existingOperator"),
            "`existingOperator` is for the KubeRay of an existing cluster, and this stack makes its own cluster.",
            fix="remove `existingOperator`.",
            follows_from=("existingCluster",),
        )
    return ServicePlan(workloads=[])


def _plan_operator(config: RayConfig, context: Context) -> Release:
    # The operator caches every pod and Secret of the cluster.
    needs = resources("100m", "256Mi", "1Gi")
    # The chart's own limit is 100m, and Helm would merge that in.
    needs["limits"]["cpu"] = "1"
    pod = {"metadata": {}, "spec": {"containers": [{"name": _OPERATOR, "resources": needs}]}}
    pod = context.pods.server(pod, "kuberay", *context.fragments(("ray",)))
    workload = Workload(_OPERATOR, pod, ("ray", "podSpec"), SYSTEM_NAMESPACE, recreate_on_update=True)
    repository, tag = split_image(context.pods.images["kuberay"])
    values = with_pod_values({"image": {"repository": repository, "tag": tag}}, workload, _VALUES, context.pods)
    return Release(workload=workload, location=config.chart_location or _CHART, version=_VERSION, values=values)
