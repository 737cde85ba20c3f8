"""The prod stack through the real engine: a domain, ACM, RDS and protected data. The tests run in order."""

import pytest

from sandbox import inventory, lifecycle
from sandbox.errors import SandboxError
from sandbox.stack import Stack, read_stack_file
from sandbox.state import CHECKOUT


class Prod(Stack):
    def __init__(self, sandbox):
        self.file = read_stack_file(CHECKOUT / "Pulumi.prod.yaml")
        ingress = self.file["config"]["ml-platform:ingress"]
        zone = sandbox.aws("route53").create_hosted_zone(Name=ingress["domain"], CallerReference="prod")
        self.zone = ingress["hostedZoneId"] = zone["HostedZone"]["Id"].rpartition("/")[2]
        # The emulator's RDS is only a record, so the real MLflow could not start.
        self.file["config"]["ml-platform:images"] = {"mlflow": "placeholder:1"}
        self.empty = inventory.aws_resources(sandbox)
        super().__init__(sandbox, self.file, "prod")


@pytest.fixture(scope="module")
def prod(tmp_path_factory):
    with lifecycle.running(tmp_path_factory.mktemp("prod")) as sandbox:
        stack = Prod(sandbox)
        stack.up()
        yield stack


def test_each_address_leads_to_the_load_balancer(prod):
    outputs = prod.outputs()
    records = prod.sandbox.aws("route53").list_resource_record_sets(HostedZoneId=prod.zone)["ResourceRecordSets"]
    aliases = {each["Name"]: each["AliasTarget"]["DNSName"].rstrip(".") for each in records if each["Type"] == "A"}
    assert aliases == {f"{url.split('/')[2]}.": outputs["loadBalancer"] for url in outputs["addresses"].values()}


def test_no_password_is_in_the_state_in_clear(prod):
    state = prod.pulumi("stack", "export")
    assert "ciphertext" in state
    assert prod.outputs()["logins"]["mlflow"]["password"] not in state


def test_a_refreshed_preview_finds_nothing_to_change(prod):
    assert "unchanged" in prod.preview("--refresh", "--expect-no-changes", "--diff")


def test_destroy_is_refused_until_protection_is_switched_off(prod):
    before = inventory.aws_resources(prod.sandbox)
    with pytest.raises(SandboxError, match="protect"):
        prod.destroy()
    assert inventory.aws_resources(prod.sandbox) == before

    prod.file["config"]["ml-platform:protectData"] = False
    prod.configure(prod.file)
    prod.up("--skip-preview")
    prod.destroy("--skip-preview")
    assert inventory.aws_resources(prod.sandbox) == prod.empty
