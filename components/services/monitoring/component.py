"""Deploys monitoring: its servers with their rights and configuration, the GPU exporter, and the SNS topics."""

import json

import pulumi
import yaml

from ...aws.alert_topics import AlertTopics, AlertTopicsArgs
from ...config.values import Json
from ...host import Host, ServiceOutputs
from ...k8s import workloads
from ...k8s.objects import Object, package_files
from ...k8s.server import ServerComponent
from ...manifests import builders
from ...manifests.builders import rule
from ...plan.scheduling.logins import ADMIN
from ...plan.workloads import Workload
from . import (
    dashboards,
    delivery,
    files,
    gpu_exporter,
    grafana,
    owner_policy,
    prometheus_server,
    scraping,
    usage_history,
)
from .plan import ALERTMANAGER_FILE, WATCHED_KINDS, MonitoringPlan
from .rules import format_rules
from .servers import GRAFANA

_WATCH = ["list", "watch"]
_PROMETHEUS_RULES = [
    rule("", ["nodes", "pods"], _WATCH),
    # Not `nodes/proxy`, which would also allow commands in any pod.
    rule("", ["nodes/metrics"], ["get"]),
    # Kueue asks the API server whether its client has this right.
    {"nonResourceURLs": ["/metrics"], "verbs": ["get"]},
]
_KUBE_STATE_METRICS_RULES = [
    *(rule(group, kinds, _WATCH) for group, kinds in WATCHED_KINDS.items()),
    rule("apiextensions.k8s.io", ["customresourcedefinitions"], _WATCH),
    rule("kueue.x-k8s.io", ["workloads"], _WATCH),
]


def build(plan: MonitoringPlan, host: Host) -> ServiceOutputs:
    monitoring = Monitoring("monitoring", plan, host)
    login = {"username": ADMIN, "password": monitoring.admin_password}
    return ServiceOutputs(component=monitoring, ready=monitoring.ready, login=login)


class Monitoring(ServerComponent):
    """Collects the lab's metrics, shows them, and sends alerts."""

    TYPE = "ml-platform:k8s:Monitoring"

    def __init__(self, name: str, plan: MonitoringPlan, host: Host) -> None:
        super().__init__(name, host.server_args, host.options())
        self.admin_password = self.password(ADMIN, 24).result
        if plan.gpu_exporter:
            self._add_gpu_exporter(plan.gpu_exporter)
        policy = owner_policy.build_policy(host.plan.job_kinds)
        self.add(policy.binding, self.add(policy.manifest))
        self.ready = [
            self.run(plan.kube_state_metrics, *self._add_account(plan.kube_state_metrics, _KUBE_STATE_METRICS_RULES)),
            self._add_prometheus(plan, host),
            self._add_usage_history(plan.usage_history),
            self._add_alertmanager(plan, host),
            self._add_grafana(plan, host),
        ]
        self.register_outputs({})

    def _add_account(self, workload: Workload, rules: list[Json]) -> list[Object]:
        role = builders.role(f"ml-platform-{workload.name}", rules)
        return [self.add(builders.service_account(workload.name)), self.grant(role, workloads.account_of(workload))]

    def _add_gpu_exporter(self, exporter: Workload) -> None:
        data = {gpu_exporter.COUNTERS_FILE: gpu_exporter.format_counters()}
        counters = self.add(builders.config_map(exporter.name, data, exporter.namespace))
        self.add(workloads.daemon_set(exporter), counters)

    def _add_prometheus(self, plan: MonitoringPlan, host: Host) -> Object:
        data = {
            prometheus_server.CONFIG_FILE: json.dumps(scraping.build_config(plan.config, host.plan), indent=2),
            scraping.RULES_FILE: format_rules(plan.config, host.plan),
        }
        config = self.add(builders.config_map(plan.prometheus.name, data))
        return self.run(plan.prometheus, *self._add_account(plan.prometheus, _PROMETHEUS_RULES), reads=[config])

    def _add_usage_history(self, workload: Workload) -> Object:
        data = {prometheus_server.CONFIG_FILE: json.dumps(usage_history.CONFIG, indent=2)}
        return self.run(workload, reads=[self.add(builders.config_map(workload.name, data))])

    def _add_alertmanager(self, plan: MonitoringPlan, host: Host) -> Object:
        workload, alerts, cluster = plan.alertmanager, plan.config.alerts, host.plan.cluster
        topics, role = None, None
        if alerts.email:
            args = AlertTopicsArgs(cluster_name=cluster.name, addresses=alerts.email)
            made = AlertTopics("alerts", args, pulumi.ResourceOptions(parent=self))
            topics = delivery.Topics(alerts=made.alerts_arn, heartbeat=made.heartbeat_arn, region=cluster.region)
            role = host.role(workload, made.publish)
        account = self.add(builders.service_account(workload.name, annotations=role.annotations if role else None))

        config = pulumi.Output.json_dumps(delivery.build_config(alerts, cluster.name, topics), indent=2)
        reads = [self.add(builders.config_map(workload.name, {ALERTMANAGER_FILE: config}))]
        secret_names = {delivery.SLACK_FILE: alerts.slack_secret, delivery.HEARTBEAT_FILE: alerts.heartbeat_secret}
        if urls := {file: host.secrets[name] for file, name in secret_names.items() if name}:
            reads.append(self.add(builders.secret(workload.name, urls)))
        return self.run(workload, account, *(role.ready if role else []), reads=reads)

    def _add_grafana(self, plan: MonitoringPlan, host: Host) -> Object:
        config = {
            grafana.DATA_SOURCES_FILE: yaml.safe_dump(
                dashboards.build_data_sources(plan.config.prometheus.interval_seconds)
            ),
            grafana.PROVIDERS_FILE: yaml.safe_dump(dashboards.build_providers()),
            **package_files(files, grafana.ACCOUNTS_SCRIPT),
        }
        pages = {f"{uid}.json": json.dumps(page) for uid, page in dashboards.build_dashboards(host.plan).items()}
        secrets = {grafana.ADMIN_PASSWORD_KEY: self.admin_password, grafana.ACCOUNTS_FILE: self._list_accounts(host)}
        if GRAFANA.name in host.sign_on_keys:
            secrets[grafana.SIGN_ON_KEYS_FILE] = host.sign_on_keys[GRAFANA.name].apply(grafana.format_key_set)
        reads = [
            self.add(builders.config_map(GRAFANA.name, config)),
            self.add(builders.config_map(grafana.DASHBOARDS_CONFIG_MAP, pages)),
            self.add(builders.secret(GRAFANA.name, secrets)),
        ]
        return self.run(plan.grafana, reads=reads)

    def _list_accounts(self, host: Host) -> pulumi.Output[str]:
        """What `files/add_accounts.py` reads. The teams' accounts are left out: jobs have no use for Grafana."""
        people = [
            {"login": username, "name": person.name, "password": host.passwords[username].result}
            for username, person in host.plan.people.items()
            if username in host.passwords
        ]
        return pulumi.Output.json_dumps(
            {"admin": pulumi.Output.concat(ADMIN, ":", self.admin_password), "people": people}
        )
