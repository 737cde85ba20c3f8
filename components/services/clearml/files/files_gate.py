"""The gate around ClearML's file server, which by itself lets anyone overwrite or delete any file.

The gate around the API decides who may. This gate runs inside the server's Flask application, so that an upload is read
only once, and both see the same file names.
"""

from importlib import import_module
from pathlib import Path
from typing import NoReturn
from urllib.parse import unquote_plus

import requests
from flask import Flask, Response, abort, request
from requests.adapters import HTTPAdapter, Retry
from werkzeug.security import safe_join

_COOKIE = "clearml_token_basic"
# About six minutes in all, so that a task's upload outlasts a restart of the API.
_RETRIES = Retry(total=9, backoff_factor=1, allowed_methods=None)


def create_app(api: str, web_ui: str) -> Flask:
    return add_gate(import_module("fileserver").app, api, web_ui)


def add_gate(app: Flask, api: str, web_ui: str) -> Flask:
    """`api` and `web_ui` are addresses."""
    app.before_request(_Gate(app, api, web_ui).check_request)
    return app


class _Gate:
    def __init__(self, app: Flask, api: str, web_ui: str) -> None:
        self._app, self._folder, self._api, self._web_ui = app, app.config["UPLOAD_FOLDER"], api, web_ui

    def check_request(self) -> None:
        if request.method in ("GET", "HEAD", "OPTIONS"):
            return
        authorization = self._check_login()
        if request.path == "/delete_many":
            self._keep_allowed_deletions(authorization)
            return
        names = [request.path] if request.method == "DELETE" else list(request.files)
        if refusals := self._find_refusals(names, authorization):
            _refuse(403, min(refusals.values()))

    def _check_login(self) -> str:
        """Before the body is read, or anyone could fill the disk. The server's `/` checks a token if it gets one."""
        authorization = request.headers.get("Authorization") or f"Bearer {request.cookies.get(_COOKIE) or abort(401)}"
        status = self._app.test_client().get("/", headers={"Authorization": authorization}).status_code
        if status != 200:
            abort(status)
        return authorization

    def _keep_allowed_deletions(self, authorization: str) -> None:
        """One file of another team must not keep all of a deleted task's own files on the disk."""
        # Flask gives the server this same object.
        body = request.get_json(force=True)
        names = body.get("files") if isinstance(body, dict) else None
        if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
            _refuse(400, "`files` must be a list of paths.")
        refusals = self._find_refusals([unquote_plus(name) for name in names], authorization)
        body["files"] = [name for name in names if unquote_plus(name) not in refusals]
        if refusals and not body["files"]:
            _refuse(403, min(refusals.values()))

    def _find_refusals(self, names: list[str], authorization: str) -> dict[str, str]:
        """The reason for each name that the caller may not change. A new file needs no permission."""
        name_of_file = [(name, path) for name in names for path in self._list_files(name)]
        if not name_of_file:
            return {}
        # This server shows uploaded pages, and a browser sends its cookie with such a page's requests.
        if request.origin not in (None, self._web_ui):
            _refuse(403, "Only ClearML's web UI can change files from a browser.")
        with requests.Session() as session:
            session.mount(self._api, HTTPAdapter(max_retries=_RETRIES))
            url, fields = f"{self._api}/ml_platform.check_files", {"paths": [path for _, path in name_of_file]}
            answer = session.post(url, json=fields, headers={"Authorization": authorization}, timeout=600)
        if answer.status_code != 200:
            _refuse(answer.status_code, answer.text)
        refusals = answer.json()["data"]["refusals"]
        return {name: refusals[path] for name, path in name_of_file if path in refusals}

    def _list_files(self, name: str) -> list[str]:
        """The plain path of the file with this name, or of each file in the folder with this name."""
        target = safe_join(self._folder, name.lstrip("/"))
        if target is None:
            return []
        paths = [Path(target), *Path(target).rglob("*")]
        return [str(path.relative_to(self._folder)) for path in paths if path.is_file()]


def _refuse(status: int, message: str) -> NoReturn:
    abort(Response(message, status, mimetype="text/plain"))
