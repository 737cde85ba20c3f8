"""The log keeper, which copies the logs of each Job's pods to the team's bucket when the pods end.

Kubernetes keeps a log only on the pod's node, and the autoscaler removes an idle node after ten minutes.

Like the capacity controller, whose client for the Kubernetes API it shares, the package runs from a ConfigMap in a
stock Python image. So it uses the standard library only, and starts in a cluster that cannot reach a package index.
"""
