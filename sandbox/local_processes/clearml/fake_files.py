"""A fake of ClearML's file server. Like the real server, it lets any valid token change any file."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote_plus

import requests
from flask import Flask, Response, abort, jsonify, request, send_from_directory
from werkzeug.security import safe_join


def application(variables: Mapping[str, str]) -> Flask:
    app = Flask(__name__)
    folder = app.config["UPLOAD_FOLDER"] = variables["CLEARML_UPLOAD_FOLDER"]
    key, secret = (variables[f"CLEARML__secure__credentials__fileserver__user_{part}"] for part in ("key", "secret"))

    def file_at(path: str) -> Path:
        return Path(safe_join(folder, path) or abort(404))

    def require_a_token() -> None:
        """Each view calls this itself, as in the real server, so the gate sees a request with any login."""
        login = request.authorization
        token = (login.token if login else request.cookies.get("clearml_token_basic")) or abort(401)
        url = f"{variables['FAKE_CLEARML_API']}/auth.validate_token"
        if not requests.post(url, auth=(key, secret), json={"token": token}, timeout=60).json()["data"]["valid"]:
            abort(401)

    @app.get("/")
    def ping() -> str:
        if request.authorization:
            require_a_token()
        return "OK"

    @app.post("/")
    def upload() -> Response:
        require_a_token()
        paths = [name.lstrip("/") for name in request.files]
        for path, content in zip(paths, request.files.values(), strict=True):
            file_at(path).parent.mkdir(parents=True, exist_ok=True)
            content.save(file_at(path))
        return jsonify(paths)

    @app.get("/<path:path>")
    def download(path: str) -> Response:
        require_a_token()
        return send_from_directory(folder, path)

    @app.delete("/<path:path>")
    def delete(path: str) -> Response:
        require_a_token()
        if not file_at(path).is_file():
            abort(404)
        file_at(path).unlink()
        return jsonify(path)

    @app.post("/delete_many")
    def delete_many() -> Response:
        require_a_token()
        deleted = {}
        for name in request.get_json(force=True).get("files") or abort(400):
            target = file_at(unquote_plus(name))
            if target.is_dir():
                shutil.rmtree(target)
            elif target.is_file():
                target.unlink()
            else:
                continue
            deleted[name] = unquote_plus(name)
        return jsonify(deleted=deleted)

    return app
