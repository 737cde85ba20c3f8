"""What monitoring adds to a stack, and what it leaves as it was. tests/e2e runs its programs and its rules."""

import base64
import json
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import jwt
import pytest
import yaml

from ml_platform.cli.main import main
from ml_platform.config.cron import longest_gap_hours
from ml_platform.config.parse import deep_merge
from ml_platform.config.problems import InvalidStackError
from ml_platform.config.quantity import MI
from ml_platform.config.reader import SEALED
from ml_platform.plan.costs import costs, total
from ml_platform.services.monitoring import files
from ml_platform.services.monitoring.grafana import format_key_set
from ml_platform.services.monitoring.rules import format_rules
from ml_platform.stack import plan_stack, read_settings
from sandbox.waiting import wait_for
from tests import manual
from tests.stacks import NO_TRACKERS, SHIPPED, Graph, errors, plan, settings, shipped

OFF = {"monitoring": {"enabled": False}}
CERTIFICATE = {"certificateArn": "arn:aws:acm:us-west-2:111122223333:certificate/1"}
NAMED_HOSTS = {"clearml": {"ingress": {name: {"host": f"{name}.example.com"} for name in ("app", "api", "files")}}}
NO_AWS = read_settings(SHIPPED["existing-cluster-no-aws"])


@pytest.mark.parametrize("name", SHIPPED)
def test_monitoring_changes_no_node_and_no_task(name):
    on, off = (plan_stack(read_settings(SHIPPED[name]) | changes, name) for changes in ({}, OFF))
    assert [queue.requests for queue in on.queues] == [queue.requests for queue in off.queues]
    for with_it, without in zip(on.eks_groups, off.eks_groups, strict=True):
        assert with_it.launch_template == without.launch_template
        assert [(pool.node_group, pool.asg_tags) for pool in with_it.pools] == [
            (pool.node_group, pool.asg_tags) for pool in without.pools
        ]


@pytest.mark.parametrize("name", ["dev", "prod"])
def test_monitoring_adds_only_its_two_volumes_to_the_idle_bill(name):
    on, off = (plan_stack(read_settings(SHIPPED[name]) | changes, name) for changes in ({}, OFF))
    assert total(costs(on)).idle - total(costs(off)).idle == pytest.approx(1.60)


def test_the_gpu_exporter_takes_room_that_the_default_reserve_does_not_cover():
    def taken(**changes):
        with_it, without = (plan(**deep_merge(changes, more)).groups["gpu"].available for more in ({}, OFF))
        return {name: without[name] - with_it[name] for name in without if without[name] != with_it[name]}

    assert taken() == {"pods": 1}
    assert taken(cluster={"daemonSetReserve": {"memory": "256Mi"}}) == {"pods": 1, "memory": 128 * MI}
    larger = {"containers": [{"resources": {"requests": {"memory": "1Gi"}}}]}
    assert taken(monitoring={"gpuExporter": {"podSpec": larger}}) == {"pods": 1, "memory": 768 * MI}


def test_an_error_that_monitoring_causes_says_how_to_turn_it_off():
    tight = {"nodeGroups": {"core": {"instanceType": "t3.medium", "max": 1}}} | NO_TRACKERS
    plan(**tight, **OFF)
    found = errors(**tight, images={"nonsense": "a:1"})
    assert "`monitoring.enabled: false`" in found["nodeGroups.core.max"]
    assert "`monitoring.enabled: false`" not in found["images.nonsense"]


@pytest.mark.parametrize(
    ("changes", "address"),
    [
        ({}, "http://localhost:8080/grafana/"),
        ({"ingress": {"domain": "ml.example.com", **CERTIFICATE}}, "https://ml.example.com/grafana/"),
        (
            {"ingress": {"domain": "ml.example.com", **CERTIFICATE}, "mlflow": {"enabled": False}},
            "https://app.ml.example.com/grafana/",
        ),
        (
            NAMED_HOSTS | {"ingress": CERTIFICATE, "mlflow": {"ingress": {"host": "runs.example.com"}}},
            "https://runs.example.com/grafana/",
        ),
        (NO_TRACKERS, None),
    ],
)
def test_grafana_needs_no_new_host_certificate_or_load_balancer(changes, address):
    on, off = plan(**changes), plan(**changes, **OFF)
    assert (on.ingress.addresses["grafana"] if on.ingress else None) == address
    assert list(on.problems) == list(off.problems)
    if address and "localhost" not in address:
        assert {site.host for site in on.ingress.sites} == {site.host for site in off.ingress.sites}


