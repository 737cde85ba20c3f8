"""Learns what is deployed, before the program changes anything: from Pulumi's state, from AWS and from the cluster."""
