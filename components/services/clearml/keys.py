"""The names of ClearML's generated keys, and of the Secrets that hold them."""

from collections.abc import Iterable

from ...config.values import Json
from ...manifests.pods import secret_key
from ...plan.scheduling.logins import TaskIdentity

KEYS_SECRET = "clearml-keys"
"""In the servers' namespace it has every key. In a job's namespace it has only that namespace's."""
LOGINS_SECRET = "clearml-logins"
SIGNING_SECRETS = ("auth__token_secret", "http__session_secret__apiserver")
# ClearML ships a public key and secret for each of these accounts, so the stack replaces them.
SYSTEM_ACCOUNTS = ("apiserver", "fileserver", "webserver", "tests")
OPERATOR_ACCOUNT = "operator"
AGENTS_ACCOUNT = "agents"


def account_of(identity: TaskIdentity, version: int | None = None) -> str:
    """The account for the identity's `keysVersion`, or for an earlier version.

    Each version is another account, because a token can renew itself for as long as its account exists.
    """
    version = version or identity.keys_version
    # An account's name is part of a variable's name, which cannot hold a hyphen.
    name = identity.account.replace("-", "_")
    return name if version == 1 else f"v{version}_{name}"


def credential(account: str, part: str) -> str:
    """The key in the Secret for an account's `key` or `secret`. ClearML's `secure` settings use the same name."""
    return f"credentials__{account}__user_{part}"


def credentials(accounts: Iterable[str]) -> list[str]:
    return [credential(account, part) for account in accounts for part in ("key", "secret")]


def secure_variables(names: Iterable[str]) -> dict[str, str | Json]:
    return {f"CLEARML__secure__{name}": secret_key(KEYS_SECRET, name) for name in names}
