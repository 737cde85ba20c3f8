"""The controller that ends bookings: when it decides to, and how it keeps up with an API server."""

import json
import ssl
import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import SimpleQueue
from urllib.parse import parse_qs, urlsplit

import pytest

from ml_platform.pods import release_bookings
from ml_platform.pods.release_bookings import CONSUMES, PODS, REQUESTS, STATUS, Api, Change, Ledger
from tests.servers import Authority, serving


def request(pods=1, uid="r", **conditions):
    conditions = [{"type": kind, "status": str(true)} for kind, true in ({"Provisioned": True} | conditions).items()]
    return {
        "metadata": {"namespace": "team", "name": "train", "uid": uid, "resourceVersion": "7"},
        "spec": {"podSets": [{"count": pods}]},
        "status": {"conditions": conditions},
    }


def pod(uid, **metadata):
    return {"metadata": {"namespace": "team", "uid": uid, "annotations": {CONSUMES: "train"}} | metadata}


def ledger_of(requests, pods=()):
    ledger = Ledger()
    ledger.record(Change(REQUESTS, "LISTED", requests), now=0)
    ledger.record(Change(PODS, "LISTED", list(pods)), now=0)
    return ledger


def autoscaler_says(ledger, scale_up, now):
    text = f"autoscalerStatus: Running\nnodeGroups:\n- scaleUp:\n    status: {scale_up}\n"
    ledger.record(Change(STATUS, "MODIFIED", [{"data": {"status": text}}]), now)


def reasons(ledger):
    return [reason for _, reason in ledger.due()]


def test_a_gang_keeps_its_booking_until_its_last_pod_is_bound():
    ledger = ledger_of([request(pods=2)], [pod("a")])
    ledger.record(Change(PODS, "MODIFIED", [pod("a")]), now=1)
    assert reasons(ledger) == []
    ledger.record(Change(PODS, "ADDED", [pod("b")]), now=2)
    assert reasons(ledger) == ["PodsBound"]


@pytest.mark.parametrize("other", [{"namespace": "other"}, {"deletionTimestamp": "now"}, {"annotations": {}}])
def test_other_pods_and_departing_ones_do_not_count(other):
    assert reasons(ledger_of([request()], [pod("a", **other)])) == []


@pytest.mark.parametrize("gone", [Change(PODS, "DELETED", [pod("a")]), Change(PODS, "LISTED", [])])
def test_a_pod_that_went_does_not_count_for_a_new_request_of_the_same_name(gone):
    ledger = ledger_of([], [pod("a")])
    ledger.record(gone, now=1)
    ledger.record(Change(REQUESTS, "ADDED", [request()]), now=2)
    assert reasons(ledger) == []


@pytest.mark.parametrize("conditions", [{"Provisioned": False}, {"BookingExpired": True}, {"Failed": True}])
def test_a_request_without_a_booking_is_left_alone(conditions):
    assert reasons(ledger_of([request(**conditions)], [pod("a")])) == []


def test_an_unused_booking_ends_only_after_the_autoscaler_has_long_been_idle():
    ledger = ledger_of([request()])
    autoscaler_says(ledger, "InProgress", now=400)
    autoscaler_says(ledger, "Backoff", now=440)
    assert reasons(ledger) == []
    autoscaler_says(ledger, "Backoff", now=450)
    assert reasons(ledger) == ["NoNodesComing"]


def test_a_new_booking_gets_its_full_time_in_a_quiet_cluster():
    ledger = ledger_of([])
    autoscaler_says(ledger, "NoActivity", now=999)
    ledger.record(Change(REQUESTS, "ADDED", [request()]), now=1000)
    autoscaler_says(ledger, "NoActivity", now=1040)
    assert reasons(ledger) == []


