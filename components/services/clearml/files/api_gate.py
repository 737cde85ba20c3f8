"""The gate: a WSGI application around ClearML's API server, which adds what the open-source server lacks.

The gate ends a removed person's tokens, accepts the sign-on server's tokens, and keeps teams apart. It runs in the
server's own process, so no call can go round it.
"""

import json
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Request, Response

from .api_calls import Json, Server, answer, read_endpoint, read_items, read_names, refuse, write_items
from .api_logins import Login, Logins, NoSuchLoginError
from .team_rules import Account, RefusedError, TaskFacts, TeamRules

if TYPE_CHECKING:
    from _typeshed.wsgi import StartResponse, WSGIApplication, WSGIEnvironment

_COOKIE = "clearml_token_basic"
_GUARDED_API_SERVICES = ("pipelines", "queues", "tasks")
_TASK_FIELDS = ["id", "user", "last_changed_by", "execution.queue"]
_PAGE_SIZE = 200
_CONTROLLER_TOKEN_SECONDS = 24 * 3600
# ClearML's own subcodes.
_INVALID_TASK_ID, _INVALID_QUEUE_ID = 101, 701


def create_app(settings_file: str) -> "Gate":
    return Gate(import_module("apiserver.server").app, json.loads(Path(settings_file).read_bytes()))


def _without_past_queue(item: Json) -> Json:
    """A task's `execution.queue` decides the task's team, so only a real move to a queue may set that field.

    The SDK sends the field back with each edit, and with each imported task. The server merges an edit of `execution`
    into what it has, so the task keeps its own value.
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
        is_change = not action.startswith(("get_", "peek_")) or action == "get_next_task"
        if (
            self._rules
            and service in _GUARDED_API_SERVICES
            and is_change
            and not self._account(login.account_id).is_admin
        ):
            items = [_without_past_queue(item) for item in read_items(request)]
            self._check_change(self._rules, login, service, action, items)
            write_items(request, items)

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

    def _check_change(self, rules: TeamRules, login: Login, service: str, action: str, items: list[Json]) -> None:
        caller, queues = self._account(login.account_id), self._find_queue_names(login, service, action, items)
        try:
            for queue in queues:
                rules.check_queue(caller, service, action, queue)
        except RefusedError as error:
            if action == "enqueue":
                self._fail_own_drafts(login, read_names(items, "task"), reason=str(error))
            raise
        if action == "remove_task" and any(item.get("update_task_status") for item in items):
            # With this field, the server also forgets which queue the task was in, as it does on a reset.
            action = "reset"
        for task in self._find_tasks(login, read_names(items, "task", "tasks", "ids")):
            if not queues:
                rules.check_task(caller, action, task, None)
            for queue in queues:
                rules.check_task(caller, action, task, queue)

    def _fail_own_drafts(self, login: Login, ids: list[str], *, reason: str) -> None:
        """A pipeline only logs that a step was refused, and would wait for ever for the step to end."""
        for task in self._get_all(login, "tasks", ids, ["id", "user", "status"]).values():
            if (task["user"], task["status"]) == (login.account_id, "created"):
                self._server.call(
                    "tasks.failed", login.authorization, task=task["id"], force=True, status_message=reason
                )

    def _check_launch(self, request: Request, login: Login) -> Response:
        """An agent asks this before it makes a task's pod. People may have left since the task was enqueued."""
        if not self._account(login.account_id).is_admin:
            raise RefusedError("Only the platform's agents can make this call.")
        fields = read_items(request)[0]
        (task,), queue = self._find_tasks(login, [fields["task"]]), fields["queue"]
        # The other ranks of a multi-node run are made by the task that is its rank 0.
        (first,) = self._find_tasks(login, [fields["rank_of"]]) if fields.get("rank_of") else [task]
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

    def _find_queue_names(self, login: Login, service: str, action: str, items: list[Json]) -> list[str]:
        ids = read_names(items, "queue")
        names = read_names(items, "queue_name", *(["name"] if service == "queues" else []))
        if action in ("enqueue", "enqueue_many", "start_pipeline") and not (ids or names):
            return [self._server.call("queues.get_default", login.authorization)["name"]]
        found = self._get_all(login, "queues", ids, ["id", "name"])
        if missing := set(ids) - found.keys():
            refuse(400, f"Invalid queue id: id={min(missing)}", _INVALID_QUEUE_ID)
        return [*names, *(queue["name"] for queue in found.values())]

    def _find_tasks(self, login: Login, ids: list[str]) -> list[TaskFacts]:
        found = self._get_all(login, "tasks", ids, _TASK_FIELDS)
        if missing := set(ids) - found.keys():
            refuse(400, f"Invalid task id: id={min(missing)}", _INVALID_TASK_ID)
        queue_ids = {task_id: (task.get("execution") or {}).get("queue") for task_id, task in found.items()}
        queues = self._get_all(login, "queues", sorted(set(filter(None, queue_ids.values()))), ["id", "name"])
        return [
            TaskFacts(
                id=task_id,
                creator=self._account(task["user"]),
                last_changed_by=self._account(task.get("last_changed_by") or task["user"]),
                queue=queues.get(queue_ids[task_id] or "", {}).get("name"),
            )
            for task_id, task in found.items()
        ]

    def _get_all(self, login: Login, service: str, ids: list[str], fields: list[str]) -> dict[str, Json]:
        """The tasks or queues that have the IDs. The server would read a `-` or a `$` in an ID as an operator."""
        plain_ids, found = [item_id for item_id in ids if item_id.isalnum()], {}
        for start in range(0, len(plain_ids), _PAGE_SIZE):
            query = {"id": plain_ids[start : start + _PAGE_SIZE], "only_fields": fields, "search_hidden": True}
            for item in self._server.call(f"{service}.get_all", login.authorization, **query)[service]:
                found[item["id"]] = item
        return found

    def _account(self, account_id: str) -> Account:
        return self._accounts.get(account_id) or Account(account_id, "A former user", is_listed=False)
