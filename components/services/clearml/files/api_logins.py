"""Finds out who makes a call to ClearML's API."""

import base64
import time
from dataclasses import dataclass
from functools import lru_cache

import jwt
from werkzeug.exceptions import abort

from .api_calls import Json, Server, data_of

_TOKEN_SECONDS = 3600
_TOKEN_REUSE_SECONDS = 600


class NoSuchLoginError(Exception):
    """The server gives no token, because the login is wrong or its account is gone."""


@dataclass(frozen=True, kw_only=True)
class Login:
    account_id: str
    authorization: str
    """The header to give to the server."""
    is_from_sign_on: bool = False

    @property
    def token(self) -> str:
        return self.authorization.removeprefix("Bearer ")


class Logins:
    def __init__(self, server: Server, settings: Json) -> None:
        self._server, self._sign_on = server, settings["sign_on"]
        self._system = "Basic " + base64.b64encode(settings["system_login"].encode()).decode()
        # A change to the accounts restarts the server, which empties these caches.
        self._find_account_id = lru_cache(maxsize=4096)(self._ask_for_account_id)
        self._reuse_token = lru_cache(maxsize=1024)(self._make_token_for_period)

    def find(self, authorization: str) -> Login | None:
        """None unless the login is valid, and its account still exists."""
        if account_id := self._read_sign_on_token(authorization):
            token = self._reuse_token(account_id, int(time.time()) // _TOKEN_REUSE_SECONDS)
            return Login(account_id=account_id, authorization=f"Bearer {token}", is_from_sign_on=True)
        try:
            return Login(account_id=self._find_account_id(authorization), authorization=authorization)
        except NoSuchLoginError:
            return None

    def make_token(self, account_id: str, seconds: int) -> str:
        return self._ask_for_token("auth.get_token_for_user", self._system, user=account_id, expiration_sec=seconds)

    def _make_token_for_period(self, account_id: str, _period: int) -> str:
        return self.make_token(account_id, _TOKEN_SECONDS)

    def _ask_for_account_id(self, authorization: str) -> str:
        """On every other call, the server accepts a token without looking whether the token's account is gone."""
        token = self._ask_for_token("auth.login", authorization)
        # The token comes straight from the server.
        return str(jwt.decode(token, options={"verify_signature": False})["identity"]["user"])

    def _ask_for_token(self, endpoint: str, authorization: str, **fields: object) -> str:
        response = self._server.send(endpoint, authorization, **fields)
        if response.status_code >= 500:
            abort(response)
        if response.status_code != 200:
            raise NoSuchLoginError
        return str(data_of(response)["token"])

    def _read_sign_on_token(self, authorization: str) -> str | None:
        """The ID of the person, if the header has a valid token from the sign-on server."""
        if not self._sign_on:
            return None
        try:
            claims = jwt.decode(
                authorization.removeprefix("Bearer "),
                self._sign_on["key"],
                ["HS256"],
                audience=self._sign_on["audience"],
                options={"require": ["exp", "sub"]},
            )
        except jwt.InvalidTokenError:
            return None
        account_id: str | None = self._sign_on["people"].get(claims["sub"])
        return account_id
