"""ClearML's server, run from the user's copy with its pods' own commands, or else the fake API and file servers."""

import json
import os
import re
import sys
from pathlib import Path

from sandbox.local_processes import clearml
from sandbox.local_processes.interface import Container, Image, LocalProcess, Process, Spec
from sandbox.state import CHECKOUT, Sandbox

FILES_FOLDER = "/mnt/fileserver"
BIND = re.compile(r"--bind=.*:(?P<port>\d+)")
OFFLINE = {
    "CLEARML__apiserver__check_for_updates__enabled": "false",
    "CLEARML__apiserver__statistics__supported": "false",
}


def _image(sandbox: Sandbox, _container: Spec) -> Image:
    copy = clearml.real_server(sandbox)
    assert copy
    # The virtual environment's scripts name the copy's own path, and its `python` is a link.
    interpreter = (copy / ".venv/bin/python").resolve().parent.parent
    return {"/opt/clearml": copy, "/usr/local": copy / ".venv", str(copy): copy, str(interpreter): interpreter}


def _process(container: Container) -> Process:
    argv = [f"--bind=127.0.0.1:{_port(container)}" if BIND.fullmatch(word) else word for word in container.command]
    # The server has these paths built in, where the sandbox cannot translate them.
    built_in = {
        "CLEARML_CONFIG_DIR": container.translate("/opt/clearml/config"),
        "CLEARML_UPLOAD_FOLDER": container.translate(FILES_FOLDER),
        "CLEARML__logging__handlers__text_file__filename": json.dumps(container.translate("/var/log/clearml/log")),
    }
    return Process(argv, OFFLINE if container.confined else OFFLINE | built_in)


def _fake_api(container: Container) -> Process:
    variables = {
        "CLEARML_CONFIG_DIR": container.translate("/opt/clearml/config"),
        "FAKE_CLEARML_STATE": str(container.sandbox.dir / "clearml-fake.json"),
    }
    return _in_fake_image(container, variables)


def _fake_files(container: Container) -> Process:
    api_port = container.service_port(container.pod["metadata"]["namespace"], "clearml-api", 8008)
    variables = {
        "CLEARML_UPLOAD_FOLDER": str(container.path(FILES_FOLDER)),
        "FAKE_CLEARML_API": f"http://127.0.0.1:{api_port}",
    }
    return _in_fake_image(container, variables)


def _in_fake_image(container: Container, variables: dict[str, str]) -> Process:
    """The pod's own command, and so the real gate. A fake's state is in one process."""
    *options, application = container.command[1:]
    options = [option for option in options if not BIND.fullmatch(option)]
    options += [f"--bind=127.0.0.1:{_port(container)}", "--workers=1", "--threads=8"]
    # The real API has no threads, so gunicorn closes each connection. An open one would be inherited by the reporter
    # that ClearML's SDK forks, and the two processes could read each other's answers.
    options.append("--keep-alive=0")
    path = os.pathsep.join([str(Path(__file__).with_name("fake_image")), str(CHECKOUT)])
    return Process([sys.executable, "-m", "gunicorn", *options, application], variables | {"PYTHONPATH": path})


def _port(container: Container) -> int:
    (found,) = filter(None, map(BIND.fullmatch, container.command))
    return container.port(int(found["port"]))


LOCAL_PROCESS = LocalProcess(_process, _image)
FAKE_API = LocalProcess(_fake_api)
FAKE_FILES = LocalProcess(_fake_files)
