"""Real Prometheus, Alertmanager and kube-state-metrics, from their pods' specs. Grafana cannot run here.

The tests share one stack and run in order. Slack is a local server, and SNS is the emulator's.
"""

import json
import os
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch

import pytest
import requests

from ml_platform.clients.kubectl import Kubectl
from ml_platform.clients.port_forward import PortForward
from sandbox import lifecycle
from sandbox.aws.control import set_capacity_available
from sandbox.lab import KUEUE, MERGE, Lab, job
from sandbox.local_processes import not_run
from sandbox.local_processes.monitoring.gpu_metrics import UTILIZATION
from sandbox.nodes.volumes import volume_folder
from sandbox.stack import Stack
from sandbox.waiting import settled, wait_for
from tests.e2e.explanations import doctor
from tests.e2e.jobs import wait_until_complete

OWNER = "ml-platform.io/owner"
CONFIG = {
    "aws:region": "us-west-2",
    "ml-platform:protectData": False,
    "ml-platform:nodeGroups": {
        "core": {"instanceType": "m6i.xlarge", "min": 1, "max": 1, "system": True},
        "gpu": {"instanceType": "g5.12xlarge", "max": 1},
        "scarce": {"instanceType": "g5.xlarge", "max": 1},
    },
    "ml-platform:teams": {
        "vision": {"quota": {"gpu": {"gpu": 2}}, "monthlyBudget": 100_000},
        "language": {"quota": {"gpu": {"gpu": 2}}},
        "speech": {"quota": {"scarce": {"gpu": 1}}},
    },
    "ml-platform:users": {"researcher-1": {"teams": ["vision"]}},
    "ml-platform:clearml": {"enabled": False},
    # Once a year, so that only the tests start a backup.
    "ml-platform:backups": {"schedule": "0 0 1 7 *"},
    "ml-platform:monitoring": {
        "prometheus": {"intervalSeconds": 5},
        "alerts": {
            "email": "operator@example.com",
            "slackSecret": "slack",
            "heartbeatSecret": "heartbeat",
            "idleGpuMinutes": 1,
        },
    },
}


class Webhooks(ThreadingHTTPServer):
    """Keeps the body of each POST, by its path."""

    def __init__(self):
        self.received = {"/slack": [], "/heartbeat": []}

        class Handler(BaseHTTPRequestHandler):
            def do_POST(handler):
                body = handler.rfile.read(int(handler.headers["Content-Length"]))
                self.received[handler.path].append(json.loads(body))
                handler.send_response(200)
                handler.end_headers()
                handler.wfile.write(b"ok")

            def log_message(handler, *_):
                pass

        super().__init__(("127.0.0.1", 0), Handler)
        threading.Thread(target=self.serve_forever, daemon=True).start()


