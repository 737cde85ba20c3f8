"""Plans what the gate around ClearML's API must know: each account's teams, and each queue's team.

`files/api_gate.py` is that gate, and `files/files_gate.py` is the one around the file server.
"""

import hashlib
from collections.abc import Iterable, Sequence

from ...config.values import Json
from ...plan.context import Context
from ...plan.scheduling.logins import ADMIN, TaskIdentity
from ...plan.scheduling.queues import QueuePlan
from . import keys

NAME = "clearml-gate"
"""Of the ConfigMap with the gate's code, and of the Secret with its settings."""
FILES = (
    "api_calls.py",
    "api_changes.py",
    "api_gate.py",
    "api_logins.py",
    "api_records.py",
    "files_deleter.py",
    "files_gate.py",
    "queue_names.py",
    "team_rules.py",
)
SETTINGS_FILE = "settings.json"
# The one company of ClearML's open-source server.
_COMPANY = "d1bd92a3b039400cbafc60a7a5b1e52b"


def person_id(username: str) -> str:
    """As the server derives it. See `FixedUser` in its source."""
    return hashlib.md5(f"{_COMPANY}:{username}".encode()).hexdigest()


def plan_accounts(identities: Sequence[TaskIdentity], context: Context) -> dict[str, Json]:
    """By the ID that the server gives each account."""
    accounts = {person_id(ADMIN): _account(ADMIN, context.teams, is_admin=True)}
    for name in (*keys.SYSTEM_ACCOUNTS, keys.OPERATOR_ACCOUNT, keys.AGENTS_ACCOUNT):
        accounts[f"__{name}__"] = _account(name, context.teams, is_admin=True)
    for person in context.people.values():
        accounts[person_id(person.username)] = _account(person.username, person.teams)
    for identity in identities:
        # The account of an earlier `keysVersion` can no longer log in, but its tasks are still the team's.
        for version in range(1, identity.keys_version + 1):
            accounts[f"__{keys.account_of(identity, version)}__"] = _account(identity.account, identity.teams)
    return accounts


def keeps_teams_apart(context: Context) -> bool:
    """In a lab with one team, everyone may do everything."""
    return len(context.teams) > 1


def plan_rules(queues: Sequence[QueuePlan], context: Context) -> Json | None:
    """The fields of `TeamRules`."""
    if not keeps_teams_apart(context):
        return None
    return {
        "team_of_queue": {queue.name.lower(): queue.team.name for queue in queues if queue.team},
        "services_queue": next((queue.name for queue in queues if queue.team is None), None),
    }


def _account(name: str, teams: Iterable[str], *, is_admin: bool = False) -> Json:
    return {"name": name, "teams": sorted(teams), "is_admin": is_admin}
