"""The yardstick of `bench_speed`: a Pulumi program that only registers the resources in steps.json."""

import json
from importlib.metadata import version
from pathlib import Path

import pulumi

VERSIONS = {package: version(f"pulumi_{package}") for package in ("aws", "kubernetes", "random")}

made: dict[str, pulumi.Resource] = {}
for state in json.loads(Path("steps.json").read_text()):
    kind, name, inputs = state["type"], state["urn"].rpartition("::")[2], state.get("inputs", {})
    provider = made.get(state.get("provider", "").rpartition("::")[0])
    opts = pulumi.ResourceOptions(
        parent=made.get(state.get("parent", "")),
        depends_on=[made[urn] for urn in state.get("dependencies") or []],
        provider=provider if isinstance(provider, pulumi.ProviderResource) else None,
        version=VERSIONS.get(kind.removeprefix("pulumi:providers:").partition(":")[0]),
    )
    if kind.startswith("pulumi:providers:"):
        made[state["urn"]] = pulumi.ProviderResource(kind.rpartition(":")[2], name, inputs, opts)
    elif state.get("custom"):
        made[state["urn"]] = pulumi.CustomResource(kind, name, inputs, opts)
    else:
        made[state["urn"]] = pulumi.ComponentResource(kind, name, None, opts)
