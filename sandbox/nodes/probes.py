"""Runs a container's probes against its local process."""

import http.client
import socket
import ssl
import subprocess
from collections.abc import Mapping

from sandbox.local_processes import Container
from sandbox.nodes.api import Object
from sandbox.nodes.network import LOOPBACK

# The whole cluster shares this machine's cores, so a slow answer does not mean that a container is unhealthy.
MIN_TIMEOUT_SECONDS = 10
UNREADY_PERIOD_SECONDS = 0.5


class Probes:
    """A container is ready when its startup, readiness and liveness probes all pass.

    A failing probe never restarts the process, because the likely cause is a busy machine.
    """

    def __init__(self, container: Container, env: Mapping[str, str]) -> None:
        self._container, self._env = container, env
        self._startup = container.spec.get("startupProbe")
        self._periodic = [
            container.spec[kind] for kind in ("readinessProbe", "livenessProbe") if kind in container.spec
        ]
        self._failures = 0
        self.ready = False

    @property
    def period(self) -> float | None:
        """Seconds until the next check is due; None if there is nothing left to check."""
        if not self.ready:
            return UNREADY_PERIOD_SECONDS
        return min((probe["periodSeconds"] for probe in self._periodic), default=None)

    def check(self) -> None:
        if self._startup and not self._passes(self._startup):
            return
        self._startup = None
        failed = next((probe for probe in self._periodic if not self._passes(probe)), None)
        self._failures = self._failures + 1 if failed else 0
        self.ready = failed is None or (self.ready and self._failures < failed["failureThreshold"])

    def _passes(self, probe: Object) -> bool:
        timeout = max(probe["timeoutSeconds"], MIN_TIMEOUT_SECONDS)
        try:
            if "httpGet" in probe:
                return 200 <= self._http_status(probe["httpGet"], timeout) < 400
            if "exec" in probe:
                done = subprocess.run(
                    [self._translate(word) for word in probe["exec"]["command"]],
                    cwd=self._container.directory,
                    env=self._env,
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    timeout=timeout,
                )
                return done.returncode == 0
            socket.create_connection((LOOPBACK, self._port(probe.get("tcpSocket") or probe["grpc"])), timeout).close()
        except (OSError, http.client.HTTPException, subprocess.TimeoutExpired):
            return False
        return True

    def _translate(self, word: str) -> str:
        """A probe runs outside a confined container, so it always needs the local path of a mounted file."""
        is_mounted = any(word.startswith(f"{mount.path}/") for mount in self._container.mounts)
        return str(self._container.path(word)) if is_mounted else word

    def _http_status(self, action: Object, timeout: float) -> int:
        connection = http.client.HTTPConnection(LOOPBACK, self._port(action), timeout)
        if action["scheme"] == "HTTPS":
            unverified = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # A real kubelet does not verify certificates either.
            unverified.check_hostname, unverified.verify_mode = False, ssl.CERT_NONE
            connection = http.client.HTTPSConnection(LOOPBACK, self._port(action), timeout=timeout, context=unverified)
        try:
            headers = {header["name"]: header["value"] for header in action.get("httpHeaders", [])}
            connection.request("GET", action["path"], headers=headers)
            return connection.getresponse().status
        finally:
            connection.close()

    def _port(self, action: Object) -> int:
        named = {entry.get("name"): entry["containerPort"] for entry in self._container.spec.get("ports", [])}
        port = named.get(action["port"], action["port"])
        if not isinstance(port, int):
            raise ConnectionRefusedError(f"the container has no port named {port}")
        return self._container.port(port)
