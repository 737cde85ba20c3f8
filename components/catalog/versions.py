"""The versions that the core pins, as of 2026-12-25. `make reference` writes docs/versions.md from them.

Each service pins its own images. The agents' packages are in pods/agent-requirements.txt, and the actions are in the
workflows. EKS chooses the versions of add-ons and node images, for the cluster's minor version.
"""

from datetime import date

KUBERNETES = "1.36"

# The end of standard support on EKS (endoflife.date), and the matching Cluster Autoscaler. Its earlier patches
# send ProvisioningRequest updates as protobuf, which a CRD cannot take, and no such fix exists before 1.33.
KUBERNETES_MINORS = {
    "1.33": (date(2026, 7, 29), "v1.33.6"),
    "1.34": (date(2026, 12, 2), "v1.34.5"),
    "1.35": (date(2027, 3, 27), "v1.35.2"),
    "1.36": (date(2027, 8, 2), "v1.36.1"),
}

PYTHON_IMAGE = "docker.io/library/python:3.13.7-slim"
POSTGRES_MAJOR = "17"

CHARTS = {
    "kueue": ("oci://registry.k8s.io/kueue/charts/kueue", "0.19.2"),
    "traefik": ("oci://ghcr.io/traefik/helm/traefik", "41.3.0"),
}


def kubectl(kubernetes: str) -> str:
    """What an agent's pod installs."""
    return f"v{kubernetes}.0"


def images(kubernetes: str) -> dict[str, str]:
    autoscaler = KUBERNETES_MINORS[kubernetes][1] if kubernetes in KUBERNETES_MINORS else f"v{kubernetes}.0"
    # A GPU waits while a task's pod installs what its image lacks. This image has git, Python and a compiler. The node
    # adds NVIDIA's driver, and the wheels of PyTorch and JAX bring their own CUDA libraries.
    task = "docker.io/library/python:3.12.11-bookworm"
    return {
        "autoscaler": f"registry.k8s.io/autoscaling/cluster-autoscaler:{autoscaler}",
        "cpuTask": task,
        "efaDevicePlugin": "602401143452.dkr.ecr.us-west-2.amazonaws.com/eks/aws-efa-k8s-device-plugin:v0.5.20",
        "gpuTask": task,
        "kueue": f"registry.k8s.io/kueue/kueue:v{CHARTS['kueue'][1]}",
        "nvidiaDevicePlugin": "nvcr.io/nvidia/k8s-device-plugin:v0.20.0",
        "oauth2Proxy": "quay.io/oauth2-proxy/oauth2-proxy:v7.15.6",
        "python": PYTHON_IMAGE,
        "restic": "docker.io/restic/restic:0.18.1",
        "traefik": "docker.io/library/traefik:v3.7.11",
    }
