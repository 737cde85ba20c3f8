"""The sign-on server. Traefik asks it about each request to a web UI, and `ml-platform login` gets tokens from it.

oauth2-proxy says which e-mail address a browser's cookie belongs to. This server finds the person with that address,
and names the person in a signed token that only one site accepts. Every server still checks its own logins, so a
request that goes round Traefik gains nothing.
"""

import hashlib
import json
import time
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import urlencode

import jwt
import requests
from flask import Blueprint, Flask, abort, after_this_request, current_app, jsonify, redirect, render_template, request
from werkzeug.wrappers import Response

Json = dict[str, Any]

_ISSUER = "ml-platform"
_SHORT_SECONDS = 300
_DAY_SECONDS = 24 * 3600
_TIMEOUT_SECONDS = 10
_PASSWORD_COOKIE = "ml_platform_password_login"
_LOGIN_AUDIENCE = "login"
_PAGE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"

pages = Blueprint("sign_on", __name__)


def create_app(settings_file: str) -> Flask:
    app = Flask(__name__, template_folder=".", static_folder=None)
    app.config["SETTINGS"] = json.loads(Path(settings_file).read_bytes())
    app.config["SETTINGS_FOLDER"] = Path(settings_file).parent
    app.config["MAX_CONTENT_LENGTH"] = 16 * 1024
    app.register_blueprint(pages)
    return app


