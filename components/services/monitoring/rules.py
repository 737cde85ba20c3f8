"""Prometheus's rule file for one stack."""

import yaml

from ...plan.stack import Plan
from . import alert_rules, usage_rules
from .config import MonitoringConfig


def format_rules(config: MonitoringConfig, plan: Plan) -> str:
    groups = [
        *usage_rules.rule_groups(plan, interval_seconds=config.prometheus.interval_seconds),
        *alert_rules.rule_groups(config, plan),
    ]
    return yaml.dump({"groups": groups}, Dumper=getattr(yaml, "CSafeDumper", yaml.SafeDumper), sort_keys=False)
