"""`ml-platform usage` where it needs no Prometheus: periods, bad options, and servers that do not answer."""

import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml_platform.usage.lines import COLUMNS_BY, add_up, build_lines
from ml_platform.usage.period import choose_period
from ml_platform.usage.reading import Account, Amounts, Kind, Usage
from sandbox.ports import free_port
from tests.stacks import NO_TRACKERS, plan
from tests.test_commands import install_script, run

NOW = datetime(2026, 3, 10, 12, 0, 30, tzinfo=UTC)


def period(month=None, since=None, until=None):
    return choose_period(month=month, since=since, until=until, now=NOW)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "2026-03-01 00:00 to 2026-03-10 12:00 UTC"),
        ({"month": "2024-02"}, "2024-02-01 to 2024-02-29 UTC"),
        ({"month": "2025-12"}, "2025-12-01 to 2025-12-31 UTC"),
        ({"month": "2026-03"}, "2026-03-01 00:00 to 2026-03-10 12:00 UTC"),
        ({"since": "2026-02-03", "until": "2026-02-03"}, "2026-02-03 UTC"),
        ({"since": "2026-02-03T09:00-08:00", "until": "2026-02-03T18:30"}, "2026-02-03 17:00 to 18:30 UTC"),
    ],
)
def test_the_options_name_a_period(options, expected):
    assert str(period(**options)) == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--month", "2026-13"], "--month '2026-13' is not a month"),
        (["--month", "9999-12"], "is not a month"),
        (["--month", "2026-01", "--from", "2026-01-01"], "either --month"),
        (["--from", "yesterday"], "--from 'yesterday' is not a date"),
        (["--from", "2026-01-01", "--to", "9999-12-31"], "is not a date"),
        (["--from", "2026-02-02", "--to", "2026-02-01"], "is not after --from"),
        (["--to", "2026-02-01"], "--to needs --from"),
        (["--from", "2999-01-01"], "has not begun"),
        (["--from", "0001-01-01"], "at most 5 years"),
        (["--prometheus", "localhost:9090"], "like http://localhost:9090"),
        (["--prometheus", "http://127.0.0.1:port"], "like http://localhost:9090"),
        (["--prometheus", "http://me:hunter2@127.0.0.1:1"], "with no login"),
    ],
)
def test_a_bad_option_is_refused(options, message):
    done = run("usage", *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "hunter2" not in done.stderr


def test_a_prometheus_that_cannot_be_reached_gives_no_report_and_keeps_the_last_one(tmp_path):
    report = tmp_path / "report.html"
    report.write_text("last month")
    done = run("usage", "--prometheus", f"http://127.0.0.1:{free_port()}", "--output", report)
    assert (done.returncode, done.stdout, report.read_text()) == (1, "", "last month")
    assert "cannot be reached" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("status", "body", "message"),
    [
        (200, "<html>Sign in</html>", "did not answer as Prometheus does (HTTP 200)"),
        (503, "Service Unavailable", "(HTTP 503)"),
        (200, "[]", "did not answer as Prometheus does"),
        (422, '{"status": "error", "error": "too many samples"}', "could not answer in full: too many samples"),
        (200, '{"data": {"result": []}, "warnings": ["a store is down"]}', "a store is down"),
    ],
)
def test_an_answer_that_is_not_whole_gives_no_report(status, body, message):
    class Answer(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Answer) as server:
        threading.Thread(target=server.serve_forever).start()
        done = run("usage", "--prometheus", f"http://127.0.0.1:{server.server_port}")
        server.shutdown()
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr


def test_a_cluster_without_monitoring_is_named_as_the_cause(tmp_path):
    done = run("usage", env=install_script(tmp_path, "kubectl", "true"))
    assert (done.returncode, done.stdout) == (1, "")
    assert "monitoring switched off" in done.stderr


def test_a_stack_with_no_place_for_backups_is_warned_of_its_usage_records_and_not_refused():
    groups = {name: {"nodeLabel": {"pool": name}} for name in ("core", "gpu")}
    lab = plan(**NO_TRACKERS, monitoring=None, cluster=None, existingCluster={"context": "lab"}, nodeGroups=groups)
    assert lab.backups is None
    assert any("The store `usage` is not backed up" in str(warning) for warning in lab.problems)


NAMES = st.sampled_from("abc")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.dictionaries(st.builds(Account, st.sampled_from(Kind), NAMES, NAMES, NAMES, NAMES), st.floats(0, 1000)))
def test_rounded_lines_add_up_to_one_total_however_they_are_grouped(usd_by_account):
    accounts = {account: Amounts(usd=usd) for account, usd in usd_by_account.items()}
    usage = Usage(period(), accounts=accounts, team_names={name: name for name in "abc"})
    reports = [build_lines(usage, by) for by in COLUMNS_BY]
    (total,) = {add_up(lines).cents for lines in reports}
    assert total == pytest.approx(100 * sum(usd_by_account.values()), abs=len(Kind) / 2)
    assert all(abs(line.cents - 100 * line.amounts.usd) <= 1 for lines in reports for line in lines)
