"""Installs what the server needs, and runs the server."""

import argparse
import asyncio
import os
import sys
from pathlib import Path

from .install import install_server_packages
from .names import READY_FILE


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--listen", required=True, metavar="ADDRESS:PORT")
    parser.add_argument("--key", required=True, help="the owner's public key")
    parser.add_argument("--time-limit", required=True, type=int, metavar="SECONDS")
    parser.add_argument("--idle-limit", required=True, type=int, metavar="SECONDS")
    arguments = parser.parse_args()

    own_folder = Path.cwd()
    sys.path.insert(0, str(install_server_packages(own_folder / "packages")))
    # These need the packages.
    from .limits import Limits
    from .server import serve

    os.chdir(Path.home())
    address, _, port = arguments.listen.rpartition(":")
    limits = Limits(time_seconds=arguments.time_limit, idle_seconds=arguments.idle_limit)
    return asyncio.run(serve(address, int(port), arguments.key, limits, ready_file=own_folder / READY_FILE))


if __name__ == "__main__":
    sys.exit(main())
