"""Finds a lab from one of its addresses, and logs a person in to it."""

import base64
import hashlib
import json
import re
import secrets
from dataclasses import dataclass, field
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import Request, urlopen

import click

from ..config.problems import printable
from ..errors import PlatformError, UsageError
from .browser import receive_code

Json = dict[str, Any]

_TIMEOUT_SECONDS = 30
_MAX_ANSWER_BYTES = 1024 * 1024


@dataclass(frozen=True, kw_only=True)
class Login:
    username: str
    addresses: dict[str, str]
    """As in the stack's output `addresses`."""
    clearml_authorization: str = field(repr=False)
    """The header with which to ask ClearML for a key."""
    mlflow_password: str = field(repr=False)
    mlflow_days: int | None = None
    """How long `mlflow_password` lasts, if it is a token."""


def log_in(address: str, *, opens_browser: bool) -> Login:
    origin = _read_origin(address)
    # With single sign-on, each web UI gives this answer to a program that has no login.
    if home := send(f"{origin}/sign-on/")[1].get("signOn"):
        return _sign_on(home, opens_browser=opens_browser)
    if addresses := send(f"{origin}/configuration.json")[1].get("mlPlatformAddresses"):
        return _log_in_with_password(addresses)
    for mlflow in (f"{origin}/mlflow/", f"{origin}/"):
        if send(f"{mlflow}health")[0] == 200 and _ask_mlflow(mlflow, None) == 401:
            return _log_in_with_password({"mlflow": mlflow})
    raise PlatformError(
        f"{origin} answers, but not as a lab's ClearML web UI, MLflow or sign-on page. "
        "Give the address at which you open ClearML in a browser."
    )


def send(
    url: str, *, authorization: str | None = None, form: Json | None = None, body: Json | None = None
) -> tuple[int, Json]:
    """The status, and the answer if it is a JSON object."""
    request = Request(url, headers={"Accept": "application/json"})
    if authorization:
        # Unlike an ordinary header, this one does not follow a redirect to another host.
        request.add_unredirected_header("Authorization", authorization)
    if form is not None:
        request.data = urlencode(form).encode()
    if body is not None:
        request.data = json.dumps(body).encode()
        request.add_header("Content-Type", "application/json")
    try:
        with urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
            return response.status, _parse(response.read(_MAX_ANSWER_BYTES))
    except HTTPError as error:
        return error.code, _parse(error.read(_MAX_ANSWER_BYTES))
    except (OSError, HTTPException, UnicodeError) as error:
        raise PlatformError(
            f"Cannot reach {urlsplit(url).netloc}: {printable(str(getattr(error, 'reason', error)))}. "
            "Check the address, and whether you need the lab's VPN or `ml-platform connect`."
        ) from None


def _parse(content: bytes) -> Json:
    try:
        answer = json.loads(content)
    except ValueError:
        return {}
    return answer if isinstance(answer, dict) else {}


def _read_origin(address: str) -> str:
    # A lab with no domain has plain HTTP addresses under `localhost`, with the tunnel's port.
    default_scheme = "http" if re.match(r"([\w.-]+\.)?localhost:\d+", address.strip()) else "https"
    try:
        url = urlsplit(address.strip() if "://" in address else f"{default_scheme}://{address.strip()}")
        is_valid = url.scheme in ("http", "https") and url.hostname and url.port != 0 and not url.username
    except ValueError:
        is_valid = False
    if not is_valid:
        raise UsageError("ADDRESS is not a web address. Write it like ml.example.com or https://app.ml.example.com.")
    return f"{url.scheme}://{url.netloc}"


def _sign_on(home: str, *, opens_browser: bool) -> Login:
    if not home.startswith("https://"):
        raise PlatformError(f"The lab names {printable(home)} as its sign-on page, which is not an HTTPS address.")
    verifier = secrets.token_urlsafe(48)
    page = f"{home}login?challenge={hashlib.sha256(verifier.encode()).hexdigest()}"
    if opens_browser:
        code = receive_code(page)
    else:
        click.echo(f"Open this page on any computer:\n\n  {page}\n")
        code = click.prompt("Paste the code", hide_input=True).strip()
    status, answer = send(f"{home}tokens", form={"code": code, "verifier": verifier})
    if status != 200:
        raise PlatformError(
            f"The lab refused the code, with status {status}. A code lasts five minutes, and only for the command "
            "that printed its link. Run `ml-platform login` again."
        )
    tokens = answer["tokens"]
    return Login(
        username=answer["username"],
        addresses=answer["addresses"],
        clearml_authorization=f"Bearer {tokens.get('clearml-app')}",
        mlflow_password=tokens.get("mlflow", ""),
        mlflow_days=answer["days"].get("mlflow"),
    )


def _log_in_with_password(addresses: dict[str, str]) -> Login:
    click.echo("This lab has no single sign-on. The lab's operator has your password.")
    username, password = click.prompt("User name").strip(), click.prompt("Password", hide_input=True).strip()
    authorization = "Basic " + base64.b64encode(f"{username}:{password}".encode()).decode()
    if "clearmlApi" in addresses:
        status, _ = send(f"{addresses['clearmlApi']}/auth.login", authorization=authorization)
    else:
        status = _ask_mlflow(addresses["mlflow"], authorization)
    if status == 401:
        raise PlatformError("The user name or the password is wrong.")
    if status != 200:
        raise PlatformError(f"The lab answered the login with status {status}. Try again in a few minutes.")
    return Login(username=username, addresses=addresses, clearml_authorization=authorization, mlflow_password=password)


def _ask_mlflow(address: str, authorization: str | None) -> int:
    return send(f"{address}api/2.0/mlflow/experiments/search?max_results=1", authorization=authorization)[0]