@pytest.fixture
def server(tmp_path, monkeypatch):
    """An API server that gives its `replies` in turn, each a status and lines of JSON, and notes the `calls`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            httpd.calls.append((parse_qs(urlsplit(self.path).query), self.headers["Authorization"], body))
            status, *lines = httpd.replies.pop(0)
            self.send_response(status)
            self.end_headers()
            self.wfile.write("".join(json.dumps(line) + "\n" for line in lines).encode())

        do_PATCH = do_GET

    httpd = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    httpd.calls, httpd.replies, httpd.api = [], [], Api("127.0.0.1", httpd.server_port, tmp_path)
    (tmp_path / "token").write_text("first\n")
    monkeypatch.setattr(ssl, "create_default_context", lambda cafile: ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
    monkeypatch.setattr(release_bookings, "HTTPSConnection", lambda host, port, **_: HTTPConnection(host, port))
    monkeypatch.setattr(release_bookings.time, "sleep", lambda seconds: None)
    threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
    yield httpd
    httpd.shutdown()
    httpd.server_close()


def listing(*items):
    return 200, {"items": items, "metadata": {"resourceVersion": "10"}}


def test_a_watch_resumes_where_it_ended_with_the_current_token(server):
    server.replies = [
        listing(),
        (200, {"type": "BOOKMARK", "object": {"metadata": {"resourceVersion": "12"}}}),
        (200, {"type": "ADDED", "object": pod("a", resourceVersion="13")}),
    ]
    changes = server.api.changes(PODS)
    assert next(changes).type == "LISTED"
    (server.api.credentials / "token").write_text("second")
    assert next(changes).type == "ADDED"
    assert [(query.get("resourceVersion"), token) for query, token, _ in server.calls] == [
        (None, "Bearer first"),
        (["10"], "Bearer second"),
        (["12"], "Bearer second"),
    ]


def test_an_expired_watch_or_an_outage_leads_to_a_new_list_and_a_bug_ends_the_controller(server):
    expired, nonsense = (200, {"type": "ERROR", "object": {"code": 410}}), (200, {})
    server.replies = [listing(), expired, (503,), listing(pod("a")), nonsense]
    changes = SimpleQueue()
    release_bookings.follow(server.api, PODS, changes)
    assert [changes.get().objects for _ in range(2)] == [[], [pod("a")]]
    assert isinstance(changes.get(), KeyError)


@pytest.mark.parametrize(("status", "calls"), [(200, 1), (404, 1), (409, 1), (500, 2)])
def test_a_release_keeps_other_conditions_and_is_repeated_only_after_a_failure(server, status, calls):
    server.replies = [(status,), (200,)]
    ledger = ledger_of([request()], [pod("a")])
    for _ in range(3):
        release_bookings.release_due(server.api, ledger)
    assert len(server.calls) == calls
    patch = json.loads(server.calls[0][2])
    assert patch["metadata"] == {"resourceVersion": "7"}
    assert [(each["type"], each["status"]) for each in patch["status"]["conditions"]] == [
        ("Provisioned", "True"),
        ("BookingExpired", "True"),
    ]


class EmptyList(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(listing()[1]).encode())


@pytest.fixture
def strict_tls(monkeypatch):
    """The defaults of Python 3.13, which the controller's image has, whichever Python runs the test."""
    create = ssl.create_default_context

    def create_strict(**options):
        context = create(**options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", create_strict)


def list_pods(credentials, server_tls):
    (credentials / "token").write_text("token")
    with serving(EmptyList, server_tls) as port:
        return next(Api("127.0.0.1", port, credentials).changes(PODS))


def test_the_certificate_of_a_very_old_cluster_is_accepted(strict_tls, tmp_path):
    authority = Authority(tmp_path, key_identifiers=False)
    assert list_pods(tmp_path, authority.server_tls()).type == "LISTED"


def test_a_certificate_from_another_authority_or_for_another_host_is_refused(strict_tls, tmp_path):
    for tls in (Authority(tmp_path / "other").server_tls(), Authority(tmp_path).server_tls("127.0.0.2")):
        with pytest.raises(ssl.SSLCertVerificationError):
            list_pods(tmp_path, tls)
