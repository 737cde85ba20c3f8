"""Single sign-on in Chromium, through real Traefik and oauth2-proxy, with a test provider. The tests run in order."""

import configparser
import json
import os
import re
import stat
import subprocess
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import jwt
import pytest
import requests
from kubernetes import client

from sandbox import lifecycle, ports, processes
from sandbox.local_processes import clearml, host_aliases, mlflow
from sandbox.stack import Stack
from sandbox.waiting import wait_for
from tests.e2e.browser import PATIENCE_MILLISECONDS, chromium, find_chromium
from tests.e2e.identity_provider import IdentityProvider, write_certificate
from tests.e2e.researcher import PATIENCE, run_python

DOMAIN = "lab.localhost"
HOME, MLFLOW = f"https://{DOMAIN}/sign-on/", f"https://{DOMAIN}/mlflow/"
APP, API, FILES = (f"https://{name}.{DOMAIN}" for name in ("app", "api", "files"))
WHO_IN_MLFLOW = f"{MLFLOW}ajax-api/2.0/mlflow/users/current"
MLFLOW_CALL = f"{MLFLOW}api/2.0/mlflow/experiments/search?max_results=1"
USERS = {
    "researcher-1": {"name": "First <b>Researcher</b>", "email": "First@example.edu", "teams": ["vision"]},
    "second@example.edu": {"teams": ["language"]},
}
LOG_A_RUN = """
import mlflow

mlflow.set_experiment("after-login")
with mlflow.start_run() as run:
    mlflow.log_metric("loss", 0.5)
    mlflow.log_text("hello", "note.txt")
print(mlflow.get_run(run.info.run_id).data.metrics, mlflow.artifacts.load_text(run.info.artifact_uri + "/note.txt"))
"""
SUBMIT_A_FORM = """action => {
    const form = Object.assign(document.createElement("form"), {action, method: "post"});
    document.body.appendChild(form).submit();
}"""
FETCH = """async ([url, method]) => {
    const answer = await fetch(url, {method});
    return [answer.status, await answer.text()];
}"""
NAME_THE_USER = """
from clearml.backend_api import Session

print(Session.get_decoded_token(Session().token)["identity"]["user"])
"""


def stack_file(provider, certificate, users):
    sign_on = {"issuer": provider.issuer, "clientId": "lab", "caCertificate": certificate.read_text()}
    return {
        "config": {
            "aws:region": "us-west-2",
            "ml-platform:protectData": False,
            "ml-platform:backups": False,
            "ml-platform:cluster": {"version": "1.36"},
            "ml-platform:nodeGroups": {
                "core": {"instanceType": "m6i.2xlarge", "max": 2, "system": True},
                "cpu": {"instanceType": "m6i.2xlarge", "max": 2},
            },
            "ml-platform:teams": ["vision", "language"],
            "ml-platform:users": users,
            "ml-platform:queues": {},
            "ml-platform:ingress": {"domain": DOMAIN, "tlsSecretName": "lab-tls"},
            "ml-platform:signOn": sign_on,
            "ml-platform:secrets": {"sign-on": {"secure": "ciphertext"}},
        }
    }


@dataclass
class Lab:
    stack: Stack
    provider: IdentityProvider
    certificate: Path
    port: int
    """On this machine, the port that leads to Traefik's port 443."""

    def request(self, method, url, **options):
        parts = urlsplit(url)
        with requests.Session() as session:
            session.trust_env = False
            headers = {"Host": parts.netloc} | options.pop("headers", {})
            local = parts._replace(netloc=f"127.0.0.1:{self.port}").geturl()
            # Traefik chooses a certificate by the host's name, which a request to an IP address does not give.
            return session.request(method, local, headers=headers, verify=False, allow_redirects=False, **options)

    def status(self, url, **options):
        return self.request("GET", url, timeout=PATIENCE, **options).status_code

    def laptop_variables(self):
        hosts = " ".join(f"{urlsplit(url).hostname}:443={self.port}" for url in (HOME, APP, API, FILES))
        trust = dict.fromkeys(["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"], str(self.certificate))
        return host_aliases.LAPTOP_VARIABLES | trust | {"SANDBOX_HOSTS": hosts}

    def start_login(self, home, *arguments, **variables):
        sandbox = self.stack.sandbox
        env = sandbox.env() | self.laptop_variables() | {"HOME": str(home), "PYTHONUNBUFFERED": "1"} | variables
        command = [sandbox.bin / "ml-platform", "login", *arguments]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        # With no terminal of its own, the command reads a hidden answer from its input.
        return subprocess.Popen(command, env=env, cwd=home, text=True, start_new_session=True, **pipes)

    def token_key(self, site):
        secret = client.CoreV1Api(self.stack.sandbox.kubernetes()).read_namespaced_secret("sign-on", "ml-platform")
        return json.loads(jwt.utils.base64url_decode(secret.data["settings.json"]))["sites"][site]["key"]

    def wait_until_served(self):
        for url in (HOME, MLFLOW_CALL, f"{API}/queues.get_all", APP):
            wait_for(url, lambda url=url: self.status(url) == 401, PATIENCE)


