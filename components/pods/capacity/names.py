"""The names that the controller shares with the stack and with `ml-platform`."""

CONTROLLER = "capacity-controller"
NAMESPACE = "kube-system"
"""Holds and requests live beside the controller, where no team's member can write."""
SETTINGS_CONFIG_MAP = "capacity-settings"
STATUS_CONFIG_MAP = "capacity-status"
AUTOSCALER_CONFIG_MAP = "cluster-autoscaler-status"
"""Where Cluster Autoscaler reports the state of each Auto Scaling group."""
COHORT = "lab"

GPU = "nvidia.com/gpu"
HOSTNAME_LABEL = "kubernetes.io/hostname"
ZONE_LABEL = "topology.kubernetes.io/zone"

MANAGED_BY = {"app.kubernetes.io/managed-by": CONTROLLER}
"""The label of every object that the controller creates."""
PURPOSE = "ml-platform.io/purpose"
"""An annotation on a hold or a request, with what the object stands for as JSON."""
ORIGINAL_PRIORITY = "ml-platform.io/original-priority"
"""An annotation on a promoted Workload."""
WAKE = "ml-platform.io/wake"
"""An annotation that is changed only so that Kueue sees the Workload change."""
