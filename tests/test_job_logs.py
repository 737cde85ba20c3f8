"""The log keeper: which logs it copies, how it talks to Kubernetes and AWS, and who can read the copies."""

import ast
import json
import ssl
import sys
import threading
from datetime import UTC, datetime
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest
from botocore.auth import SigV4Auth
from botocore.awsrequest import AWSRequest
from botocore.credentials import Credentials as BotoCredentials

from ml_platform.plan.job_logs import list_modules
from ml_platform.pods.capacity import api
from ml_platform.pods.job_logs import keeper, s3
from ml_platform.pods.job_logs.credentials import Credentials
from ml_platform.pods.job_logs.logs import list_due_logs
from sandbox.waiting import wait_for
from tests.servers import serving
from tests.stacks import NO_SERVICES, ROOT, Graph, settings, shipped

RUNNING, EXITED, WAITING = ({"state": {state: {}}} for state in ("running", "terminated", "waiting"))
KEY = "/bucket-a/job-logs/train/2026-03-01T120000Z_train-x_main"
SESSION = {"AccessKeyId": "ASIAKEY", "SecretAccessKey": "secret", "Expiration": "2999-01-01T00:00:00Z"}


def pod(phase="Succeeded", containers=None, **metadata):
    own = {"name": "train-x", "namespace": "team-a", "creationTimestamp": "2026-03-01T12:00:00Z"}
    own |= {"resourceVersion": "1", "ownerReferences": [{"kind": "Job", "name": "train"}]}
    statuses = [{"name": name} | status for name, status in (containers or {"main": EXITED}).items()]
    return {"metadata": own | metadata, "status": {"phase": phase, "containerStatuses": statuses}}


@pytest.mark.parametrize(
    ("manifest", "containers"),
    [
        (pod(), ["main"]),
        (pod("Failed", {"main": EXITED, "never-started": WAITING}), ["main"]),
        (pod("Running", {"main": RUNNING}), []),
        (pod("Running", {"main": RUNNING, "second": RUNNING}, deletionTimestamp="now"), ["main", "second"]),
        (pod("Running", {"main": WAITING | {"lastState": EXITED["state"]}}, deletionTimestamp="now"), ["main"]),
        (pod(ownerReferences=[]), []),
        (pod(annotations={"ml-platform.io/keep-logs": "false"}), []),
    ],
)
def test_a_log_is_due_when_a_jobs_pod_ends(manifest, containers):
    assert [log.container for log in list_due_logs(manifest) or []] == containers


def test_a_ray_jobs_log_is_due_when_the_container_that_follows_the_job_ends():
    def list_keys(submitter):
        owners = [{"kind": "RayCluster", "name": "my-tune-x7k2p"}]
        containers = {"ray": RUNNING, "ray-job-submitter": submitter}
        return [log.key for log in list_due_logs(pod("Running", containers, ownerReferences=owners)) or []]

    assert list_keys(RUNNING) == []
    assert "job-logs/my-tune/2026-03-01T120000Z_train-x_ray-job-submitter" in list_keys(EXITED)


def test_the_keeper_imports_only_the_standard_library_and_the_modules_that_its_pod_has():
    mounted = set(list_modules().values())
    for path in mounted:
        for statement in ast.walk(ast.parse((ROOT / "components" / "pods" / path).read_text())):
            if isinstance(statement, ast.Import):
                assert {alias.name.partition(".")[0] for alias in statement.names} <= sys.stdlib_module_names, path
            elif isinstance(statement, ast.ImportFrom) and statement.level:
                folder = f"{path.partition('/')[0]}/" if statement.level == 1 else ""
                assert f"{folder}{statement.module.replace('.', '/')}.py" in mounted, path
            elif isinstance(statement, ast.ImportFrom):
                assert statement.module.partition(".")[0] in sys.stdlib_module_names, path


def test_the_signature_is_the_one_that_awss_own_sdk_makes():
    """The sandbox's S3 checks no signature."""
    url, now = f"https://s3.us-west-2.amazonaws.com{KEY}.log", datetime(2026, 3, 1, 12, tzinfo=UTC)
    headers = {"content-type": "text/plain; charset=utf-8", "if-none-match": "*", "x-amz-content-sha256": "ab" * 32}
    credentials = Credentials(key_id="ASIAKEY", secret="se/cr+et", token="to/ken=", expires_at=now)
    signed = s3.sign(url, headers, credentials, region="us-west-2", now=now)

    request = AWSRequest("PUT", url, {name: value for name, value in signed.items() if name != "authorization"})
    request.context["timestamp"] = "20260301T120000Z"
    signer = SigV4Auth(BotoCredentials("ASIAKEY", "se/cr+et", "to/ken="), "s3", "us-west-2")
    signature = signer.signature(signer.string_to_sign(request, signer.canonical_request(request)), request)
    signer._inject_signature_to_request(request, signature)
    assert signed["authorization"] == request.headers["Authorization"]


