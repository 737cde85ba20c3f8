"""The stack file's login to AWS is also its login to Kubernetes. tests/e2e/test_aws_failures.py deploys with one."""

import json

import pytest
import yaml

from ml_platform.cli.main import main
from tests.stacks import NO_SERVICES, SHIPPED, Graph, plan, settings

ROLE = "arn:aws:iam::111122223333:role/deployer"
SECRET = "do-not-print"


@pytest.fixture
def check(tmp_path, capsys):
    def run(changes):
        (file := tmp_path / "Pulumi.test.yaml").write_text(yaml.safe_dump({"config": settings(**changes)}))
        return main(["check", str(file)]), capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("login", "options", "look_up"),
    [
        ({}, "", ""),
        ({"aws:profile": "lab"}, " --profile lab", ""),
        ({"aws:assumeRoles": [{"roleArn": ROLE}]}, f" --role-arn {ROLE}", f" --assume-role-arn {ROLE}"),
    ],
)
def test_the_kubeconfig_and_its_command_log_in_as_the_provider_does(login, options, look_up):
    graph = Graph(settings(**NO_SERVICES, **login))
    (user,) = json.loads(graph.one("kubernetes", "cluster")["inputs"]["kubeconfig"])["users"]
    where = "ml-platform-test --region us-west-2"
    assert " ".join(user["user"]["exec"]["args"]) == f"eks get-token --cluster-name {where} --output json{options}"
    assert graph.outputs["kubeconfigCommand"] == f"aws eks update-kubeconfig --name {where}{options}{look_up}"


@pytest.mark.parametrize(
    ("login", "path"),
    [
        ({"aws:assumeRoles": [{"roleArn": ROLE}, {"roleArn": ROLE}]}, "aws:assumeRoles"),
        ({"aws:assumeRoles": [{"roleArn": ROLE, "externalId": SECRET}]}, "aws:assumeRoles[0].externalId"),
        ({"aws:assumeRoles": [{"roleArn": {"secure": SECRET}}]}, "aws:assumeRoles"),
        ({"aws:assumeRoles": ROLE}, "aws:assumeRoles"),
        ({"aws:accessKey": SECRET, "aws:secretKey": SECRET}, "aws:accessKey"),
        ({"aws:assumeRoleWithWebIdentity": {"webIdentityToken": SECRET}}, "aws:assumeRoleWithWebIdentity"),
        ({"aws:sharedConfigFiles": ["config"]}, "aws:sharedConfigFiles"),
        ({"aws:profile": {"secure": SECRET}}, "aws:profile"),
    ],
)
def test_check_refuses_a_login_that_the_aws_cli_cannot_repeat(check, login, path):
    status, printed = check(login)
    assert status == 1
    assert f"error: {path}\n" in printed
    assert SECRET not in printed


def test_a_session_setting_that_a_trust_policy_may_require_is_a_warning():
    (warning,) = plan(**{"aws:assumeRoles": [{"roleArn": ROLE, "sourceIdentity": "me"}]}).problems
    assert warning.path == ("aws:assumeRoles", 0, "sourceIdentity")


def test_a_stack_in_an_existing_cluster_may_log_in_to_aws_in_any_way(tmp_path):
    config = yaml.safe_load(SHIPPED["existing-cluster"].read_text())["config"] | {"aws:accessKey": {"secure": "v1:a"}}
    (file := tmp_path / "Pulumi.test.yaml").write_text(yaml.safe_dump({"config": config}))
    assert main(["check", str(file)]) == 0
