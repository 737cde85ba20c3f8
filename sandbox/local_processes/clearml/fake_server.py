"""The WSGI application of the fake API server, with its logins. `fake_api.py` answers the other calls.

Like the real server, the fake takes the keys in its pod's variables and the users in its configuration, and accepts a
token without looking whether the token's account still exists.
"""

import base64
import hashlib
import json
import re
import threading
import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from uuid import uuid4
from wsgiref.types import StartResponse, WSGIEnvironment

import bcrypt
import jwt
from werkzeug.wrappers import Request, Response

from sandbox.local_processes.clearml.fake_api import Api, Json, RefusedError

_COMPANY = "d1bd92a3b039400cbafc60a7a5b1e52b"
_KEY_VARIABLE = re.compile(r"CLEARML__secure__credentials__(?P<account>\w+)__user_key")
_DAY_SECONDS = 24 * 3600


class Accounts:
    def __init__(self, state: Json, variables: Mapping[str, str]) -> None:
        self._signing_secret = variables["CLEARML__secure__auth__token_secret"]
        self.made_keys: dict[str, list[str]] = state.setdefault("keys", {})
        self.configured_keys = {
            key: [f"__{found['account']}__", variables[name.removesuffix("key") + "secret"]]
            for name, key in variables.items()
            if (found := _KEY_VARIABLE.fullmatch(name))
        }
        settings = json.loads((Path(variables["CLEARML_CONFIG_DIR"]) / "apiserver.conf").read_bytes())
        self.hashes = {user["username"]: user["password"] for user in settings["auth"]["fixed_users"]["users"]}
        self.ids = {*map(_id_of, self.hashes), *(account for account, _ in self.configured_keys.values())}

    def identify(self, request: Request) -> str | None:
        login = request.authorization
        if login is None:
            return self._read_token(request.cookies.get("clearml_token_basic", ""))
        if login.type == "bearer":
            return self._read_token(login.token or "")
        name, secret = login.username or "", login.password or ""
        if name in self.hashes:
            return _id_of(name) if bcrypt.checkpw(secret.encode(), base64.b64decode(self.hashes[name])) else None
        account, right_secret = (self.made_keys | self.configured_keys).get(name, ["", ""])
        return account if account in self.ids and secret == right_secret else None

    def answer(self, call: str, caller: str, fields: Json) -> Json:
        if call == "auth.login":
            return self._make_token(caller, fields)
        if call == "auth.get_token_for_user" and caller == "__apiserver__":
            return self._make_token(fields["user"], fields)
        if call == "auth.validate_token":
            return {"valid": self._read_token(fields["token"]) is not None}
        if call == "auth.create_credentials" and caller in self.ids and not caller.startswith("__"):
            key, secret = uuid4().hex, uuid4().hex
            self.made_keys[key] = [caller, secret]
            return {"credentials": {"access_key": key, "secret_key": secret}}
        raise RefusedError(f"The sandbox's fake of ClearML does not allow {call}.")

    def _make_token(self, account: str, fields: Json) -> Json:
        if account not in self.ids:
            raise RefusedError("Invalid user id")
        versions = {"api_version": "2.31", "server_version": "2.3.0", "feature_set": "basic"}
        expiry = int(time.time()) + (fields.get("expiration_sec") or _DAY_SECONDS)
        return {"token": jwt.encode(versions | {"identity": {"user": account}, "exp": expiry}, self._signing_secret)}

    def _read_token(self, token: str) -> str | None:
        try:
            return str(jwt.decode(token, self._signing_secret, ["HS256"])["identity"]["user"])
        except jwt.InvalidTokenError:
            return None


def _id_of(username: str) -> str:
    return hashlib.md5(f"{_COMPANY}:{username}".encode()).hexdigest()


class FakeServer:
    def __init__(self, variables: Mapping[str, str]) -> None:
        self._file = Path(variables["FAKE_CLEARML_STATE"])
        self._state: Json = json.loads(self._file.read_text()) if self._file.exists() else {}
        self.api, self._accounts, self._lock = Api(self._state), Accounts(self._state, variables), threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return self._serve(Request(environ))(environ, start_response)

    def _serve(self, request: Request) -> Response:
        call = request.path.rpartition("/")[2]
        with self._lock:
            status, message, data = self._respond(call, request)
            meta = {"id": "", "trx": "", "result_code": status, "result_subcode": 0, "result_msg": message}
            meta["endpoint"] = {"name": call, "requested_version": "2.31", "actual_version": "2.31"}
            return Response(json.dumps({"meta": meta, "data": data}), status, mimetype="application/json")

    def _respond(self, call: str, request: Request) -> tuple[int, str, Json]:
        if call == "debug.ping":
            return 200, "OK", {}
        caller = self._accounts.identify(request)
        if caller is None:
            return 401, "Unauthorized", {}
        try:
            items = [json.loads(line) for line in request.get_data().splitlines() if line] or [{}]
            items[0] |= {name: value for name, value in request.values.items() if name != "expiration_sec"}
            if call.startswith("auth."):
                data = self._accounts.answer(call, caller, items[0])
            else:
                data = self.api.answer(call, items, caller)
        except (RefusedError, KeyError, ValueError) as error:
            print(f"{time.strftime('%X')} {call}: {error!r}", flush=True)
            return 400, repr(error), {}
        self._file.with_suffix(".new").write_text(json.dumps(self._state))
        self._file.with_suffix(".new").replace(self._file)
        return 200, "OK", data
