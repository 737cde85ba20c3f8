"""Asks a Prometheus server's HTTP API."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from urllib.parse import urlsplit

import urllib3

from ..config.problems import printable
from ..config.values import Json
from ..errors import PlatformError, UsageError
from .kubectl import Kubectl
from .port_forward import LOOPBACK, PortForward

_TIMEOUT = urllib3.Timeout(connect=10, read=130)
PARALLEL_QUERIES = 2


@dataclass(frozen=True)
class Prometheus:
    """A client that several threads may share."""

    url: str
    name: str
    """How messages refer to the server."""
    connections: urllib3.PoolManager

    def query(self, expression: str, *, at: datetime) -> list[Json]:
        """The series that a PromQL expression gives at one moment."""
        return self._request("query", {"query": expression, "time": str(at.timestamp())})

    def query_range(self, expression: str, *, first: datetime, last: datetime, step: timedelta) -> list[Json]:
        """The series that a PromQL expression gives, each with its `values` at several moments."""
        moments = {"start": str(first.timestamp()), "end": str(last.timestamp()), "step": str(step.total_seconds())}
        return self._request("query_range", {"query": expression, **moments})

    def _request(self, endpoint: str, fields: dict[str, str]) -> list[Json]:
        """Raises PlatformError unless the server gives the whole answer."""
        try:
            response = self.connections.request(
                "POST",
                f"{self.url}/api/v1/{endpoint}",
                fields=fields,
                encode_multipart=False,
                headers=urllib3.make_headers(accept_encoding="gzip"),
            )
        except urllib3.exceptions.HTTPError as error:
            raise PlatformError(f"{self.name} cannot be reached: {error.__cause__ or error}") from None
        try:
            answer = json.loads(response.data)
            if failure := answer.get("error") or answer.get("warnings"):
                raise PlatformError(f"{self.name} could not answer in full: {printable(str(failure))}")
            return list(answer["data"]["result"])
        except (ValueError, LookupError, TypeError, AttributeError):
            raise PlatformError(
                f"{self.name} did not answer as Prometheus does (HTTP {response.status}). "
                "The server may be starting, or may want a login."
            ) from None


@contextmanager
def connect_to_url(url: str, *, name: str | None = None) -> Iterator[Prometheus]:
    _check_url(url)
    with urllib3.PoolManager(maxsize=PARALLEL_QUERIES, timeout=_TIMEOUT, retries=False) as connections:
        yield Prometheus(url.rstrip("/"), name or f"Prometheus at {url}", connections)


@contextmanager
def connect_to_service(kubectl: Kubectl, *, namespace: str, service: str, port: int) -> Iterator[Prometheus]:
    """Reaches a server in the cluster, through a tunnel."""
    tunnel = PortForward(
        kubectl, namespace=namespace, target=f"service/{service}", port=port, local_port=None, survives_ctrl_c=False
    )
    with closing(tunnel), connect_to_url(f"http://{LOOPBACK}:{tunnel.open()}", name=f"The server {service}") as server:
        yield server


def _check_url(url: str) -> None:
    """The message does not quote the URL, which may have a password in it."""
    try:
        parts = urlsplit(url)
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid or "@" in parts.netloc or parts.query or parts.fragment:
        raise UsageError(
            "Write the address of Prometheus like http://localhost:9090, with no login and no query. "
            "To reach a server that has a login, use `kubectl port-forward`."
        )