class Site(Lab):
    def __init__(self, sandbox, webhooks):
        super().__init__(sandbox)
        self.webhooks = webhooks.received
        self.stack = Stack(sandbox, {"config": CONFIG})
        for name in ("slack", "heartbeat"):
            url = f"http://127.0.0.1:{webhooks.server_port}/{name}"
            self.stack.pulumi("config", "set", "--secret", "--path", f"secrets.{name}", url)
        self.stack.up("--skip-preview")
        kubectl = Kubectl(kubeconfig=sandbox.kubeconfig.read_text())
        options = {"namespace": "ml-platform", "local_port": None, "survives_ctrl_c": False}
        self.tunnels = {
            name: PortForward(kubectl, target=f"service/{name}", port=port, **options)
            for name, port in (("prometheus", 9090), ("alertmanager", 9093))
        }
        self.sns, self.sqs = sandbox.aws("sns"), sandbox.aws("sqs")
        (self.alarm,) = sandbox.aws("cloudwatch").describe_alarms()["MetricAlarms"]
        (self.alerts_topic,) = self.alarm["AlarmActions"]
        (watched,) = self.alarm["Dimensions"]
        self.heartbeat_topic = f"{self.alerts_topic.rpartition(':')[0]}:{watched['Value']}"
        self._queues = {topic: self._subscribe(topic) for topic in (self.alerts_topic, self.heartbeat_topic)}
        self._messages = {topic: [] for topic in self._queues}

    def _subscribe(self, topic):
        url = self.sqs.create_queue(QueueName=topic.rpartition(":")[2])["QueueUrl"]
        arn = self.sqs.get_queue_attributes(QueueUrl=url, AttributeNames=["QueueArn"])["Attributes"]["QueueArn"]
        self.sns.subscribe(TopicArn=topic, Protocol="sqs", Endpoint=arn)
        return url

    def published(self, topic):
        queue = self._queues[topic]
        for message in self.sqs.receive_message(QueueUrl=queue, MaxNumberOfMessages=10).get("Messages", []):
            self._messages[topic].append(json.loads(message["Body"]))
            self.sqs.delete_message(QueueUrl=queue, ReceiptHandle=message["ReceiptHandle"])
        return self._messages[topic]

    def wait_for_messages(self, alert):
        """The text of the e-mail, and of the Slack message."""
        title = f"[ml-platform-dev] {alert}"

        def mails():
            return [mail["Message"] for mail in self.published(self.alerts_topic) if mail["Subject"] == title]

        def posts():
            sent = [post["attachments"][0] for post in self.webhooks["/slack"]]
            return [post["text"] for post in sent if post["title"] == title]

        return wait_for(f"{alert} to reach SNS", mails)[0], wait_for(f"{alert} to reach Slack", posts)[0]

    def kubectl(self, *arguments):
        command = [self.sandbox.bin / "kubectl", "--namespace=ml-platform", *arguments]
        done = subprocess.run(command, env=self.sandbox.env(), capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def call(self, method, server, path, **options):
        with requests.Session() as session:
            session.trust_env = False
            response = session.request(
                method, f"http://127.0.0.1:{self.tunnels[server].open()}{path}", timeout=60, **options
            )
        assert response.ok, (options, response.text)
        return response

    def ask(self, path, **parameters):
        return self.call("GET", "prometheus", f"/api/v1/{path}", params=parameters).json()["data"]

    def query(self, expression):
        return self.ask("query", query=expression)["result"]

    def alerts(self):
        """The labels of the alerts that fire or are waiting to."""
        return [alert["labels"] for alert in self.ask("alerts")["alerts"]]

    def wait_for_alert(self, name):
        return wait_for(f"the alert {name}", lambda: [alert for alert in self.alerts() if alert["alertname"] == name])


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Webhooks() as webhooks, lifecycle.running(tmp_path_factory.mktemp("monitoring"), monitor=True) as sandbox:
        site = Site(sandbox, webhooks)
        with patch.dict(os.environ, PATH=sandbox.env()["PATH"]):
            for tunnel in site.tunnels.values():
                tunnel.open()
        yield site
        for tunnel in site.tunnels.values():
            tunnel.close()
        webhooks.shutdown()


def test_prometheus_scrapes_every_source(site):
    def sources():
        return {target["labels"]["job"]: target["lastError"] or target["health"] for target in targets()}

    def targets():
        return site.ask("targets")["activeTargets"]

    own = ["alertmanager", "kube-state-metrics", "prometheus"]
    expected = dict.fromkeys([*own, "capacity-controller", "cluster-autoscaler", "kubelet", "kueue"], "up")
    assert settled(sources, expected) == expected
    queues = wait_for("Kueue's metrics", lambda: site.query("group by (cluster_queue) (kueue_pending_workloads)"))
    assert {series["metric"]["cluster_queue"] for series in queues} == {"language", "speech", "vision"}


def test_a_healthy_stack_with_no_gpu_nodes_has_no_alert_but_the_heartbeat(site):
    def rules():
        return [rule for group in site.ask("rules")["groups"] for rule in group["rules"]]

    assert site.nodes("gpu") == []
    wait_for("every rule to have run", lambda: all(rule["health"] != "unknown" for rule in rules()))
    assert [(rule["name"], rule["lastError"]) for rule in rules() if rule["health"] != "ok"] == []
    assert settled(lambda: [alert["alertname"] for alert in site.alerts()], ["Heartbeat"]) == ["Heartbeat"]
    ever_fired = site.query('group by (alertname) (last_over_time(ALERTS{alertstate="firing"}[1h]))')
    assert [series["metric"] for series in ever_fired] == [{"alertname": "Heartbeat"}]


def test_doctor_finds_nothing_wrong_with_a_healthy_lab(site):
    wait_for("the heartbeat to reach Alertmanager", lambda: "ok: No alert is firing." in doctor(site))
    findings = doctor(site)
    for words in ("each has a ready pod", "none is cordoned", "ok: No job has waited", "ok: The store postgres has no"):
        assert words in findings


def test_an_idle_gpu_reaches_email_and_slack_with_its_job_and_owner(site):
    idle = job("forgotten", "vision", gpus=2, annotations={OWNER: "researcher-1"})
    busy = job("training", "vision", gpus=1, annotations={UTILIZATION: "90"})
    site.wait_until_running(site.submit(idle), site.submit(busy))
    site.submit(job("next", "vision", gpus=4))

    mail, post = site.wait_for_messages("GpuIdle")
    for text in (mail, post):
        assert "job/forgotten of researcher-1 in the team vision has left 2 GPUs idle" in text
        assert "docs/monitoring.md#gpuidle" in text
        assert "training" not in text


def test_an_alerts_words_stay_text_in_slack(site):
    alert = {"labels": {"alertname": "Test"}, "annotations": {"summary": "<!channel> & <https://example.com|here>"}}
    site.call("POST", "alertmanager", "/api/v2/alerts", json=[alert])
    mail, post = site.wait_for_messages("Test")
    assert "<!channel> & <https://example.com|here>" in mail
    assert "&lt;!channel&gt; &amp; &lt;https://example.com|here&gt;" in post


def test_a_failed_backup_reaches_email_and_slack(site):
    site.kubectl("scale", "deployment/mlflow-postgres", "--replicas=0")
    site.kubectl("create", "job", "backup-without-a-database", "--from=cronjob/backup-postgres")
    for text in site.wait_for_messages("BackupFailed"):
        assert "The latest run of backup-postgres failed." in text
    assert "mlflow-postgres" in [alert["deployment"] for alert in site.wait_for_alert("ServerDown")]


def test_doctor_names_the_alerts_the_failed_backup_a_cordoned_node_and_a_stuck_job(site):
    """The earlier tests' idle job, waiting job and stopped database are still there."""
    (node,) = (each["metadata"]["name"] for each in site.nodes("gpu"))
    site.kubectl("cordon", node)
    path = f"{KUEUE}/namespaces/team-vision/workloads"
    (waiting,) = (each for each in site.api.items(path) if each["metadata"]["ownerReferences"][0]["name"] == "next")
    long_ago = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() - 3.5 * 3600))
    conditions = [each | {"lastTransitionTime": long_ago} for each in waiting["status"]["conditions"]]
    site.api.call(
        "PATCH", f"{path}/{waiting['metadata']['name']}/status", {"status": {"conditions": conditions}}, MERGE
    )
    findings = doctor(site)
    site.kubectl("uncordon", node)

    assert "error: ml-platform:monitoring\n  The alert BackupFailed has fired" in findings
    assert "warning: ml-platform:monitoring\n  The alert GpuIdle has fired" in findings
    assert "The latest run failed." in findings and "Heartbeat" not in findings
    assert "ml-platform/mlflow-postgres has no ready pod" in findings
    assert f"The node {node} is cordoned" in findings
    assert "job/next has waited in its queue for 3 hours. Job team-vision/next is number 1 in line" in findings


