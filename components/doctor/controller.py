"""Checks that the capacity controller of a deployed stack runs and makes its passes."""

from ..clients.findings import Finding, make_error, make_warning
from ..clients.kubectl import ForbiddenError, Kubectl
from ..config.problems import Path
from ..pods.capacity.names import CONTROLLER, NAMESPACE, SETTINGS_CONFIG_MAP
from ..why.controller import LOG_COMMAND, Controller, read_cluster_time, read_controller
from .cluster import USE_ADMIN_ROLE

PATH: Path = ("cluster",)


def check_controller(kubectl: Kubectl) -> Finding:
    """Raises PlatformError if the cluster cannot be reached."""
    controller = read_controller(kubectl)
    if controller.deployment == {} and not _has_settings(kubectl):
        return "The cluster has no capacity controller yet. The next deploy installs it."
    if outage := controller.find_outage(read_cluster_time(kubectl)):
        return make_error(
            PATH,
            f"The capacity controller is down: {outage}. Without the controller, no group with a topology grows, no "
            "borrowed work is evicted from such a group, and no team's maxRunTime is enforced.",
            fix=_suggest_fix(controller),
        )
    if controller.status is None:
        return make_warning(
            PATH, "The capacity controller was not checked. You may not read its status.", fix=USE_ADMIN_ROLE
        )
    return "The capacity controller is running, and its status is up to date."


def _has_settings(kubectl: Kubectl) -> bool:
    """The settings tell a Deployment that has been deleted from one that was never deployed."""
    try:
        return bool(kubectl.get("configmaps", SETTINGS_CONFIG_MAP, namespace=NAMESPACE))
    except ForbiddenError:
        return False


def _suggest_fix(controller: Controller) -> str:
    deployment, target = controller.deployment, f"-n {NAMESPACE} deployment/{CONTROLLER}"
    if deployment == {}:
        return "run `pulumi up --refresh`."
    if deployment and deployment["spec"].get("replicas") == 0:
        return f"run: kubectl scale {target} --replicas=1"
    return (
        f"find the cause with `{LOG_COMMAND}`, or with `kubectl describe -n {NAMESPACE} pod {CONTROLLER}` if there is "
        "no log. `pulumi up --refresh` restores the controller's rights and settings."
    )
