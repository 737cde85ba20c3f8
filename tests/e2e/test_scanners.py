"""checkov over the rendered Kubernetes objects, and parliament over the IAM policies. Both run offline.

Offline, checkov knows no severities, so every finding needs a reason here, and a reason with no finding fails too.
"""

import json
import re
import subprocess

import pytest
import yaml

from ml_platform.stack import read_settings
from sandbox import tools
from tests.stacks import SHIPPED, Graph, shipped

TASKS, STORES, PLUGIN = "task-.*", "clearml-(mongodb|redis|elasticsearch)|mlflow-postgres", "nvidia-device-plugin"
WITHOUT_LOGIN = "prometheus|usage-history|alertmanager|kube-state-metrics"
NO_PORT = f"{TASKS}|{PLUGIN}|agent-.*|clearml-async-delete|mlflow-anchor"
# Checks, the objects that may fail them, and why.
ACCEPTED = [
    ("CKV_K8S_8 CKV_K8S_9", NO_PORT, "No probes: these serve nothing, and end if they cannot go on."),
    ("CKV_K8S_11", ".*", "No CPU limits: requests share the CPU out, and a limit would only throttle."),
    ("CKV_K8S_15 CKV_K8S_43", ".*", "Images are pinned by version. `images` takes digests for those who want them."),
    ("CKV_K8S_35", f"{TASKS}|agent-.*|clearml-.*|mlflow.*", "These programs read their passwords only from variables."),
    ("CKV_K8S_35", "oauth2-proxy", "It gets its two secrets as variables, so that they stay out of its command line."),
    ("CKV_K8S_35", "(backup|restore)-.*", "Each gets its store's password as the store does."),
    ("CKV_K8S_38", "agent-.*|cluster-autoscaler|capacity-controller|log-keeper", "These call the Kubernetes API."),
    ("CKV_K8S_38", "prometheus|kube-state-metrics", "These list nodes and pods."),
    ("CKV_K8S_8", "grafana", "Its second container only adds the accounts, and then has nothing left to do."),
    ("CKV_K8S_35 CKV_K8S_40", "grafana", "It runs as its image's user, and gets the admin's password as a variable."),
    (
        "CKV_K8S_22 CKV_K8S_23 CKV_K8S_29 CKV_K8S_31 CKV_K8S_40",
        "gpu-exporter",
        "It needs root for the kubelet's socket.",
    ),
    ("CKV_K8S_40", STORES, "The databases run as the user that their images were built for."),
    ("CKV_K8S_40", "(backup|restore)-elasticsearch", "They share a volume with Elasticsearch, and so its user."),
    ("CKV_K8S_22", "clearml-elasticsearch", "Its entry point writes a keystore beside the image's configuration."),
    ("CKV_K8S_22 CKV_K8S_23 CKV_K8S_29 CKV_K8S_31 CKV_K8S_40", PLUGIN, "It needs root for the kubelet's socket."),
    (
        "CKV_K8S_20 CKV_K8S_22 CKV_K8S_23 CKV_K8S_28 CKV_K8S_29 CKV_K8S_30 CKV_K8S_31 CKV_K8S_37 CKV_K8S_40",
        TASKS,
        "A task installs its packages as root in the researcher's own image. Its namespace enforces `baseline`.",
    ),
    ("CKV_K8S_25", "mlflow", "With `host` or `nfs` storage, a first step has CHOWN to hand the folder to the server."),
    (
        "CKV2_K8S_6",
        f"(?!{STORES}|{WITHOUT_LOGIN}).*",
        "The servers ask for logins. The tasks' policy selects a whole namespace, which checkov does not follow.",
    ),
]
ANALYSE = """
import json, sys, parliament

policies = json.load(sys.stdin)
findings = {name: parliament.analyze_policy_string(policy).findings for name, policy in policies.items()}
print(json.dumps([[name, each.issue, str(each.detail)] for name in findings for each in findings[name]]))
"""


@pytest.fixture(scope="module")
def graphs():
    on_host = read_settings(SHIPPED["dev"]) | {"mlflow": {"storage": {"type": "host", "path": "/var/mlflow"}}}
    return [shipped("prod"), Graph(on_host)]


def offline(folder):
    nowhere = "http://127.0.0.1:0"
    return {"HOME": str(folder), "HTTP_PROXY": nowhere, "HTTPS_PROXY": nowhere, "AWS_EC2_METADATA_DISABLED": "true"}


def test_every_finding_of_checkov_has_a_reason(graphs, tmp_path):
    for number, graph in enumerate(graphs):
        objects = [each["inputs"] for key, each in graph.objects.items() if key[0] != "Secret"]
        # checkov ignores namespaces, and would take a team's NetworkPolicy to cover every pod of the cluster.
        objects = [each for each in objects if each.get("spec", {}).get("podSelector") != {}]
        templates = [(pod, owner["inputs"]["metadata"]["name"]) for pod, _, owner in graph.pods if "kind" in pod]
        objects += [pod | {"metadata": pod["metadata"] | {"name": f"task-{name}"}} for pod, name in templates]
        (tmp_path / f"{number}.yaml").write_text(yaml.safe_dump_all(json.loads(json.dumps(objects))))
    checkov = tools.pypi_venv("checkov", ["checkov==3.3.30"]) / "checkov"
    command = [checkov, "--directory=.", "--framework=kubernetes", "--skip-download", "--output=json", "--soft-fail"]
    env = offline(tmp_path) | {"CKV_SKIP_PACKAGE_UPDATE_CHECK": "true"}
    report = json.loads(subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, check=True).stdout)
    assert report["summary"]["parsing_errors"] == 0

    found = {(each["check_id"], each["resource"].split(".")[2]) for each in report["results"]["failed_checks"]}
    reasons = [(check, names) for checks, names, _ in ACCEPTED for check in checks.split()]
    covered = {
        (check, names): {f for f in found if f[0] == check and re.fullmatch(names, f[1])} for check, names in reasons
    }
    assert sorted(found.difference(*covered.values())) == []
    assert [reason for reason, findings in covered.items() if not findings] == []


def test_parliament_finds_nothing_in_any_policy(graphs, tmp_path):
    policies = {}
    for resource in (resource for graph in (*graphs, shipped("your-account")) for resource in graph.resources):
        if text := resource["inputs"].get("policy"):
            policies[resource["urn"]] = text
        if text := resource["inputs"].get("assumeRolePolicy"):
            # parliament cannot read a trust policy. Ours trust only AWS's own services.
            assert all(list(statement["Principal"]) == ["Service"] for statement in json.loads(text)["Statement"])
    assert len(policies) > 5
    policies["a misspelling"] = next(iter(policies.values())).replace('"Action": ["', '"Action": ["x')

    python = tools.pypi_venv("parliament", ["parliament==1.6.4", "setuptools==80.9.0"]) / "python"
    options = {"input": json.dumps(policies), "env": offline(tmp_path), "capture_output": True, "text": True}
    findings = json.loads(subprocess.run([python, "-c", ANALYSE], check=True, **options).stdout)
    assert {name for name, *_ in findings} == {"a misspelling"}, findings