def test_a_good_backup_ends_the_alert(site):
    site.kubectl("scale", "deployment/mlflow-postgres", "--replicas=1")
    site.kubectl("rollout", "status", "deployment/mlflow-postgres")
    site.kubectl("create", "job", "backup-that-works", "--from=cronjob/backup-postgres")
    wait_until_complete(site.sandbox, "ml-platform", "backup-that-works", 300)
    wait_for("the alert to end", lambda: "BackupFailed" not in [alert["alertname"] for alert in site.alerts()])
    assert "ok: The newest backup of postgres is " in doctor(site)


def test_every_query_of_every_dashboard_returns_data(site):
    """The jobs of the idle GPU's test still run and wait."""
    pages = json.loads(site.kubectl("get", "configmap/grafana-dashboards", "--output=json"))["data"]
    assert sorted(pages) == ["cost.json", "health.json", "lab.json", "team.json"]

    def has_data(target):
        query = target["expr"].replace("$team", "vision").replace("$__range", "1h")
        if target["instant"]:
            values = [series["value"] for series in site.query(query)]
        else:
            found = site.ask("query_range", query=query, start=time.time() - 600, end=time.time(), step=5)
            values = [value for series in found["result"] for value in series["values"]]
        return any(value != "NaN" for _, value in values)

    def empty_panels():
        panels = [(name, panel) for name, page in pages.items() for panel in json.loads(page)["panels"]]
        return [(name, panel["title"]) for name, panel in panels if not all(map(has_data, panel["targets"]))]

    assert settled(empty_panels, []) == []
    figures = {panel["title"]: panel["targets"][0]["expr"] for panel in json.loads(pages["lab.json"])["panels"][:4]}
    assert {title: float(site.query(query)[0]["value"][1]) for title, query in figures.items()} == {
        "GPUs held by jobs": 3,
        "GPUs really in use": 0.9,
        "GPUs running with no job": 1,
        "Waiting jobs": 1,
    }


