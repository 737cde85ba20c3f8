"""Who owns each run, logged model and trace. MLflow's own permissions go no finer than an experiment.

A *record* is one of those three. A record belongs to the account that made it, and to the teams that the account was
in at that time. A team is known by the name of its tasks' account, which stays the same when the team is renamed.
"""

import json
import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mlflow.exceptions import MlflowException
from mlflow.server import auth
from mlflow.server.handlers import _get_tracking_store
from sqlalchemy import text

RUN, LOGGED_MODEL, TRACE = "run", "logged_model", "trace"

_ACCOUNTS = json.loads(Path(__file__).with_name("accounts.json").read_bytes())
TEAMS: dict[str, list[str]] = _ACCOUNTS["teams"]
"""By the name of each account in the stack: the account's teams."""
SHARED_ACCOUNTS = [name for name, teams in TEAMS.items() if not teams and name not in _ACCOUNTS["people"]]
"""The accounts that the tasks of several teams log in with."""


@dataclass(frozen=True)
class Record:
    kind: str
    id: str
    experiment_id: str
    artifact_uri: str = ""
    stated_maker: str | None = None
    """As the client gave it. It counts only for a record from before the stack had several teams."""


def find(kind: str, record_id: str) -> Record | None:
    store = _get_tracking_store()
    try:
        if kind == RUN:
            run = store.get_run(record_id).info
            return Record(kind, run.run_id, run.experiment_id, run.artifact_uri, run.user_id)
        if kind == LOGGED_MODEL:
            model = store.get_logged_model(record_id)
            maker = model.tags.get("mlflow.user")
            return Record(kind, model.model_id, model.experiment_id, model.artifact_location, maker)
        trace = store.get_trace_info(record_id)
        location, maker = trace.tags.get("mlflow.artifactLocation", ""), trace.trace_metadata.get("mlflow.user")
        return Record(kind, trace.trace_id, trace.experiment_id, location, maker)
    except MlflowException as error:
        if error.error_code != "RESOURCE_DOES_NOT_EXIST":
            raise
        return None


def find_in_path(path: str) -> Iterator[tuple[Record, str]]:
    """MLflow keeps a record's files in the folder `ID/artifacts`. Yields each record in `path`, with that folder."""
    parts = posixpath.normpath(path).strip("/").split("/")
    for index in range(1, len(parts)):
        if parts[index] == "artifacts":
            for kind in (RUN, LOGGED_MODEL, TRACE):
                if record := find(kind, parts[index - 1]):
                    yield record, "/".join(parts[: index + 1])


def note_maker(kind: str, record_id: str, username: str) -> None:
    """The first maker of an ID stays its maker."""
    insert = text("INSERT INTO ml_platform_makers VALUES (:kind, :id, :maker, :teams) ON CONFLICT DO NOTHING")
    with auth.store.engine.begin() as connection:
        connection.execute(insert, {"kind": kind, "id": record_id, "maker": username, "teams": TEAMS.get(username, [])})


def may(username: str, action: str, record: Record | None) -> bool:
    """`action` is `update`, `delete` or `manage`."""
    if record is None:
        return False
    in_experiment = auth._get_experiment_permission(record.experiment_id, username)
    if in_experiment.denied:
        return False

    select = text("SELECT maker, teams FROM ml_platform_makers WHERE kind = :kind AND id = :id")
    with auth.store.engine.connect() as connection:
        row = connection.execute(select, {"kind": record.kind, "id": record.id}).first()
    maker, teams_then = row or (record.stated_maker or "", [])
    # Work that has no team, or whose teams are gone, belongs to the teams that its maker is in now.
    teams = {team for team in teams_then if team in TEAMS} or set(TEAMS.get(maker, []))
    if username == maker or teams.intersection(TEAMS.get(username, [])):
        return True
    has_owner = bool(teams) or maker in TEAMS
    return not has_owner and bool(getattr(in_experiment, f"can_{action}"))
