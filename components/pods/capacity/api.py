"""The Kubernetes API, as a pod's service account reaches it."""

import json
import ssl
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse, HTTPSConnection
from pathlib import Path
from typing import IO
from urllib.parse import urlencode

from .amounts import Json

CREDENTIALS = Path("/var/run/secrets/kubernetes.io/serviceaccount")
KUEUE = "/apis/kueue.x-k8s.io/v1beta2"
AUTOSCALING = "/apis/autoscaling.x-k8s.io/v1"
MERGE = "application/merge-patch+json"
APPLY = "application/apply-patch+yaml"

_PAGE_SIZE = 250
_CHUNK_BYTES = 2**16
_CALL_SECONDS = 30
_WATCH_SECONDS = 300


class ApiError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(f"the API server answered {status}: {message}")
        self.status = status


FAILURES = (ApiError, HTTPException, OSError, json.JSONDecodeError)
"""What a call raises if the network or the API server fails it."""


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    credentials: Path = CREDENTIALS


class Api:
    """For one thread. Calls share a connection, because the handover of a hold depends on two calls in quick order."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self._connection: HTTPSConnection | None = None

    def call(self, method: str, path: str, body: Json | None = None, content_type: str = "application/json") -> Json:
        connection = self._connection or self._connect(_CALL_SECONDS)
        self._connection = None
        try:
            response = self._send(connection, method, path, body, content_type)
            text = response.read()
        except FAILURES:
            connection.close()
            raise
        self._connection = connection
        _check(response, text)
        result: Json = json.loads(text)
        return result

    def list_pages(self, path: str, query: dict[str, str]) -> Iterator[Json]:
        """In pages, so that a cluster with many pods does not exceed the controller's memory limit."""
        query = query | {"limit": str(_PAGE_SIZE)}
        while True:
            page = self.call("GET", f"{path}?{urlencode(query)}")
            yield page
            if not page["metadata"].get("continue"):
                return
            query["continue"] = page["metadata"]["continue"]

    def watch(self, path: str, query: dict[str, str], version: str) -> Iterator[Json]:
        """Yields events for ever. Raises when the connection fails, or when the API server has forgotten `version`."""
        query = query | {"watch": "true", "allowWatchBookmarks": "true", "timeoutSeconds": str(_WATCH_SECONDS)}
        while True:
            # The longer timeout notices a connection that has died without closing.
            with closing(self._connect(_WATCH_SECONDS + _CALL_SECONDS)) as connection:
                response = self._send(connection, "GET", f"{path}?{urlencode(query | {'resourceVersion': version})}")
                if response.status != HTTPStatus.OK:
                    _check(response, response.read())
                for event in map(json.loads, response):
                    if event["type"] == "ERROR":
                        raise ApiError(event["object"].get("code", 0), event["object"].get("message", ""))
                    version = event["object"]["metadata"]["resourceVersion"]
                    if event["type"] != "BOOKMARK":
                        yield event

    def download(self, path: str, query: dict[str, str], file: IO[bytes]) -> None:
        """If the connection fails, the file has what had arrived."""
        with closing(self._connect(_WATCH_SECONDS)) as connection:
            response = self._send(connection, "GET", f"{path}?{urlencode(query)}")
            if response.status != HTTPStatus.OK:
                _check(response, response.read())
            while chunk := response.read1(_CHUNK_BYTES):
                file.write(chunk)

    def _connect(self, timeout: int) -> HTTPSConnection:
        tls = ssl.create_default_context(cafile=self._address.credentials / "ca.crt")
        # Python 3.13 demands key identifiers, which the CA of an EKS cluster first made at 1.16 or earlier lacks.
        # The chain and the host are still verified.
        tls.verify_flags &= ~ssl.VERIFY_X509_STRICT
        return HTTPSConnection(self._address.host, self._address.port, timeout=timeout, context=tls)

    def _send(
        self, connection: HTTPSConnection, method: str, path: str, body: Json | None = None, content_type: str = ""
    ) -> HTTPResponse:
        # The kubelet rotates the token, so it is read for each call.
        token = (self._address.credentials / "token").read_text().strip()
        headers = {"Authorization": f"Bearer {token}", "Accept": "application/json"}
        if body is not None:
            headers["Content-Type"] = content_type
        connection.request(method, path, None if body is None else json.dumps(body), headers)
        return connection.getresponse()


def _check(response: HTTPResponse, text: bytes) -> None:
    if response.status >= HTTPStatus.MULTIPLE_CHOICES:
        raise ApiError(response.status, text[:1000].decode(errors="replace").strip())
