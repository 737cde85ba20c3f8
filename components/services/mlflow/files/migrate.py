"""Brings MLflow's database and its users up to date before its server starts.

Usage: migrate.py USERS_FILE [--keep-other-users] [--separate-teams]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import psycopg2
from mlflow.server import auth
from mlflow.server.auth.sqlalchemy_store import SqlAlchemyStore

# Any number will do, so long as every replica uses the same one.
LOCK = 5000


def connect(uri: str) -> Any:
    for _ in range(60):
        try:
            return psycopg2.connect(uri.replace("+psycopg2", "", 1), connect_timeout=5)
        except psycopg2.OperationalError as error:
            print(f"Waiting for the database: {error}", flush=True)
            time.sleep(2)
    sys.exit("The database cannot be reached.")


def check_writable(folder: str) -> None:
    """Otherwise the server would turn ready, and fail every upload."""
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        fix = "Let that user write to the export, or set mlflow.podSpec.securityContext.runAsUser to its owner."
        sys.exit(f"User {os.getuid()} cannot write artifacts: {error}. {fix}")


def record_managed_users(cursor: Any, names: list[str]) -> set[str]:
    """Returns every user that the stack file lists or once listed. The record is a table beside MLflow's own."""
    cursor.execute("CREATE TABLE IF NOT EXISTS ml_platform_users (name text PRIMARY KEY)")
    cursor.execute("INSERT INTO ml_platform_users SELECT unnest(%s) ON CONFLICT DO NOTHING", [names])
    cursor.execute("SELECT name FROM ml_platform_users")
    return {name for (name,) in cursor.fetchall()}


def set_users(store: Any, users: dict[str, dict[str, Any]], *, removable: set[str] | None) -> None:
    """Gives `users` their passwords, and removes the other users: those in `removable`, or all if it is None."""
    existing = {user.username for user in store.list_users()}
    unlisted = existing - users.keys()
    for name in unlisted if removable is None else unlisted & removable:
        print(f"Removing the user {name}, who is not in the stack file.", flush=True)
        store.delete_user(name)
    for name, user in users.items():
        write = store.update_user if name in existing else store.create_user
        write(name, user["password"], user["admin"])


def create_table_of_makers(cursor: Any) -> None:
    """The server notes there who made each run, logged model and trace. See ml_platform_owners.py."""
    columns = "kind text, id text, maker text NOT NULL, teams text[] NOT NULL, PRIMARY KEY (kind, id)"
    cursor.execute(f"CREATE TABLE IF NOT EXISTS ml_platform_makers ({columns})")


def give_work_to_teams(store: Any, teams_by_account: dict[str, list[str]]) -> None:
    """Lets a person's teams edit each experiment, model or prompt that the person manages and that has no team yet."""

    def list_grants(username: str) -> dict[tuple[str, str], str]:
        roles = store.list_user_roles(store.get_user(username).id)
        # MLflow keeps a user's own permissions in a role with this prefix. Other roles are an admin's work.
        grants = [grant for role in roles if role.name.startswith("__user_") for grant in role.permissions]
        return {
            (grant.resource_type, grant.resource_pattern): grant.permission
            for grant in grants
            if grant.resource_pattern != "*"
        }

    team_accounts = {team for teams in teams_by_account.values() for team in teams}
    has_team = {thing for team in team_accounts for thing in list_grants(team)}
    for username, teams in teams_by_account.items():
        managed = {thing for thing, permission in list_grants(username).items() if permission == "MANAGE"}
        for team in teams:
            store.grant_user_permissions(team, [(*thing, "EDIT") for thing in managed - has_team])


def main() -> None:
    if "://" not in (artifacts := os.environ["MLFLOW_ARTIFACTS_DESTINATION"]):
        check_writable(artifacts)
    uri = os.environ["MLFLOW_BACKEND_STORE_URI"]
    connection = connect(uri)
    connection.autocommit = True
    # Two migrations at once collide. The lock goes with the connection, however this process ends.
    connection.cursor().execute("SELECT pg_advisory_lock(%s)", [LOCK])
    # Tracking first: its migration fails on a database that holds only the login tables.
    subprocess.run([sys.executable, "-m", "mlflow", "db", "upgrade", uri], check=True)
    logins = SqlAlchemyStore()
    logins.init_db(uri)
    users = json.loads(Path(sys.argv[1]).read_bytes())
    # A database that the stack did not create can hold the accounts of an earlier MLflow, with their permissions.
    keeps_other_users = "--keep-other-users" in sys.argv
    removable = record_managed_users(connection.cursor(), list(users)) if keeps_other_users else None
    set_users(logins, users, removable=removable)
    if "--separate-teams" in sys.argv:
        create_table_of_makers(connection.cursor())
        give_work_to_teams(logins, json.loads(Path(__file__).with_name("accounts.json").read_bytes())["teams"])
    # The server imports this function only at its first request. It would turn ready, and then refuse everyone.
    auth.get_auth_func(auth.auth_config.authorization_function)


if __name__ == "__main__":
    main()
