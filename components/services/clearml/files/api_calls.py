"""Reads the calls to ClearML's API, answers them, and makes calls to the server in the same process."""

import io
import json
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NoReturn

from werkzeug.exceptions import abort
from werkzeug.test import Client
from werkzeug.wrappers import Request, Response

if TYPE_CHECKING:
    from _typeshed.wsgi import WSGIApplication

Json = dict[str, Any]

_ENDPOINT = re.compile(r"/(v[\d.]+/)?(?P<service>\w+)\.(?P<action>\w+)/?", re.ASCII)
_BATCH_TYPE = "application/json-lines"


@dataclass(frozen=True)
class Server:
    """ClearML's own application. The gate uses only its public API."""

    application: "WSGIApplication"

    def send(self, endpoint: str, authorization: str, **fields: object) -> Response:
        client = Client(self.application, use_cookies=False)
        return client.post(f"/{endpoint}", json=fields, headers={"Authorization": authorization}, buffered=True)

    def call(self, endpoint: str, authorization: str, **fields: object) -> Json:
        """If the server refuses this call, its answer is also the answer to the request that needed the call."""
        response = self.send(endpoint, authorization, **fields)
        if response.status_code != 200:
            abort(response)
        return data_of(response)


def data_of(response: Response) -> Json:
    data: Json = json.loads(response.get_data())["data"]
    return data


def read_endpoint(request: Request) -> tuple[str, str]:
    """The service and the action, such as `tasks` and `enqueue`."""
    found = _ENDPOINT.fullmatch(request.path) or refuse(400, f"Invalid request path {request.path}")
    return found["service"], found["action"]


def read_items(request: Request) -> list[Json]:
    """The call's fields: one item, or several for a batch.

    The server would also take fields from a query or a form. It must act on exactly the fields that the gate has read,
    so those two are refused. Reading uses the body up: `write_items` gives the request a new one.
    """
    body, is_batch = request.get_data(), request.content_type == _BATCH_TYPE
    try:
        items = [json.loads(line) for line in body.splitlines()] if is_batch else [json.loads(body or b"{}")]
    except ValueError:
        items = []
    if request.query_string or not items or not all(isinstance(item, dict) for item in items):
        refuse(400, "This call takes its fields only as a JSON object in the request's body.")
    return items


def write_items(request: Request, items: list[Json]) -> None:
    body = "\n".join(json.dumps(item) for item in items).encode()
    content_type = _BATCH_TYPE if request.content_type == _BATCH_TYPE else "application/json"
    request.environ.update({"wsgi.input": io.BytesIO(body), "CONTENT_LENGTH": str(len(body))})
    request.environ["CONTENT_TYPE"] = content_type


def read_names(items: list[Json], *fields: str) -> list[str]:
    """The IDs or names under any of the fields."""
    names: list[object] = []
    for item in items:
        for field in fields:
            value = item.get(field)
            names += value if isinstance(value, list) else [value]
    given = [name for name in names if name not in (None, "")]
    if not all(isinstance(name, str) for name in given):
        refuse(400, f"Each value of {' or '.join(fields)} must be text.")
    return list(dict.fromkeys(str(name) for name in given))


def answer(data: Json, *, status: int = 200, subcode: int = 0, message: str = "OK") -> Response:
    """In the form of the server's own answers, from which the SDK and the web UI show the message."""
    endpoint = {"name": "", "requested_version": "1.0", "actual_version": "1.0"}
    meta = {"id": "", "trx": "", "endpoint": endpoint, "result_code": status, "result_subcode": subcode}
    body = {"meta": meta | {"result_msg": message, "error_stack": "", "error_data": {}}, "data": data}
    return Response(json.dumps(body), status=status, mimetype="application/json")


def refuse(status: int, message: str, subcode: int = 0) -> NoReturn:
    abort(answer({}, status=status, subcode=subcode, message=message))
