"""Writes the files in which ClearML's and MLflow's clients look for a login."""

import configparser
import io
import json
import os
import shlex
import socket
import tempfile
from itertools import count
from pathlib import Path

import click

from ..errors import PlatformError
from ..services.clearml.client_settings import client_settings
from .lab import Login, send


def set_up_clearml(login: Login, *, force: bool) -> None:
    file = Path(os.environ.get("CLEARML_CONFIG_FILE") or "~/clearml.conf").expanduser()
    if not _may_write(file, force=force):
        return
    addresses, label = login.addresses, f"ml-platform login on {socket.gethostname()}"
    url = f"{addresses['clearmlApi']}/auth.create_credentials"
    status, answer = send(url, authorization=login.clearml_authorization, body={"label": label})
    if status != 200:
        raise PlatformError(f"ClearML gave no key: its API answered with status {status}. Run this command again.")
    key = answer["data"]["credentials"]
    settings = client_settings(
        app=addresses["clearmlApp"],
        api=addresses["clearmlApi"],
        files=addresses["clearmlFiles"],
        key=key["access_key"],
        secret=key["secret_key"],
    )
    _write(file, json.dumps(settings, indent=2) + "\n")


def set_up_mlflow(login: Login, *, force: bool) -> None:
    file = Path("~/.mlflow/credentials").expanduser()
    if not _may_write(file, force=force):
        return
    settings, text = configparser.ConfigParser(), io.StringIO()
    settings["mlflow"] = {"mlflow_tracking_username": login.username, "mlflow_tracking_password": login.mlflow_password}
    settings.write(text)
    _write(file, text.getvalue())
    if login.mlflow_days:
        click.echo(f"MLflow's token lasts {login.mlflow_days} days. Run this command again to renew it.")
    click.echo("MLflow's client reads its address from a variable. Add this line to your shell's profile:")
    click.echo(f"\n  export MLFLOW_TRACKING_URI={shlex.quote(login.addresses['mlflow'])}")


def _may_write(file: Path, *, force: bool) -> bool:
    if force or not file.exists() or click.confirm(f"{file} exists. Replace it, and keep a backup?"):
        return True
    click.echo(f"Left {file} as it is.")
    return False


def _write(file: Path, text: str) -> None:
    """The file is private from its first byte, and is never half written."""
    # Someone who keeps their settings elsewhere, behind a link, keeps the link.
    file = file.resolve()
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=file.parent, delete=False) as new:
        new.write(text)
    if file.exists():
        backups = (file.with_name(f"{file.name}.backup-{number}") for number in count(1))
        backup = file.rename(next(name for name in backups if not name.exists()))
        backup.chmod(0o600)
        click.echo(f"Kept the old file as {backup}.")
    Path(new.name).rename(file)
    click.echo(f"Wrote {file}.")
