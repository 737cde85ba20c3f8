"""The gate: a WSGI application around ClearML's API server, which adds what the open-source server lacks.

The gate ends a removed person's tokens, accepts the sign-on server's tokens, and keeps teams apart. It runs in the
server's own process, so no call can go round it.
"""

import json
import time
from collections.abc import Iterable
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Request, Response

from .api_calls import Json, Server, answer, read_endpoint, read_items, read_names, write_items
from .api_changes import Changes, is_change
from .api_logins import Login, Logins, NoSuchLoginError
from .api_records import Records
from .team_rules import Account, RefusedError, TeamRules

if TYPE_CHECKING:
    from _typeshed.wsgi import StartResponse, WSGIApplication, WSGIEnvironment

_COOKIE = "clearml_token_basic"
_CONTROLLER_TOKEN_SECONDS = 24 * 3600
# A running task makes these calls every few seconds, so the gate reuses a permission for a while.
_PROGRESS_CALLS = (("events", "add"), ("events", "add_batch"), ("workers", "status_report"))
_PROGRESS_REUSE_SECONDS = 60


def create_app(settings_file: str) -> "Gate":
    return Gate(import_module("apiserver.server").app, json.loads(Path(settings_file).read_bytes()))


def _drop_queue_field(item: Json) -> Json:
    """The call's fields without `execution.queue`. That field decides a task's team, so only enqueueing may set it.

    The field is dropped, not refused, because the SDK sends it back with each edit and with each imported task. The
    server merges an edit of `execution` into what it has, so the task keeps its own value. A null `execution` would
    clear the field, and so becomes an empty edit.
    """
    if "execution" not in item:
        return item
    execution = item["execution"] if isinstance(item["execution"], dict) else {}
    return item | {"execution": {key: value for key, value in execution.items() if key != "queue"}}


class Gate:
    def __init__(self, application: "WSGIApplication", settings: Json) -> None:
        self._server, self._sign_on = Server(application), settings["sign_on"]
        self._logins = Logins(self._server, settings)
        self._accounts = {
            account_id: Account(account_id, account["name"], frozenset(account["teams"]), account["is_admin"])
            for account_id, account in settings["accounts"].items()
        }
        self._rules = TeamRules(**settings["rules"]) if settings["rules"] else None
        self._reuse_permission = lru_cache(maxsize=16384)(self._check_progress_for_period)

    def __call__(self, environ: "WSGIEnvironment", start_response: "StartResponse") -> Iterable[bytes]:
        try:
            response = self._respond(Request(environ))
        except RefusedError as error:
            response = answer({}, status=403, message=str(error))
        except NoSuchLoginError:
            response = answer({}, status=401, message="ClearML has no account for this person.")
        except HTTPException as error:
            return error(environ, start_response)
        return response(environ, start_response)

    def _respond(self, request: Request) -> Response:
        service, action = read_endpoint(request)
        # The file server serves whatever people upload, and a browser sends its cookies with such a page's requests.
        if request.headers.get("Sec-Fetch-Site") in ("same-site", "cross-site"):
            raise RefusedError("A page on another host cannot call ClearML's API.")
        if (service, action) == ("auth", "login") and request.authorization and request.authorization.type == "basic":
            # The server checks a password or a key itself, and says what is wrong.
            return self._forward(request)

        login = self._replace_login(request)
        if login is None:
            # The server answers the few calls that need no login, and refuses the others.
            return self._forward(request)
        if (service, action) == ("login", "logout") and login.is_from_sign_on:
            return answer({"redirect_url": self._sign_on["sign_out_url"]})
        if (service, action) == ("auth", "validate_token"):
            return self._validate_token(request)
        if (service, action) == ("ml_platform", "check_launch"):
            return self._check_launch(request, login)
        if (service, action) == ("ml_platform", "check_files"):
            return self._check_files(request, login)
        self._check_teams(request, login, service, action)

        response = self._forward(request)
        if login.is_from_sign_on:
            # The web UI shows images from the file server's host, which takes only this cookie.
            domain = self._sign_on["cookie_domain"]
            response.set_cookie(_COOKIE, login.token, domain=domain, secure=True, httponly=True, samesite="Lax")
        return response

    def _forward(self, request: Request) -> Response:
        return Response.from_app(self._server.application, request.environ)

    def _replace_login(self, request: Request) -> Login | None:
        """Leaves the request with the one login that the gate has checked, or with none."""
        cookie = request.cookies.get(_COOKIE)
        authorization = request.environ.pop("HTTP_AUTHORIZATION", None) or (cookie and f"Bearer {cookie}")
        request.environ.pop("HTTP_COOKIE", None)
        login = self._logins.find(authorization) if authorization else None
        if login:
            request.environ["HTTP_AUTHORIZATION"] = login.authorization
        return login

    def _validate_token(self, request: Request) -> Response:
        """The file server asks this about each token that it has not seen lately."""
        login = self._logins.find(f"Bearer {read_items(request)[0].get('token')}")
        write_items(request, [{"token": login.token if login else "refused"}])
        return self._forward(request)

    def _check_teams(self, request: Request, login: Login, service: str, action: str) -> None:
        changes = self._limit_changes(login)
        if changes and (service, action) in _PROGRESS_CALLS:
            items = read_items(request)
            for task_or_model in read_names(items, "task", "model"):
                self._reuse_permission(login, task_or_model, time.monotonic() // _PROGRESS_REUSE_SECONDS)
            write_items(request, items)
        elif changes and is_change(service, action):
            items = [_drop_queue_field(item) for item in read_items(request)]
            changes.check(service, action, items)
            write_items(request, items)

    def _check_progress_for_period(self, login: Login, task_or_model: str, _period: float) -> None:
        if changes := self._limit_changes(login):
            changes.check_progress(task_or_model)

    def _check_files(self, request: Request, login: Login) -> Response:
        """The gate around the file server asks this, with its caller's login."""
        changes, paths = self._limit_changes(login), read_names(read_items(request), "paths")
        return answer({"refusals": changes.refuse_files(paths) if changes else {}})

    def _check_launch(self, request: Request, login: Login) -> Response:
        """An agent asks this before it makes a task's pod. People may have left since the task was enqueued."""
        records = self._open_records(login)
        if not records.caller.is_admin:
            raise RefusedError("Only the platform's agents can make this call.")
        fields = read_items(request)[0]
        (task,), queue = records.require_tasks([fields["task"]]), fields["queue"]
        # The other ranks of a multi-node run are made by the task that is its rank 0.
        (first,) = records.require_tasks([fields["rank_of"]]) if fields.get("rank_of") else [task]
        if not task.last_changed_by.is_listed:
            return answer({"refusal": "The person who enqueued the task is not one of the lab's users."})
        launch = {"owner": first.creator.name}
        if self._rules is None:
            return answer(launch)
        try:
            self._rules.check_launch(task, queue)
            self._rules.check_rank(task, first)
        except RefusedError as error:
            return answer({"refusal": str(error)})
        if self._rules.runs_as_creator(queue):
            try:
                launch["token"] = self._logins.make_token(task.creator.id, _CONTROLLER_TOKEN_SECONDS)
            except NoSuchLoginError:
                return answer({"refusal": "The account that created the task can no longer log in. Enqueue a clone."})
        return answer(launch)

    def _limit_changes(self, login: Login) -> Changes | None:
        """None for a caller who may change everything."""
        records = self._open_records(login)
        return Changes(self._rules, records) if self._rules and not records.caller.is_admin else None

    def _open_records(self, login: Login) -> Records:
        return Records(
            server=self._server, accounts=self._accounts, caller_id=login.account_id, authorization=login.authorization
        )
