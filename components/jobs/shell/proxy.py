"""ssh's ProxyCommand: joins standard input and output to a shell's SSH server. Arguments: CONTEXT NAMESPACE JOB."""

import os
import signal
import socket
import sys
import threading
from contextlib import closing, suppress

from ...clients.kubectl import Kubectl
from ...clients.port_forward import LOOPBACK, PortForward
from ...errors import PlatformError
from ...pods.shell.names import SSH_PORT

_CHUNK_BYTES = 2**16


def _send_input(connection: socket.socket) -> None:
    with suppress(OSError):
        while data := os.read(sys.stdin.fileno(), _CHUNK_BYTES):
            connection.sendall(data)
        connection.shutdown(socket.SHUT_RDWR)


def main(context: str, namespace: str, job: str) -> None:
    # ssh ends its proxy with SIGHUP. By default that would end Python at once, and leave kubectl running.
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))
    kubectl = Kubectl(context=context)
    tunnel = PortForward(
        kubectl, namespace=namespace, target=f"job/{job}", port=SSH_PORT, local_port=None, survives_ctrl_c=False
    )
    try:
        with closing(tunnel), socket.create_connection((LOOPBACK, tunnel.open())) as connection:
            threading.Thread(target=_send_input, args=(connection,), daemon=True).start()
            while data := connection.recv(_CHUNK_BYTES):
                sys.stdout.buffer.write(data)
                sys.stdout.buffer.flush()
    except PlatformError as error:
        sys.exit(f"{error}\nIf your shell has ended, start another with `ml-platform shell`.")
    except OSError:
        # ssh itself says that the connection has closed.
        sys.exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
