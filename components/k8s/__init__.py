"""The Kubernetes half of the stack: plain functions build manifests, and components attach and order them."""
