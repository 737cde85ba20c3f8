"""Deploys the k8s-glue agents, and the key that their tasks find in their namespaces."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import pulumi
import yaml

from ...config.values import Json
from ...host import Host
from ...k8s import workloads
from ...k8s.objects import KubernetesComponent, Object, package_files
from ...manifests import builders
from ...plan.scheduling.queues import QueuePlan
from . import agents, files, keys
from .plan import ClearmlPlan

_RIGHTS = [
    builders.rule("", ["pods"], ["get", "list", "create", "delete"]),
    # To tell a task why its pod ended early, or why Kueue evicted a pod that has already gone.
    builders.rule("", ["pods/log"], ["get"]),
    builders.rule("", ["events"], ["list"]),
    # To tell a task why its pod waits, and to give back the quota of a multi-node run that is over.
    builders.rule("kueue.x-k8s.io", ["workloads"], ["list", "delete"]),
]


@dataclass(frozen=True, kw_only=True)
class AgentsArgs:
    plan: ClearmlPlan
    keys_of: Callable[[str], Mapping[str, pulumi.Output[str]]]
    """Gives the `key` and `secret` of a ClearML account."""
    server_needs: Sequence[pulumi.Resource]
    """What an agent needs of the server before it can log in."""
    files_service: Object


class Agents(KubernetesComponent):
    """One Deployment for each ClearML queue, with the right to make pods in that queue's namespace only."""

    TYPE = "ml-platform:k8s:Agents"

    templates: dict[str, Json]
    """The pod template of each queue's tasks, by the name of the queue."""

    def __init__(self, name: str, args: AgentsArgs, host: Host) -> None:
        super().__init__(name, host.options())
        source = package_files(files, *agents.LAUNCHER_FILES) | builders.pod_files(*agents.INSTALLER_FILES)
        code = self.add(builders.config_map(agents.CODE_CONFIG_MAP, source))

        task_needs = {}
        for namespace in dict.fromkeys(queue.namespace for queue in args.plan.queues):
            task_keys = args.keys_of(keys.account_of(host.plan.identities[namespace]))
            secret = self.add(builders.secret(keys.KEYS_SECRET, task_keys, namespace), *host.job_needs[namespace])
            task_needs[namespace] = [*host.job_needs[namespace], secret]

        uses_tunnel = bool(host.plan.ingress and host.plan.ingress.tunnel_port)
        self.templates = {
            queue.name: _with_files_alias(queue, args) if uses_tunnel else queue.template for queue in args.plan.queues
        }
        for queue in args.plan.queues:
            agent = args.plan.agents[queue.name]
            role = builders.role(agent.name, _RIGHTS, queue.namespace)
            template_text = pulumi.Output.from_input(self.templates[queue.name]).apply(yaml.safe_dump)
            self.deploy(
                agent,
                self.add(builders.service_account(agent.name)),
                self.grant(role, workloads.account_of(agent), *task_needs[queue.namespace]),
                *args.server_needs,
                reads=[code, self.add(builders.config_map(agent.name, {"template.yaml": template_text}))],
                restart_on=args.keys_of(keys.AGENTS_ACCOUNT),
            )
        self.register_outputs({})


def _with_files_alias(queue: QueuePlan, args: AgentsArgs) -> Json:
    """The files address is the tunnel's. In a task's pod, the same host and port lead to the file server's Service."""
    alias = {"ip": args.files_service.spec["clusterIP"], "hostnames": [args.plan.sites.files.host]}
    spec = queue.template["spec"]
    return queue.template | {"spec": spec | {"hostAliases": [alias, *spec.get("hostAliases", [])]}}
