"""Gives each person an account in the pod's Grafana, and then idles: add_accounts.py PORT ACCOUNTS_FILE READY_FILE"""

import base64
import http.client
import json
import signal
import sys
import time
from http import HTTPStatus
from pathlib import Path


def call(port: int, method: str, path: str, body: str | None = None, login: str = "") -> tuple[int, str]:
    headers = {"Content-Type": "application/json"}
    if login:
        headers["Authorization"] = f"Basic {base64.b64encode(login.encode()).decode()}"
    # Unlike urllib, http.client uses no proxy that a podSpec may name.
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode(errors="replace")
    finally:
        connection.close()


def is_up(port: int) -> bool:
    try:
        return call(port, "GET", "/api/health")[0] == HTTPStatus.OK
    except (OSError, http.client.HTTPException):
        return False


def add_accounts(port: int, accounts_file: Path) -> None:
    accounts = json.loads(accounts_file.read_bytes())
    while not is_up(port):
        time.sleep(1)
    for person in accounts["people"]:
        status, answer = call(port, "POST", "/api/admin/users", json.dumps(person), accounts["admin"])
        # An earlier start of this container may have added the account.
        if status not in (HTTPStatus.OK, HTTPStatus.PRECONDITION_FAILED):
            sys.exit(f"Grafana refused the account {person['login']}, with status {status}: {answer}")


def main() -> None:
    # A container's first process ignores SIGTERM unless it has a handler.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    port, accounts_file, ready_file = int(sys.argv[1]), Path(sys.argv[2]), Path(sys.argv[3])
    if not ready_file.exists():
        add_accounts(port, accounts_file)
        ready_file.touch()
    signal.pause()


if __name__ == "__main__":
    main()