@pages.after_app_request
def forbid_caching_and_framing(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    response.headers["Content-Security-Policy"] = _PAGE_POLICY
    return response


@pages.get("/health")
def health() -> str:
    return "OK"


@pages.get("/check/<site_name>")
def check(site_name: str) -> Response:
    """Traefik's ForwardAuth. With status 200 the request goes on, with this response's Authorization header."""
    site = _settings()["sites"].get(site_name) or abort(404)
    if own_login := request.headers.get("Authorization"):
        return Response(headers={"Authorization": own_login})
    if _PASSWORD_COOKIE in request.cookies:
        return Response()
    person = _require_person(return_to=site["origin"] + request.headers.get("X-Forwarded-Uri", "/"))
    return Response(headers={"Authorization": f"Bearer {_make_token(person, site_name, _SHORT_SECONDS)}"})


@pages.get("/")
def home() -> Response:
    return _show("home", person=_require_person(return_to=_settings()["home"]))


@pages.get("/admin")
def choose_password_login() -> Response:
    """The way in while the provider is down. The cookie grants nothing: each site then asks for a password."""
    response = _show("admin")
    response.set_cookie(_PASSWORD_COOKIE, "1", **_cookie_options())
    return response


@pages.get("/sign-out")
def sign_out() -> Response:
    """oauth2-proxy's session is all in its cookies, so clearing them needs neither oauth2-proxy nor the provider."""
    response = _show("signed-out")
    # A site's own cookies for the whole domain go too, such as the one that opens ClearML's files.
    for name in {*request.cookies, _PASSWORD_COOKIE}:
        response.delete_cookie(name, **_cookie_options())
    return response


@pages.route("/login", methods=["GET", "POST"])
def approve_login() -> Response:
    """The page that `ml-platform login` opens. The code that it gives is useless without that command's verifier."""
    challenge, port = request.args["challenge"], request.args.get("port", type=int)
    person = _require_person(return_to=f"{_settings()['home']}login?{urlencode(request.args)}")
    if request.method == "GET":
        return _show("approve", person=person)
    # The host for ClearML's files serves whatever people upload, and the browser counts that host as the same site.
    if request.origin != f"https://{_settings()['domain']}":
        abort(403)
    claims = {"aud": _LOGIN_AUDIENCE, "email": person["email"], "challenge": challenge, "exp": _after(_SHORT_SECONDS)}
    code = jwt.encode(claims, _settings()["login_key"], "HS256")
    if port is None:
        return _show("code", code=code)
    return redirect(f"http://127.0.0.1:{port}/?{urlencode({'code': code})}", 303)


@pages.post("/tokens")
def give_tokens() -> Response:
    """Exchanges the code from `approve_login`, as OAuth's PKCE does (RFC 7636)."""
    try:
        claims = jwt.decode(request.form["code"], _settings()["login_key"], ["HS256"], audience=_LOGIN_AUDIENCE)
    except jwt.InvalidTokenError:
        abort(401)
    if claims["challenge"] != hashlib.sha256(request.form["verifier"].encode()).hexdigest():
        abort(401)
    person = _settings()["people"].get(claims["email"]) or abort(403)
    tokens = {
        name: _make_token(person, name, site["token_days"] * _DAY_SECONDS or _SHORT_SECONDS)
        for name, site in _settings()["sites"].items()
    }
    days = {name: site["token_days"] for name, site in _settings()["sites"].items()}
    return jsonify(username=person["username"], addresses=_settings()["addresses"], tokens=tokens, days=days)


def _require_person(*, return_to: str) -> Json:
    """The person whose cookie the request has. Anyone else gets an answer here, and goes no further."""
    try:
        answer = _in_cluster_session().get(
            f"{_settings()['proxy']}/oauth2/auth",
            headers={"Cookie": request.headers.get("Cookie", "")},
            timeout=3 * _TIMEOUT_SECONDS,
        )
    except requests.RequestException:
        _refuse("provider-down", 503)
    if answer.status_code != 202:
        _send_to_provider(return_to)

    @after_this_request
    def pass_on_renewed_cookies(response: Response) -> Response:
        for cookie in answer.raw.headers.getlist("Set-Cookie"):
            response.headers.add("Set-Cookie", cookie)
        return response

    email = answer.headers.get("X-Auth-Request-Email", "").lower()
    person: Json = _settings()["people"].get(email) or _refuse("stranger", 403, email=email)
    return person


def _send_to_provider(return_to: str) -> NoReturn:
    if not _wants_page():
        _refuse("signed-out", 401)
    if not _is_provider_up():
        _refuse("provider-down", 503)
    abort(redirect(f"https://{_settings()['domain']}/oauth2/start?{urlencode({'rd': return_to})}"))


def _is_provider_up() -> bool:
    authority = _settings()["provider_authority"]
    verify = str(current_app.config["SETTINGS_FOLDER"] / authority) if authority else True
    try:
        return requests.get(_settings()["provider"], verify=verify, timeout=_TIMEOUT_SECONDS).status_code < 500
    except requests.RequestException as error:
        current_app.logger.warning("The identity provider does not answer: %s", error)
        return False


def _in_cluster_session() -> requests.Session:
    """A `podSpec` may name a proxy for the internet, which must never see people's cookies."""
    session = requests.Session()
    session.trust_env = False
    return session


def _refuse(page: str, status: int, **values: str) -> NoReturn:
    # `ml-platform login` finds the sign-on server by this answer, from any of the lab's addresses.
    response = _show(page, **values) if _wants_page() else jsonify(error=page, signOn=_settings()["home"])
    response.status_code = status
    abort(response)


def _make_token(person: Json, site_name: str, seconds: int) -> str:
    claims = {"sub": person["username"], "email": person["email"], "name": person["name"], "exp": _after(seconds)}
    return jwt.encode(claims | {"iss": _ISSUER, "aud": site_name}, _settings()["sites"][site_name]["key"], "HS256")


def _show(page: str, **values: object) -> Response:
    settings = _settings()
    addresses = [site["address"] for site in settings["sites"].values()]
    html = render_template("sign_on_page.html", page=page, home=settings["home"], addresses=addresses, **values)
    return Response(html, mimetype="text/html")


def _cookie_options() -> Json:
    return {"domain": _settings()["domain"], "secure": True, "httponly": True, "samesite": "Lax"}


def _wants_page() -> bool:
    return "text/html" in request.headers.get("Accept", "")


def _after(seconds: int) -> int:
    return int(time.time()) + seconds


def _settings() -> Json:
    settings: Json = current_app.config["SETTINGS"]
    return settings
