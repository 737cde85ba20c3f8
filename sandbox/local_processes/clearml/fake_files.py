"""A fake of ClearML's file server. Like the real server, it requires a token.

Usage: python fake_files.py PORT FOLDER API_ADDRESS
"""

import os
import sys
from pathlib import Path

import requests
from flask import Flask, Response, abort, jsonify, request, send_from_directory
from werkzeug.security import safe_join


def application(folder: Path, api: str) -> Flask:
    app = Flask(__name__)

    def file_at(path: str) -> Path:
        return Path(safe_join(str(folder), path) or abort(404))

    @app.before_request
    def require_a_token() -> None:
        login = request.authorization
        if login is None and (request.method, request.path) == ("GET", "/"):
            return
        token = (login.token if login else request.cookies.get("clearml_token_basic")) or abort(401)
        key, secret = (
            os.environ[f"CLEARML__secure__credentials__fileserver__user_{part}"] for part in ("key", "secret")
        )
        answer = requests.post(f"{api}/auth.validate_token", auth=(key, secret), json={"token": token}, timeout=60)
        if not answer.json()["data"]["valid"]:
            abort(401)

    @app.get("/")
    def ping() -> str:
        return "OK"

    @app.post("/")
    def upload() -> Response:
        paths = [name.lstrip("/") for name in request.files]
        for path, content in zip(paths, request.files.values(), strict=True):
            file_at(path).parent.mkdir(parents=True, exist_ok=True)
            content.save(file_at(path))
        return jsonify(paths)

    @app.get("/<path:path>")
    def download(path: str) -> Response:
        return send_from_directory(folder, path)

    @app.delete("/<path:path>")
    def delete(path: str) -> Response:
        if not file_at(path).is_file():
            abort(404)
        file_at(path).unlink()
        return jsonify(path)

    return app


if __name__ == "__main__":
    application(Path(sys.argv[2]), sys.argv[3]).run("127.0.0.1", int(sys.argv[1]))
