"""Brings MLflow's database up to date before its server starts."""

import os
import subprocess
import sys
import time
from typing import Any

import psycopg2

# Any number will do, so long as every replica uses the same one.
LOCK = 5000


def connect(uri: str) -> Any:
    for _ in range(60):
        try:
            return psycopg2.connect(uri.replace("+psycopg2", "", 1), connect_timeout=5)
        except psycopg2.OperationalError as error:
            print(f"Waiting for the database: {error}", flush=True)
            time.sleep(2)
    sys.exit("The database cannot be reached.")


def main() -> None:
    uri = os.environ["MLFLOW_BACKEND_STORE_URI"]
    connection = connect(uri)
    connection.autocommit = True
    # Two migrations at once collide. The lock goes with the connection, however this process ends.
    connection.cursor().execute("SELECT pg_advisory_lock(%s)", [LOCK])
    # Tracking first: its migration fails on a database that holds only the login tables.
    subprocess.run([sys.executable, "-m", "mlflow", "db", "upgrade", uri], check=True)
    subprocess.run([sys.executable, "-m", "mlflow.server.auth", "db", "upgrade", "--url", uri], check=True)


if __name__ == "__main__":
    main()