def test_grafana_shares_the_certificate_of_the_host_that_it_shares():
    own = {"host": "runs.example.com", "tlsSecretName": "runs"}
    planned = plan(clearml={"enabled": False}, mlflow={"ingress": own})
    assert [(site.name, site.tls_secret) for site in planned.ingress.sites] == [("mlflow", "runs"), ("grafana", "runs")]


def test_behind_an_existing_controller_with_named_hosts_grafana_waits_for_a_host():
    named = {key: value for key, value in NO_AWS.items() if key != "ingress"} | NAMED_HOSTS | {"mlflow": False}
    planned = plan_stack(named, "test")
    assert "grafana" not in planned.ingress.addresses
    assert ("monitoring", "grafana", "ingress", "host") in [problem.path for problem in planned.problems]
    with_host = plan_stack(named | {"monitoring": {"grafana": {"ingress": {"host": "g.example.com"}}}}, "test")
    assert with_host.ingress.addresses["grafana"] == "https://g.example.com/"


@pytest.mark.parametrize(
    ("alerts", "warning"),
    [
        ({}, "nowhere to go"),
        ({"heartbeatSecret": "url"}, "nowhere to go"),
        ({"slackSecret": "url"}, "monitoring itself stops"),
        ({"slackSecret": "url", "heartbeatSecret": "url"}, None),
        ({"email": "operator@example.com"}, None),
    ],
)
def test_check_warns_until_both_alerts_and_silence_reach_someone(alerts, warning):
    problems = plan_stack(settings(secrets={"url": SEALED}) | {"monitoring": {"alerts": alerts}}, "test").problems
    assert [warning in problem.message for problem in problems] == ([True] if warning else [])


def test_bad_receivers_are_refused_and_a_pasted_webhook_is_not_shown():
    assert "not an e-mail address" in str(errors(monitoring={"alerts": {"email": "operator"}}))
    assert (
        "no secret of that name" in errors(monitoring={"alerts": {"slackSecret": "x"}})["monitoring.alerts.slackSecret"]
    )
    pasted = errors(monitoring={"alerts": {"slackSecret": "https://hooks.example.com/services/T0/B0/abcdef"}})
    assert "pulumi config set --secret" in pasted["monitoring.alerts.slackSecret"]
    assert "abcdef" not in str(pasted)
    with pytest.raises(InvalidStackError, match="use slackSecret instead"):
        plan_stack(NO_AWS | {"monitoring": {"alerts": {"email": "operator@example.com"}}}, "test")


@pytest.mark.parametrize(
    ("schedule", "hours"),
    [
        ("0 3 * * *", 24),
        ("0 3,9 * * *", 18),
        ("*/10 * * * *", 1),
        ("0 22 * * mon-fri", 72),
        ("@monthly", 31 * 24),
        ("0 0 1 * sun", 7 * 24),
        ("0 0 29 2 *", 1461 * 24),
    ],
)
def test_the_longest_gap_of_a_schedule(schedule, hours):
    assert longest_gap_hours(schedule) == hours


def test_each_alert_links_to_its_own_section_of_the_manual():
    planned = plan(monitoring={"alerts": {"manualUrl": "https://example.com/m.md"}})
    groups = yaml.safe_load(format_rules(planned.stack.monitoring, planned))["groups"]
    links = {rule["annotations"]["runbook_url"] for group in groups for rule in group["rules"] if "alert" in rule}
    section = manual.PAGES["docs/monitoring.md"].partition("## The alerts")[2].partition("\n## ")[0]
    assert links == {f"https://example.com/m.md#{name.lower()}" for name in re.findall("### (.*)", section)}


def test_a_lab_with_its_own_prometheus_gets_the_same_rules(tmp_path, capsys):
    file = tmp_path / "Pulumi.dev.yaml"
    file.write_text(SHIPPED["dev"].read_text() + "  ml-platform:monitoring: {enabled: false}\n")
    deployed = shipped("dev").objects["ConfigMap", "ml-platform", "prometheus"]["inputs"]["data"]
    assert main(["rules", str(file)]) == 0
    assert capsys.readouterr().out == deployed["rules.yaml"]
    assert main(["rules", str(file), "--scrape-configs"]) == 0
    jobs = yaml.safe_load(capsys.readouterr().out)["scrape_configs"]
    assert jobs == json.loads(deployed["prometheus.yaml"])["scrape_configs"][3:]


