"""Calls the REST API of one of the platform's servers from this machine, through a tunnel."""

import base64
from typing import Any

from ..clients.kubectl import Kubectl
from ..clients.port_forward import LOOPBACK, PortForward
from ..errors import PlatformError
from ..manifests.names import SERVERS_NAMESPACE
from ..pods.smoke_job import Server, ServerError
from .services import Api


class ApiClient:
    """The tunnel opens at the first call, and again after a call has failed."""

    def __init__(self, kubectl: Kubectl, api: Api, *, login_namespace: str) -> None:
        """Logs in as the tasks in `login_namespace` do."""
        secrets = kubectl.get("secret", api.secret, namespace=login_namespace)
        if not secrets:
            raise PlatformError(
                f"There is no Secret {api.secret} in the namespace {login_namespace}. "
                "Has this stack file been deployed?"
            )
        self._user = base64.b64decode(secrets[0]["data"][api.user_key]).decode()
        self._password = base64.b64decode(secrets[0]["data"][api.password_key]).decode()
        self._service = api.server.name
        self._tunnel = PortForward(
            kubectl,
            namespace=SERVERS_NAMESPACE,
            target=f"service/{api.server.name}",
            port=api.server.listens_on,
            local_port=None,
            # After Ctrl-C, doctor removes the smoke job through this tunnel.
            survives_ctrl_c=True,
        )

    def call(self, method: str, path: str, body: object = None) -> Any:
        """Sends and returns JSON. Raises PlatformError if the call fails."""
        try:
            url = f"http://{LOOPBACK}:{self._tunnel.open()}"
            return Server(url, self._user, self._password, proxies={}).call(method, path, body)
        except ServerError as error:
            self.close()
            raise PlatformError(f"{self._service}: {error}") from None
        except KeyboardInterrupt:
            # kubectl can drop the whole tunnel when one connection breaks off, so the cleanup opens a new one.
            self.close()
            raise

    def close(self) -> None:
        self._tunnel.close()