pytestmark = pytest.mark.filterwarnings("ignore::urllib3.exceptions.InsecureRequestWarning")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    find_chromium()
    certificate, key = write_certificate(tmp_path_factory.mktemp("provider"), DOMAIN)
    folder = tmp_path_factory.mktemp("sign-on")
    with closing(IdentityProvider(certificate, key)) as provider, lifecycle.running(folder) as sandbox:
        stack = Stack(sandbox, stack_file(provider, certificate, USERS))
        stack.up("--skip-preview")
        create = [
            "create",
            "secret",
            "tls",
            "lab-tls",
            "--namespace=ml-platform",
            f"--cert={certificate}",
            f"--key={key}",
        ]
        subprocess.run(["kubectl", *create], env=sandbox.env(), check=True)
        lab = Lab(stack, provider, certificate, ports.free_port())
        forward = ["port-forward", "--namespace=traefik", "--address=127.0.0.1", "service/traefik", f"{lab.port}:443"]
        processes.spawn(sandbox, "https", [sandbox.bin / "kubectl", *forward])
        wait_for("the tunnel", lambda: lifecycle.listening(lab.port))
        lab.wait_until_served()
        yield lab


@pytest.fixture(scope="module")
def browser(lab):
    with chromium(lab.port) as started:
        yield started


@pytest.fixture
def page(browser):
    with closing(browser.new_context(ignore_https_errors=True)) as context:
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        yield context.new_page()


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    return tmp_path_factory.mktemp("laptop")


def sign_in(page, url, email):
    page.goto(url)
    assert urlsplit(page.url).hostname == "127.0.0.1"
    page.get_by_placeholder("sub").fill(email)
    with page.expect_navigation(url=re.compile(r"https://[a-z.]*localhost")):
        page.get_by_role("button", name="Authorize").click()


def fetch(page, url, method="GET"):
    """As the page's own script would. Returns the status and the text."""
    return page.evaluate(FETCH, [url, method])


def mlflow_token(laptop):
    credentials = configparser.ConfigParser()
    credentials.read(laptop / ".mlflow/credentials")
    return credentials["mlflow"]["mlflow_tracking_password"]


def clearml_key(laptop):
    key = json.loads((laptop / "clearml.conf").read_text())["api"]["credentials"]
    return key["access_key"], key["secret_key"]


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def test_nobody_is_given_a_password(lab):
    assert lab.stack.outputs()["users"] == {}


def test_one_login_opens_each_web_ui_as_that_person_and_signing_out_ends_it(lab, page):
    sign_in(page, f"{MLFLOW}?a=1&b=2", "FIRST@example.edu")
    assert (page.url.partition("#")[0], page.title()) == (f"{MLFLOW}?a=1&b=2", "MLflow")
    assert json.loads(fetch(page, WHO_IN_MLFLOW)[1])["user"]["username"] == "researcher-1"

    page.goto(APP)
    assert page.url.startswith(APP)
    assert fetch(page, "/api/queues.get_all", "POST")[0] == 200
    # Only the cookie that ClearML's API has just set opens the file server.
    assert page.goto(f"{FILES}/no-such-file").status == 404

    page.goto(HOME)
    assert page.get_by_role("heading").inner_text() == "Signed in as First <b>Researcher</b>"
    page.get_by_role("link", name="Sign out").click()
    page.get_by_role("heading", name="You are signed out").wait_for()
    assert [cookie["name"] for cookie in page.context.cookies([HOME, APP, FILES])] == []
    assert page.goto(f"{FILES}/no-such-file").status == 401
    page.goto(MLFLOW)
    assert urlsplit(page.url).hostname == "127.0.0.1"


