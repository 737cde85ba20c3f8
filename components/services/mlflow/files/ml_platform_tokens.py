"""MLflow's `authorization_function` in a stack with single sign-on: people log in with the sign-on server's tokens."""

import json
import os
from pathlib import Path

import jwt
from flask import request
from mlflow.server import auth
from werkzeug.datastructures import Authorization
from werkzeug.wrappers import Response

_PEOPLE = frozenset(json.loads(Path(__file__).with_name("accounts.json").read_bytes())["people"])
_KEY = os.environ["ML_PLATFORM_TOKEN_KEY"]


def authenticate() -> Authorization | Response:
    login = request.authorization
    if login and login.type == "bearer":
        person = _person_named_in(login.token)
    elif login and login.type == "basic" and login.username in _PEOPLE:
        # The client's credentials file holds only a user name and a password, so the token stands as the password.
        # A person's real password is never tried, because it would bypass the identity provider.
        person = login.username if _person_named_in(login.password) == login.username else None
    elif login and login.type == "basic":
        by_password: Authorization | Response = auth.authenticate_request_basic_auth()
        return by_password
    else:
        person = None
    # While a deploy replaces this server, the new one has already deleted the account of a person who was removed.
    if person and auth.store.has_user(person):
        return Authorization("basic", {"username": person})
    refusal: Response = auth.make_basic_auth_response()
    return refusal


def _person_named_in(token: str | None) -> str | None:
    try:
        claims = jwt.decode(
            token or "", _KEY, ["HS256"], issuer="ml-platform", audience="mlflow", options={"require": ["exp", "sub"]}
        )
    except jwt.InvalidTokenError:
        return None
    return claims["sub"] if claims["sub"] in _PEOPLE else None