@pytest.fixture
def world(tmp_path, monkeypatch):
    """One server that answers as Kubernetes, the Pod Identity agent, STS and S3, and a keeper that calls it."""
    world = SimpleNamespace(objects={}, log=b"step 1\n", log_status=200, breaks_off=False, refusals=0, queries=[])

    class Handler(BaseHTTPRequestHandler):
        def answer(self, status, body=b"", **headers):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            self.wfile.write(body)

        def do_GET(self):
            path, query = urlsplit(self.path).path, parse_qs(urlsplit(self.path).query)
            if path == "/credentials":
                assert self.headers["Authorization"] == "pods-token"
                self.answer(200, json.dumps(SESSION | {"Token": "from-agent"}).encode())
            elif path.endswith("/log"):
                world.queries.append(query)
                chunks = b"%x\r\n%s\r\n" % (len(world.log), world.log) + (b"" if world.breaks_off else b"0\r\n\r\n")
                self.answer(world.log_status, chunks, Transfer_Encoding="chunked")
            else:
                self.answer(200, json.dumps({"items": [pod()], "metadata": {"resourceVersion": "1"}}).encode())

        def do_POST(self):
            form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
            assert (form["RoleArn"], form["WebIdentityToken"]) == (["role"], ["pods-token"])
            fields = "".join(f"<{k}>{v}</{k}>" for k, v in (SESSION | {"SessionToken": "from-sts"}).items())
            result = f"<Result><Credentials>{fields}</Credentials></Result>"
            self.answer(
                200, f'<Response xmlns="https://sts.amazonaws.com/doc/2011-06-15/">{result}</Response>'.encode()
            )

        def do_PUT(self):
            body, world.token = (
                self.rfile.read(int(self.headers["Content-Length"])),
                self.headers["x-amz-security-token"],
            )
            if world.refusals:
                world.refusals -= 1
                self.answer(403, world.token.encode())
            elif self.path in world.objects and self.headers["If-None-Match"] == "*":
                self.answer(412)
            else:
                world.objects[self.path] = body
                self.answer(200)

    (token := tmp_path / "token").write_text("pods-token\n")
    monkeypatch.setattr(ssl, "create_default_context", lambda cafile: ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
    monkeypatch.setattr(api, "HTTPSConnection", lambda host, port, **_: HTTPConnection(host, port))
    monkeypatch.setattr(s3, "_PAUSES_SECONDS", (0, 0))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serving(Handler) as port:
        url = f"http://127.0.0.1:{port}"
        world.environment = {
            "AWS_ENDPOINT_URL": url,
            "AWS_CONTAINER_CREDENTIALS_FULL_URI": f"{url}/credentials",
            "AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE": str(token),
            "AWS_ROLE_ARN": "role",
            "AWS_WEB_IDENTITY_TOKEN_FILE": str(token),
        }
        client = s3.S3(region="us-west-2", dns_suffix="invalid", environment=world.environment)
        world.keeper = keeper.Keeper(api.Address("127.0.0.1", port, tmp_path), client, {"team-a": "bucket-a"})
        world.copy = lambda: world.keeper.copy(*list_due_logs(pod()))
        yield world


def test_a_log_is_followed_to_its_end_and_the_first_copy_is_never_replaced(world):
    assert world.copy()
    world.log = b"unable to retrieve container logs"
    assert world.copy()
    assert (world.objects, world.token) == ({f"{KEY}.log": b"step 1\n"}, "from-agent")
    assert world.queries[0]["follow"] == ["true"]


def test_a_cluster_without_pod_identity_gets_the_role_from_sts(world):
    del world.environment["AWS_CONTAINER_CREDENTIALS_FULL_URI"]
    assert world.copy() and world.token == "from-sts"


def test_a_log_that_breaks_off_is_kept_under_another_name_and_tried_again(world):
    world.breaks_off = True
    assert not world.copy()
    assert world.objects == {f"{KEY}.partial.log": b"step 1\n"}


@pytest.mark.parametrize(("status", "is_settled"), [(404, True), (400, True), (503, False)])
def test_an_error_from_kubernetes_is_not_kept_as_a_log(world, status, is_settled):
    world.log_status = status
    assert (world.copy(), world.objects) == (is_settled, {})


def test_the_keeper_is_not_ready_while_s3_refuses_and_catches_up_afterwards(world, monkeypatch, caplog):
    def list_once(client, source, changes):
        (page,) = client.list_pages(source.path, source.query)
        changes.put(keeper.Change(source, "listed", {("team-a", "train-x"): source.reduce(page["items"][0])}))
        stop.wait()
        changes.put(InterruptedError())

    def run():
        with pytest.raises(InterruptedError):
            world.keeper.run()

    stop, world.refusals = threading.Event(), 10**6
    monkeypatch.setattr(keeper, "follow", list_once)
    monkeypatch.setattr(keeper, "_RETRY_SECONDS", 0.05)
    threading.Thread(target=run, daemon=True).start()
    wait_for("a second attempt", lambda: caplog.text.count("answered 403") > 1)
    assert not world.keeper.is_ready and "from-agent" not in caplog.text
    world.refusals = 0
    wait_for("the keeper to be ready", lambda: world.keeper.is_ready)
    stop.set()
    assert world.objects == {f"{KEY}.log": b"step 1\n"}


def test_only_a_teams_own_members_may_read_its_logs_and_the_keeper_may_only_add_logs():
    members = {name: f"arn:aws:iam::111122223333:role/{name}" for name in ("a", "b")}
    teams = {name: {"members": [arn]} for name, arn in members.items()} | {"empty": {}}
    graph = Graph(settings(**NO_SERVICES, teams=teams))
    for name in teams:
        _, writing, *reading = json.loads(graph.one("BucketPolicy", f"team-{name}")["inputs"]["policy"])["Statement"]
        assert writing["Action"] == ["s3:PutObject"] and writing["Resource"][0].endswith("/job-logs/*")
        assert "log-keeper" in writing["Principal"]["AWS"]
        assert [each["Principal"]["AWS"] for each in reading] == ([[members[name]]] if name in members else [])
        assert all(each["Resource"][1:] == writing["Resource"] for each in reading)
    bound = {(kind, namespace) for kind, namespace, name in graph.objects if name == "ml-platform-log-keeper"}
    assert bound == {("ClusterRole", None), *(("RoleBinding", f"team-{name}") for name in teams)}


def test_a_cluster_whose_teams_have_no_buckets_has_no_keeper():
    assert not any(name == "log-keeper" for _, _, name in shipped("existing-cluster-no-aws").objects)
