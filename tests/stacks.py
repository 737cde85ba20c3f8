"""Stack settings for tests, and a view of the resources that the real program makes from them."""

import re
from functools import cache, cached_property
from pathlib import Path

import pytest
import yaml

from ml_platform.cli.render import render
from ml_platform.config.parse import deep_merge
from ml_platform.config.problems import InvalidStackError, dotted
from ml_platform.stack import plan_stack, read_settings

ROOT = Path(__file__).parent.parent
SHIPPED = {
    file.stem.removeprefix("Pulumi."): file
    for file in sorted([*ROOT.glob("Pulumi.*.yaml"), *ROOT.glob("examples/*.yaml")])
}
BASE = {
    "aws:region": "us-west-2",
    "cluster": {
        "version": "1.36",
        "zones": ["us-west-2a", "us-west-2b"],
        "admins": ["arn:aws:iam::111122223333:role/admin"],
    },
    "nodeGroups": {
        "core": {"instanceType": "m6i.2xlarge", "max": 4, "system": True},
        "gpu": {"instanceType": "g5.12xlarge", "max": 4},
    },
    "monitoring": {"alerts": {"email": "operator@example.com"}},
}
RETIRED = re.compile(r"release-bookings$|:(AdmissionCheck|ProvisioningRequestConfig)::scale-up$")
"""The URNs that the last release had and an upgrade deletes on purpose. None of them holds data."""
NO_TRACKERS = {"clearml": {"enabled": False}, "mlflow": {"enabled": False}}
NO_SERVICES = NO_TRACKERS | {"monitoring": {"enabled": False}}


def settings(**changes):
    return deep_merge(BASE, changes)


def plan(**changes):
    return plan_stack(settings(**changes), "test")


def errors(**changes):
    """What is said of each refused setting, by its path without the project's prefix."""
    with pytest.raises(InvalidStackError) as refused:
        plan(**changes)
    found = {}
    for problem in refused.value.problems.errors:
        path = dotted(problem.path).removeprefix("ml-platform:")
        found[path] = found.get(path, "") + str(problem)
    return found


def kueue_matches(flavor, spec):
    """Whether Kueue would offer a pod this flavor. Kueue reads only the requirements on the flavor's own label keys."""
    labels = flavor.manifest["spec"]["nodeLabels"]

    def holds(rule):
        if rule["key"] not in labels:
            return True
        is_listed = labels[rule["key"]] in rule.get("values", [])
        return {"In": is_listed, "NotIn": not is_listed, "Exists": True, "DoesNotExist": False}[rule["operator"]]

    node_affinity = spec.get("affinity", {}).get("nodeAffinity", {})
    terms = node_affinity.get("requiredDuringSchedulingIgnoredDuringExecution", {}).get("nodeSelectorTerms", [{}])
    is_selected = all(labels.get(key, value) == value for key, value in spec.get("nodeSelector", {}).items())
    return is_selected and any(all(map(holds, term.get("matchExpressions", []))) for term in terms)


def kind_of(resource):
    return resource["type"].rpartition(":")[2]


class Graph:
    def __init__(self, stack_settings, name="test", deployed=None):
        rendered = render(stack_settings, name, deployed)
        self.resources, self.components, self.outputs = rendered.resources, rendered.components, rendered.outputs
        self._by_urn = {resource["urn"]: resource for resource in self.resources}

    def all(self, *kinds):
        return [resource for resource in self.resources if kind_of(resource) in kinds]

    def one(self, kind, name):
        (found,) = (resource for resource in self.all(kind) if resource["name"] == name)
        return found

    @cached_property
    def objects(self):
        """The Kubernetes objects, by kind, namespace and name."""
        found = [resource for resource in self.resources if "apiVersion" in resource["inputs"]]
        return {(kind_of(each), namespace_of(each), each["inputs"]["metadata"]["name"]): each for each in found}

    @cached_property
    def pods(self):
        """Each pod template, with its namespace and the resource whose running needs it: tasks' too."""
        workloads = self.all("Deployment", "DaemonSet", "Job")
        found = [(each["inputs"]["spec"]["template"], namespace_of(each), each) for each in workloads]
        for each in self.all("CronJob"):
            found.append((each["inputs"]["spec"]["jobTemplate"]["spec"]["template"], namespace_of(each), each))
        for config_map in self.all("ConfigMap"):
            if text := config_map["inputs"]["data"].get("template.yaml"):
                pod = yaml.safe_load(text)
                found.append((pod, pod["metadata"]["namespace"], self.one("Deployment", config_map["name"])))
        return found

    def comes_after(self, later, earlier):
        """Pulumi makes `later` only once `earlier` is there, and deletes `earlier` only once `later` is gone."""
        seen, waiting = set(), list(later["dependencies"])
        while waiting:
            if (urn := waiting.pop()) not in seen:
                seen.add(urn)
                waiting += self._by_urn[urn]["dependencies"]
        return earlier["urn"] in seen


def namespace_of(resource):
    return resource["inputs"]["metadata"].get("namespace")


@cache
def shipped(name):
    return Graph(read_settings(SHIPPED[name]), name)
