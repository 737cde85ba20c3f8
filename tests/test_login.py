"""`ml-platform login` with bad input. tests/e2e/test_sign_on.py and test_teams.py log in to running labs."""

import socket
import stat
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from ml_platform.cli.main import main
from ml_platform.login import settings_files
from ml_platform.login.lab import Login

LOGIN = Login(
    username="first@example.edu",
    addresses={"mlflow": "https://ml.example.com/mlflow/"},
    clearml_authorization="",
    mlflow_password="a.token",
)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "address", ["", "ftp://lab", "file:///etc/passwd", "lab:port", "https://me:pw@lab", "http://["]
)
def test_what_is_no_web_address_is_refused(address, capsys):
    assert main(["login", address]) == 2
    assert "Write it like ml.example.com" in capsys.readouterr().err


def test_an_address_that_does_not_answer_is_named(capsys):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        assert main(["login", f"http://{address}/projects"]) == 1
    assert f"Cannot reach {address}" in capsys.readouterr().err


def test_a_server_that_is_no_lab_is_not_asked_for_a_password(home, capsys):
    with HTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        exit_code = main(["login", f"http://127.0.0.1:{server.server_port}"])
        server.shutdown()
    assert (exit_code, list(home.iterdir())) == (1, [])
    assert "not as a lab's" in capsys.readouterr().err


def test_a_replaced_file_is_kept_and_private_and_a_link_stays_a_link(home):
    kept_elsewhere, link = home / "dotfiles", home / ".mlflow/credentials"
    kept_elsewhere.write_text("mine")
    link.parent.mkdir()
    link.symlink_to(kept_elsewhere)
    for _ in range(2):
        settings_files.set_up_mlflow(LOGIN, force=True)
    assert link.is_symlink()
    assert "mlflow_tracking_password = a.token" in link.read_text()
    assert (home / "dotfiles.backup-1").read_text() == "mine"
    assert {stat.S_IMODE(file.stat().st_mode) for file in home.glob("dotfiles*")} == {0o600}
