"""Small ways in which moto's answers differ from AWS's, enough to fail a deploy or to show as drift."""

from unittest.mock import patch

from moto import settings
from moto.ec2.models.security_groups import SecurityGroupRule
from moto.sts.models import STSBackend

from sandbox.state import ACCOUNT_ID


def patch_moto() -> None:
    # moto's caller has an STS ARN, which EKS refuses for an access entry.
    caller = ("AIDASANDBOX", f"arn:aws:iam::{ACCOUNT_ID}:user/sandbox", ACCOUNT_ID)
    patch.object(STSBackend, "get_caller_identity", return_value=caller).start()
    patch.object(settings, "ACM_VALIDATION_WAIT", 0).start()
    patch.object(SecurityGroupRule, "description", property(_rule_description)).start()


def _rule_description(rule: SecurityGroupRule) -> str | None:
    """moto forgets the description of a rule that names another group."""
    return (rule.ip_range or rule.source_group).get("Description")
