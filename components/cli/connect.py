"""`ml-platform connect`: a tunnel from this machine to Traefik, through the Kubernetes API."""

import json
import signal
import socket
import sys
import time
from contextlib import closing
from typing import NoReturn
from urllib.parse import urlsplit

import click

from ..clients.kubectl import Kubectl
from ..clients.port_forward import LOOPBACK, PortForward
from ..config.problems import printable
from ..errors import PlatformError
from ..manifests.names import ADDRESSES_CONFIG_MAP, TRAEFIK_NAMESPACE
from .display import Display

_RETRY_SECONDS = 2


@click.command("connect")
def run() -> NoReturn:
    """Open a tunnel to ClearML and MLflow, and keep it open until Ctrl-C.

    The cluster is that of kubectl's current context.
    """
    kubectl = Kubectl()
    with Display() as display:
        display.show_activity("Reading the services' addresses")
        ingress = _read_ingress(kubectl)
        addresses: dict[str, str] = json.loads(ingress["addresses"])
        first_url = urlsplit(next(iter(addresses.values())))
        service_port = 443 if first_url.scheme == "https" else 80
        # The local port must be the address's own: ClearML stores the files address, port included, with each artifact.
        local_port = first_url.port or service_port
        _require_free_port(local_port)
        _print_instructions(display, addresses, has_tls_on_load_balancer=ingress["tls"] == "load-balancer")

        tunnel = PortForward(
            kubectl,
            namespace=TRAEFIK_NAMESPACE,
            target="service/traefik",
            port=service_port,
            local_port=local_port,
            survives_ctrl_c=False,
        )
        # By default SIGTERM would end Python at once, and leave kubectl running.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        with closing(tunnel):
            _keep_open(tunnel, display)


def _read_ingress(kubectl: Kubectl) -> dict[str, str]:
    """Returns the data of the ConfigMap in which the stack records its addresses and where TLS ends."""
    config_maps = kubectl.get("configmap", ADDRESSES_CONFIG_MAP, namespace=TRAEFIK_NAMESPACE)
    if not config_maps:
        raise PlatformError(
            "ml-platform has installed no Traefik in this cluster, so there is nothing to connect to. Either the stack "
            "runs neither ClearML nor MLflow, or it uses the cluster's own ingress controller, or kubectl points at "
            "another cluster. Check `kubectl config current-context`."
        )
    return dict(config_maps[0]["data"])


def _require_free_port(port: int) -> None:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except PermissionError:
        raise PlatformError(f"Port {port} needs privileges. Run this command with `sudo -E`, or use a VPN.") from None
    except OSError:
        raise PlatformError(f"Port {port} is in use. Is a tunnel open already?") from None


def _print_instructions(display: Display, addresses: dict[str, str], *, has_tls_on_load_balancer: bool) -> None:
    display.print_table(("SERVICE", "ADDRESS"), list(addresses.items()))
    hosts = {urlsplit(address).hostname for address in addresses.values()}
    unresolved_hosts = sorted(host for host in hosts if host and not _resolves_to_loopback(host))
    if unresolved_hosts:
        display.print_line()
        display.print_line("For all programs to find these names, add this line to /etc/hosts:")
        display.print_line(f"{LOOPBACK} {' '.join(unresolved_hosts)}", style="bold")
    if has_tls_on_load_balancer:
        display.print_line()
        display.print_line(
            "The certificate is on the load balancer. Through the tunnel you will see Traefik's self-signed one."
        )
    display.print_line()
    display.print_line("Press Ctrl-C to close the tunnel.")


def _resolves_to_loopback(host: str) -> bool:
    try:
        return socket.gethostbyname(host) == LOOPBACK
    except OSError:
        return False


def _keep_open(tunnel: PortForward, display: Display) -> NoReturn:
    while True:
        display.show_activity("Opening the tunnel")
        try:
            tunnel.open()
            display.clear_activity()
            failure = f"The tunnel closed. kubectl said: {tunnel.wait_until_closed()}"
        except PlatformError as error:
            display.clear_activity()
            failure = str(error)
        print(printable(failure), "Opening the tunnel again.", sep="\n", file=sys.stderr, flush=True)
        time.sleep(_RETRY_SECONDS)
