"""The AWS credentials of this pod's role, from the variables that EKS gives the pod."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener, urlopen
from xml.etree import ElementTree

from .names import KEEPER

TIMEOUT_SECONDS = 60


class NoRoleError(Exception):
    pass


@dataclass(frozen=True, kw_only=True)
class Credentials:
    key_id: str
    secret: str = field(repr=False)
    token: str = field(repr=False)
    expires_at: datetime


def fetch_credentials(environment: Mapping[str, str], *, sts_url: str) -> Credentials:
    if "AWS_CONTAINER_CREDENTIALS_FULL_URI" in environment:
        return _ask_pod_identity_agent(environment)
    if "AWS_WEB_IDENTITY_TOKEN_FILE" in environment:
        return _assume_role_of_service_account(environment, sts_url)
    raise NoRoleError("the pod has no AWS role. A pod gets its role only when it is created, so delete this pod.")


def _ask_pod_identity_agent(environment: Mapping[str, str]) -> Credentials:
    token = Path(environment["AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE"]).read_text().strip()
    request = Request(environment["AWS_CONTAINER_CREDENTIALS_FULL_URI"], headers={"Authorization": token})
    # The agent is on this node, and the token must not reach a proxy.
    with build_opener(ProxyHandler({})).open(request, timeout=TIMEOUT_SECONDS) as response:
        fields = json.load(response)
    return _read_credentials(fields, token=fields["Token"])


def _assume_role_of_service_account(environment: Mapping[str, str], sts_url: str) -> Credentials:
    """IAM roles for service accounts (IRSA), which an existing cluster may have in place of Pod Identity."""
    form = {
        "Action": "AssumeRoleWithWebIdentity",
        "Version": "2011-06-15",
        "RoleArn": environment["AWS_ROLE_ARN"],
        "RoleSessionName": KEEPER,
        "WebIdentityToken": Path(environment["AWS_WEB_IDENTITY_TOKEN_FILE"]).read_text().strip(),
    }
    with urlopen(sts_url, urlencode(form).encode(), timeout=TIMEOUT_SECONDS) as response:
        elements = ElementTree.parse(response).findall(".//{*}Credentials/*")
    fields = {element.tag.rpartition("}")[2]: element.text or "" for element in elements}
    return _read_credentials(fields, token=fields["SessionToken"])


def _read_credentials(fields: Mapping[str, str], *, token: str) -> Credentials:
    expires_at = datetime.fromisoformat(fields["Expiration"])
    return Credentials(
        key_id=fields["AccessKeyId"], secret=fields["SecretAccessKey"], token=token, expires_at=expires_at
    )
