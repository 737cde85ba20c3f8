"""Deploys the log keeper, whose code is in `pods/job_logs/`."""

from collections.abc import Mapping
from dataclasses import dataclass

import pulumi

from ..manifests import builders
from ..manifests.builders import rule
from ..plan.job_logs import BUCKETS_FILE, list_modules
from ..plan.workloads import Workload
from ..pods.job_logs.names import KEEPER
from . import workloads
from .objects import KubernetesComponent

_ROLE = builders.role(f"ml-platform-{KEEPER}", [rule("", ["pods"], ["list", "watch"]), rule("", ["pods/log"], ["get"])])


@dataclass(frozen=True, kw_only=True)
class LogKeeperArgs:
    workload: Workload
    buckets: Mapping[str, pulumi.Input[str]]
    """By namespace. A team's own ConfigMap names its bucket too, but the team's members can edit that."""
    account_annotations: Mapping[str, pulumi.Input[str]]


class LogKeeper(KubernetesComponent):
    """Copies the logs of each team's Jobs to that team's bucket. It can read pods in the teams' namespaces only."""

    TYPE = "ml-platform:k8s:LogKeeper"

    def __init__(self, name: str, args: LogKeeperArgs, opts: pulumi.ResourceOptions) -> None:
        super().__init__(name, opts)
        workload, subject = args.workload, workloads.account_of(args.workload)
        account = self.add(builders.service_account(workload.name, workload.namespace, args.account_annotations))
        role = self.add(_ROLE)
        bindings = [self.add(builders.binding(_ROLE, subject, namespace), role) for namespace in args.buckets]
        modules = list_modules()
        code = builders.pod_files(*modules.values())
        files = {key: code[path] for key, path in modules.items()}
        buckets = {BUCKETS_FILE: pulumi.Output.json_dumps(dict(args.buckets), sort_keys=True)}
        config_map = self.add(builders.config_map(workload.name, {**files, **buckets}, workload.namespace))
        self.deploy(workload, account, *bindings, reads=[config_map])
        self.register_outputs({})
