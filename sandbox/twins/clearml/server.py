"""ClearML's server, from the user's copy and with its pods' own commands. Without a copy, the fake of its API."""

import json
import re
import sys
from pathlib import Path

from sandbox.twins import clearml
from sandbox.twins.twin import Container, Process

HOME = "/opt/clearml"
OFFLINE = {
    "CLEARML__apiserver__check_for_updates__enabled": "false",
    "CLEARML__apiserver__statistics__supported": "false",
}


def process(container: Container) -> Process:
    def on_loopback(word: str) -> str:
        return re.sub(r"^--bind=.*:(\d+)$", lambda found: f"--bind=127.0.0.1:{container.port(int(found[1]))}", word)

    program, *arguments = map(on_loopback, (*container.command, *container.args))
    copy = clearml.real_server(container.sandbox)
    if copy is None:
        port = next(word for word in arguments if word.startswith("--bind=")).rpartition(":")[2]
        state = container.sandbox.dir / "clearml-fake.json"
        return Process([sys.executable, "-P", Path(__file__).with_name("fake_api.py"), port, state])
    folders = [container.spec["workingDir"], *filter(None, [container.env.get("PYTHONPATH")])]
    # The server has these paths built in, where the sandbox cannot translate them.
    paths = {
        "PYTHONPATH": ":".join(folder.replace(HOME, str(copy), 1) for folder in folders),
        "CLEARML_CONFIG_DIR": str(container.path(f"{HOME}/config")),
        "CLEARML_UPLOAD_FOLDER": str(container.path("/mnt/fileserver")),
        "CLEARML__logging__handlers__text_file__filename": json.dumps(str(container.path("/var/log/clearml/log"))),
    }
    return Process([copy / ".venv/bin" / program, *arguments], OFFLINE | paths)