def test_an_uploaded_page_cannot_act_as_the_person_who_opens_it(lab, page):
    operator = json.loads(lab.stack.outputs()["clearmlConf"])["api"]["credentials"]
    token = lab.request("POST", f"{API}/auth.login", auth=tuple(operator.values())).json()["data"]["token"]
    assert lab.request(
        "POST", FILES, headers=bearer(token), files={"page.html": b"<!doctype html><title>Hi</title>"}
    ).ok
    sign_in(page, APP, "first@example.edu")
    assert fetch(page, "/api/queues.get_all", "POST")[0] == 200

    page.goto(f"{FILES}/page.html")
    assert page.title() == "Hi"
    for target in (f"{APP}/api/queues.get_all", f"{API}/queues.get_all", f"{HOME}login?challenge=x"):
        page.goto(f"{FILES}/page.html")
        with page.expect_navigation(url=target) as answer:
            page.evaluate(SUBMIT_A_FORM, target)
        assert answer.value.status == 403, target

    page.goto(f"{APP}/files/page.html")
    assert (page.title(), page.evaluate("window.origin")) == ("Hi", "null")


def test_a_stranger_is_refused_everywhere(lab, page):
    sign_in(page, MLFLOW, "stranger@example.edu")
    for url in (MLFLOW, APP, HOME, f"{HOME}login?challenge=x"):
        assert page.goto(url).status == 403
        assert "You signed in as stranger@example.edu" in page.content()


def test_login_opens_the_browser_and_then_the_real_clients_work(lab, page, laptop):
    opener, opened = laptop / "browser", laptop / "opened"
    opener.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    opener.chmod(0o755)
    command = lab.start_login(laptop, DOMAIN, BROWSER=str(opener))
    sign_in(page, wait_for("the browser", lambda: opened.exists() and opened.read_text().strip()), "second@example.edu")
    page.get_by_role("button", name="Allow").click()
    printed = command.communicate(timeout=PATIENCE)[0]
    assert command.returncode == 0, printed
    assert "Signed in as second@example.edu." in printed
    assert mlflow_token(laptop) not in printed
    for file in ("clearml.conf", ".mlflow/credentials"):
        assert stat.S_IMODE((laptop / file).stat().st_mode) == 0o600

    uri = re.search(r"export MLFLOW_TRACKING_URI=(\S+)", printed)[1]
    variables, sandbox = lab.laptop_variables() | {"MLFLOW_TRACKING_URI": uri}, lab.stack.sandbox
    assert "{'loss': 0.5} hello" in run_python(
        sandbox, mlflow.install() / "python", ["-c", LOG_A_RUN], laptop, variables
    )
    # The ID that ClearML derives from the user name.
    user = run_python(sandbox, clearml.client_bin() / "python", ["-c", NAME_THE_USER], laptop, variables)
    assert user.split()[-1] == "7a7d4b8efbec1463a58be875d5e8bc68"


def test_login_without_a_browser_takes_a_pasted_code_and_asks_before_it_replaces_a_file(lab, page, tmp_path):
    (tmp_path / "clearml.conf").write_text("mine")
    command = lab.start_login(tmp_path, APP, "--no-browser")
    link = next(line.strip() for line in command.stdout if "https://" in line)
    sign_in(page, link, "first@example.edu")
    page.get_by_role("button", name="Allow").click()
    code = page.locator("pre").inner_text()
    # Someone who sees the code does not have the command's verifier.
    assert lab.request("POST", f"{HOME}tokens", data={"code": code, "verifier": "guess"}).status_code == 401

    printed = command.communicate(f"{code}\nn\n", timeout=PATIENCE)[0]
    assert command.returncode == 0, printed
    assert (tmp_path / "clearml.conf").read_text() == "mine"
    assert lab.status(MLFLOW_CALL, auth=("researcher-1", mlflow_token(tmp_path))) == 200