def test_the_heartbeat_reaches_the_topic_that_the_alarm_watches_and_no_person(site):
    wait_for("a heartbeat in SNS", lambda: site.published(site.heartbeat_topic))
    wait_for("a heartbeat at the webhook", lambda: site.webhooks["/heartbeat"])
    assert "Heartbeat" not in json.dumps([site.published(site.alerts_topic), site.webhooks["/slack"]])
    assert site.alarm["TreatMissingData"] == "breaching"
    subscriptions = site.sns.list_subscriptions_by_topic(TopicArn=site.alerts_topic)["Subscriptions"]
    assert [each["Endpoint"] for each in subscriptions if each["Protocol"] == "email"] == ["operator@example.com"]


def test_the_slow_alerts_start_to_count_on_live_metrics(site):
    """tests/e2e/test_alerts.py shows that each of these fires after its wait."""
    (asg,) = site.asgs("scarce")
    set_capacity_available(site.sandbox, asg["AutoScalingGroupName"], False)
    site.submit(job("unlucky", "speech", gpus=1))
    claim = json.loads(site.kubectl("get", "pvc/mlflow-postgres", "--output=json"))
    volume = site.api.call("GET", f"/api/v1/persistentvolumes/{claim['spec']['volumeName']}")
    with (volume_folder(site.sandbox, volume["spec"], node="") / "sparse").open("wb") as file:
        file.truncate(18 * 2**30)

    assert [alert["persistentvolumeclaim"] for alert in site.wait_for_alert("VolumeFilling")] == ["mlflow-postgres"]
    assert [alert["team"] for alert in site.wait_for_alert("QueueStuck")] == ["speech"]
    assert [alert["pool"] for alert in site.wait_for_alert("NoCapacity")] == [asg["AutoScalingGroupName"]]
    site.scale("capacity-controller", 0)
    site.wait_for_alert("CapacityControllerDown")


def test_grafana_has_a_route_and_is_listed_as_not_run(site):
    assert not_run.in_cluster(site.sandbox)[not_run.GRAFANA] == ["grafana", "grafana/accounts"]
    site.stack.connect()
    with requests.Session() as session:
        session.trust_env = False
        answer = session.get(f"{site.stack.outputs()['addresses']['grafana']}login", timeout=60).json()
    assert (answer["pod"].startswith("grafana-"), answer["port"], answer["path"]) == (True, 3000, "/login")