def test_the_servers_with_no_login_have_no_route_and_admit_only_monitoring():
    graph = shipped("prod")
    routes = json.dumps([route["inputs"]["spec"] for route in graph.all("Ingress", "IngressRoute")])
    for name in ("prometheus", "usage-history", "alertmanager", "kube-state-metrics"):
        assert name not in routes
        (rule,) = graph.objects["NetworkPolicy", "ml-platform", name]["inputs"]["spec"]["ingress"]
        assert set(rule["from"][0]["podSelector"]["matchExpressions"][0]["values"]) <= {"grafana", "prometheus"}


def grafana_of(graph):
    return graph.objects["Deployment", "ml-platform", "grafana"]["inputs"]["spec"]["template"]


def test_grafana_keeps_no_account_of_a_person_who_was_removed():
    before, after = (grafana_of(Graph(settings(users=names))) for names in (["stays", "leaves"], ["stays"]))
    assert before["metadata"]["annotations"] != after["metadata"]["annotations"]
    (mount,) = (
        each for each in after["spec"]["containers"][0]["volumeMounts"] if each["mountPath"] == "/var/lib/grafana"
    )
    assert {"name": mount["name"], "emptyDir": {}} in after["spec"]["volumes"]


def test_grafana_accepts_only_the_sign_on_servers_tokens_for_grafana():
    graph = shipped("prod")
    variables = {each["name"]: each.get("value") for each in grafana_of(graph)["spec"]["containers"][0]["env"]}
    assert json.loads(variables["GF_AUTH_JWT_EXPECT_CLAIMS"]) == {"iss": "ml-platform", "aud": "grafana"}
    assert variables["GF_AUTH_JWT_AUTO_SIGN_UP"] == "false"
    assert not [name for name in variables if "AUTH_PROXY" in name or "ANONYMOUS" in name]
    (route,) = graph.objects["IngressRoute", "ml-platform", "grafana"]["inputs"]["spec"]["routes"]
    assert {"name": "grafana-sign-on"} in route["middlewares"]

    key = "k" * 64
    (written,) = json.loads(format_key_set(key))["keys"]
    assert jwt.decode(jwt.encode({"sub": "a"}, key, "HS256"), jwt.PyJWK(written)) == {"sub": "a"}


def test_a_user_whose_name_grafana_would_confuse_with_another_is_reported():
    warnings = plan(users={"Admin": {}, "Lee": {}, "lee": {}}).problems
    assert [warning.path[1] for warning in warnings if "capital letters" in warning.message] == ["Admin", "lee"]
    # With single sign-on, this user's token would open the admin's account.
    with_admin = deep_merge(
        read_settings(SHIPPED["prod"]), {"users": {"Admin": {"email": "a@example.com", "teams": []}}}
    )
    with pytest.raises(InvalidStackError, match="takes this user for `admin`"):
        plan_stack(with_admin, "prod")


class FakeGrafana(BaseHTTPRequestHandler):
    """The answers of `AdminCreateUser` in Grafana's pkg/api/admin_users.go. It starts slowly."""

    def do_GET(self):
        self.server.health_checks += 1
        self.answer(200 if self.server.health_checks > 1 else 503)

    def do_POST(self):
        account = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.headers["Authorization"] != f"Basic {base64.b64encode(b'admin:right').decode()}":
            self.answer(401)
        elif self.path != "/api/admin/users" or self.server.health_checks < 2:
            self.answer(404)
        else:
            self.answer(200 if self.server.accounts.setdefault(account["login"], account) is account else 412)

    def answer(self, status):
        self.send_response(status)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.mark.parametrize("password", ["right", "wrong"])
def test_grafanas_pod_is_ready_only_once_everyone_has_an_account(password, tmp_path):
    people = [{"login": name, "name": f'"{name}" é', "password": f"secret-{name}"} for name in ("old", "new")]
    accounts, ready = tmp_path / "accounts.json", tmp_path / "ready"
    accounts.write_text(json.dumps({"admin": f"admin:{password}", "people": people}))
    with HTTPServer(("127.0.0.1", 0), FakeGrafana) as server:
        server.health_checks, server.accounts = 0, {"old": people[0]}
        threading.Thread(target=server.serve_forever, daemon=True).start()
        command = [sys.executable, f"{files.__path__[0]}/add_accounts.py", str(server.server_port), accounts, ready]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            wait_for("the script", lambda: ready.exists() or process.poll() is not None, 60)
            process.terminate()
            log = process.stderr.read()
        server.shutdown()
    if password == "right":
        assert (ready.exists(), list(server.accounts.values())) == (True, people)
    else:
        assert (ready.exists(), "status 401" in log, "secret-" in log) == (False, True, False)
