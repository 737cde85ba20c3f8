name: ml-platform
description: EKS with autoscaled GPUs, ClearML, MLflow and Kueue
runtime:
  name: python
  options:
    virtualenv: .venv
config:
  # The default Kubernetes provider would use whatever cluster the operator's kubeconfig points at.
  pulumi:disable-default-providers:
    value: [kubernetes]
