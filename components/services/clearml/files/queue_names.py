"""What the agents and the gate must agree on."""

PENDING_QUEUE_PREFIX = "k8s_scheduler:"
"""Starts the name of the queue in which an agent parks a task while the task's pod starts."""