@pytest.mark.parametrize(("site", "url"), [("mlflow", MLFLOW_CALL), ("clearml-app", f"{APP}/api/queues.get_all")])
def test_no_expired_or_altered_token_and_no_identity_header_gets_anyone_in(lab, site, url):
    key, other_site = lab.token_key(site), "mlflow" if site == "clearml-app" else "clearml-app"
    claims = {"iss": "ml-platform", "aud": site, "sub": "researcher-1", "exp": time.time() + 600}
    good = jwt.encode(claims, key)
    assert lab.status(url, headers=bearer(good)) == 200

    header, _, signature = good.split(".")
    altered = jwt.encode(claims | {"sub": "second@example.edu"}, "another key" * 4).split(".")[1]
    for token in (
        jwt.encode(claims | {"exp": time.time() - 60}, key),
        f"{header}.{altered}.{signature}",
        jwt.encode(claims, None, "none"),
        jwt.encode(claims | {"aud": other_site}, lab.token_key(other_site)),
        jwt.encode(claims | {"sub": "admin"}, key),
    ):
        assert lab.status(url, headers=bearer(token)) == 401
    names = ("X-Auth-Request-Email", "X-Forwarded-Email", "X-Forwarded-User", "X-ClearML-Impersonate-As", "Remote-User")
    claimed = dict.fromkeys(names, "first@example.edu")
    assert lab.status(url, headers=claimed) == 401
    assert lab.status(url, headers=claimed | {"Cookie": "ml_platform_password_login=1; _oauth2_proxy=x"}) == 401


@pytest.mark.skipif(not os.environ.get(clearml.SOURCE_VARIABLE), reason="The sandbox has no copy of ClearML's web UI.")
def test_clearmls_real_web_ui_knows_the_person_and_signs_them_out(lab, page):
    if not (clearml.real_server(lab.stack.sandbox) / "web").is_dir():
        pytest.skip("The copy of ClearML's server has no web UI.")
    with page.expect_response(f"{APP}/api/**/users.get_current_user") as current:
        sign_in(page, f"{APP}/settings/profile", "first@example.edu")
    assert current.value.json()["data"]["user"]["name"] == "First <b>Researcher</b>"
    page.keyboard.press("Escape")
    page.locator('[data-id="Avatar"]').click()
    page.get_by_role("menuitem", name="Logout").click()
    page.get_by_role("heading", name="You are signed out").wait_for()


def test_a_removed_person_loses_the_browsers_login_the_key_and_every_token(lab, page, laptop):
    sign_in(page, HOME, "second@example.edu")
    token = lab.request("POST", f"{API}/auth.login", auth=clearml_key(laptop)).json()["data"]["token"]

    def statuses():
        return {
            "ClearML's key": lab.status(f"{API}/auth.login", auth=clearml_key(laptop)),
            "ClearML's token": lab.status(f"{API}/queues.get_all", headers=bearer(token)),
            "ClearML's files": lab.status(f"{FILES}/page.html", headers=bearer(token)),
            "MLflow's token": lab.status(MLFLOW_CALL, auth=("second@example.edu", mlflow_token(laptop))),
        }

    assert set(statuses().values()) == {200}
    lab.stack.configure(stack_file(lab.provider, lab.certificate, {"researcher-1": USERS["researcher-1"]}))
    lab.stack.up("--skip-preview")
    deployed_at = time.monotonic()
    wait_for("every login to end", lambda: set(statuses().values()) == {401}, 300)
    wait_for("the browser to be refused", lambda: page.goto(MLFLOW).status == 403, 300)
    print(f"The last login ended {time.monotonic() - deployed_at:.0f} s after the deploy.")


def test_while_the_provider_is_down_a_page_says_so_and_admin_gets_in(lab, page, browser):
    lab.provider.close()
    assert page.goto(APP).status == 503
    assert page.get_by_role("heading").inner_text() == "The identity provider is down"

    # oauth2-proxy cannot start without the provider.
    core = client.CoreV1Api(lab.stack.sandbox.kubernetes())
    core.delete_collection_namespaced_pod("ml-platform", label_selector="app.kubernetes.io/name=oauth2-proxy")
    wait_for("oauth2-proxy to stop", lambda: lab.status(f"https://{DOMAIN}/oauth2/auth") != 401)
    assert page.goto(MLFLOW).status == 503
    page.get_by_role("link", name="log in as admin").click()
    page.get_by_role("heading", name="Log in with a password").wait_for()
    assert page.goto(APP).status == 200
    assert fetch(page, "/api/queues.get_all", "POST")[0] == 401

    logins = lab.stack.outputs()["logins"]
    state = page.context.storage_state()
    with closing(
        browser.new_context(ignore_https_errors=True, storage_state=state, http_credentials=logins["mlflow"])
    ) as admin:
        admins_page = admin.new_page()
        admins_page.goto(MLFLOW)
        assert json.loads(fetch(admins_page, WHO_IN_MLFLOW)[1])["user"]["username"] == "admin"
    clearml_admin = (logins["clearml"]["username"], logins["clearml"]["password"])
    assert lab.status(f"{APP}/api/auth.login", auth=clearml_admin) == 200
