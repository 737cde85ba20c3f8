"""Prometheus recording rules that say who holds each node, and what that costs.

The rules run in order, and each builds on those before it. There are two kinds of series:

- `node:`, `pod:`, `workload:`, `team:` and `group:` series are the state now, for dashboards and alerts.
- `usage:` series are the amount of one interval, such as the dollars of 30 seconds. The sum of their samples is the
  amount of a period, even if the interval was changed meanwhile. Only these are kept for long.

A `workload` is a Job, a RayJob, a ClearML task or a pod of its own. Prometheus uses the label `job` for something else.
"""

import json
from collections.abc import Iterable, Iterator

from ...catalog import prices
from ...config.prices import PricesConfig
from ...config.values import Json
from ...manifests.names import GPU, OWNER_ANNOTATION
from ...plan.costs import disks_monthly_price, hourly_price
from ...plan.nodes.groups import Group
from ...plan.nodes.pools import CAPACITY_TYPE_LABEL
from ...plan.nodes.reservations import choose_capacity_type
from ...plan.scheduling.job_kinds import JobKind
from ...plan.stack import Plan
from .usage_sources import INSTANCE_TYPE_LABEL, POD_GROUP_LABEL, to_metric_label

_SCRAPE_TIMEOUT_SECONDS = 10
_WORKLOAD = "team, namespace, workload, person"
_TEAM_IN_GROUP = "team, namespace, group"
# Anyone who can create a pod can write any text in the annotation. Only what could be a user name is kept.
_PERSON_PATTERN = r"[A-Za-z0-9][\pL\pN_.+@-]{0,253}"


def rule_groups(plan: Plan, *, interval_seconds: int = 30) -> list[Json]:
    """Entries of a rule file's `groups`. There is one, because only the rules of one group run in order."""
    rules = [
        *_record_plan(plan),
        *_record_nodes(plan.groups.values(), interval_seconds),
        *_record_owners(plan.job_kinds, interval_seconds),
        *_record_holdings(),
        *_record_waiting(interval_seconds),
        *_record_totals(),
        *_record_amounts(plan, interval_seconds),
    ]
    group = {
        "name": "ml-platform-usage",
        "interval": f"{interval_seconds}s",
        # The rules look at a moment whose scrapes have all ended. They could otherwise count a scrape twice or never.
        "query_offset": f"{min(interval_seconds, _SCRAPE_TIMEOUT_SECONDS)}s",
        "rules": rules,
    }
    return [group]


def _record_plan(plan: Plan) -> Iterator[Json]:
    """Facts from the stack file, as constant series."""
    for team in plan.teams.values():
        yield _constant("team:info", 1, team=team.name, namespace=team.namespace)
        for name, quota in team.quotas.items():
            if quota.group.gpus:
                gpus = quota.guaranteed.get(GPU, 0)
                yield _constant("team:gpu_quota", gpus, team=team.name, namespace=team.namespace, group=name)
    for group in plan.groups.values():
        yield from _record_prices(group, plan.stack.prices)
        if not group.system:
            yield _constant("group:gpus_per_node", group.gpus, group=group.name)
        if group.config.reservation and not group.is_parked:
            labels = {"group": group.name, "reservation": "block" if group.config.capacity_block else "on-demand"}
            price = hourly_price(group.instances[0].name, plan.stack.prices, spot=False)
            yield _constant("group:reserved_nodes", group.max, **labels)
            yield _constant("group:reserved_node_usd_per_hour", price or 0, **labels)


def _record_prices(group: Group, own: PricesConfig) -> Iterator[Json]:
    """The price of a node with its disks. The label `price` says where the instance's price is from."""
    disks = disks_monthly_price(group, own) / prices.HOURS_A_MONTH
    capacity_types = {choose_capacity_type(group.config, spot=spot) for spot in (False, group.config.spot)}
    for instance in group.instances:
        for capacity in sorted(capacity_types):
            is_spot = capacity == "SPOT"
            price = hourly_price(instance.name, own, spot=is_spot)
            if price is None:
                continue
            if is_spot:
                source = "stack-file" if instance.name in own.spot else "on-demand-for-spot"
            else:
                source = "stack-file" if instance.name in own.instances else "list"
            labels = {"group": group.name, "instance_type": instance.name, "capacity": capacity, "price": source}
            yield _constant("group:node_usd_per_hour", price + disks, **labels)


def _record_nodes(groups: Iterable[Group], interval_seconds: int) -> Iterator[Json]:
    # In an existing cluster a node can match two groups. It then counts in the first, and worker groups come first.
    in_order = sorted(groups, key=lambda group: group.system)
    nodes = " or on (node) ".join(_select_nodes(group, interval_seconds) for group in in_order)
    yield _rule("node:info", f"group by (node, group, role, instance_type, capacity) (topk by (node) (1, {nodes}))")

    prices_now = _now("group:node_usd_per_hour")
    priced = f"{_now('node:info')} * on (group, instance_type, capacity) group_left (price) {prices_now}"
    unpriced = _set_label(f"0 * {_now('node:info')}", "price", "none")
    yield _rule("node:price", f"{priced} or on (node) {unpriced}")
    yield _rule("node:usd_per_hour", f"sum by (node, group, role) ({_now('node:price')})")


def _select_nodes(group: Group, interval_seconds: int) -> str:
    """Outside EKS a node may lack the labels of its instance type and capacity type. The stack file then decides."""
    matchers = ", ".join(f"{to_metric_label('label', key)}={_quote(value)}" for key, value in group.selector.items())
    nodes = _scraped_lately(f"kube_node_labels{{{matchers}}}", interval_seconds)
    nodes = _set_label(nodes, "group", group.name)
    nodes = _set_label(nodes, "role", "system" if group.system else "worker")
    nodes = _set_label(nodes, "instance_type", group.instances[0].name)
    nodes = _copy_label(nodes, "instance_type", source=to_metric_label("label", INSTANCE_TYPE_LABEL))
    nodes = _set_label(nodes, "capacity", choose_capacity_type(group.config, spot=group.config.spot))
    return _copy_label(nodes, "capacity", source=to_metric_label("label", CAPACITY_TYPE_LABEL))


def _record_owners(kinds: Iterable[JobKind], interval_seconds: int) -> Iterator[Json]:
    """The team, workload and person of each unfinished pod."""
    phases = _scraped_lately('kube_pod_status_phase{phase=~"Pending|Running|Unknown"}', interval_seconds)
    unfinished = f"group by (namespace, pod, uid) ({phases} == 1)"
    # The uid keeps a pod apart from an earlier pod of the same name.
    yield _rule("pod:unfinished", f"topk by (namespace, pod) (1, {_in_teams(unfinished)})")
    pods = _now("pod:unfinished")

    of_jobs = _copy_label('kube_pod_owner{owner_kind="Job"}', "workload", source="owner_name", prefix="job/")
    if any(kind.kind == "RayJob" for kind in kinds):
        # KubeRay names each cluster for its RayJob, with a random suffix.
        in_clusters = 'kube_pod_owner{owner_kind="RayCluster"}'
        of_ray_jobs = _copy_label(in_clusters, "workload", source="owner_name", pattern="(.+)-[^-]+", prefix="rayjob/")
        of_jobs = f"{of_jobs} or {of_ray_jobs}"
    # The pods of a ClearML task on several nodes are a pod group, which is named for the task.
    gang_label = to_metric_label("label", POD_GROUP_LABEL)
    of_gangs = _copy_label(
        f'kube_pod_labels{{{gang_label}=~"clearml-.+-[^-]+"}}',
        "workload",
        source=gang_label,
        pattern="clearml-(.+)-[^-]+",
        prefix="task/",
    )
    alone = _copy_label(pods, "workload", source="pod", prefix="pod/")
    alone = _copy_label(alone, "workload", source="pod", pattern="clearml-id-(.+)", prefix="task/")
    pod_key = "namespace, pod, uid"
    workloads = f"{of_jobs} or on ({pod_key}) {of_gangs} or on ({pod_key}) {alone}"
    yield _rule("pod:workload", _add_label(pods, "workload", source=workloads, on=pod_key))

    pods = _now("pod:workload")
    named_by_job = _add_label(pods, "person", source=_select_job_owners(interval_seconds), on="namespace, workload")
    named_by_pod = _add_label(pods, "person", source=_select_owners("kube_pod_annotations"), on=pod_key)
    yield _rule("pod:info", f"{named_by_job} or on ({pod_key}) {named_by_pod} or on ({pod_key}) {pods}")


def _select_owners(metric: str) -> str:
    label = to_metric_label("annotation", OWNER_ANNOTATION)
    return _copy_label(f"{metric}{{{label}=~{_quote(_PERSON_PATTERN)}}}", "person", source=label)


def _select_job_owners(interval_seconds: int) -> str:
    owners = f"({_select_owners('kube_job_annotations')} and on (namespace, job_name) "
    owners += f"{_scraped_lately('kube_job_annotations', interval_seconds)})"
    return _copy_label(owners, "workload", source="job_name", prefix="job/")


def _record_holdings() -> Iterator[Json]:
    """What each pod holds of its node. A pod holds its requests from the moment that it is bound to the node."""
    selector = '{resource=~"cpu|memory|nvidia_com_gpu", node!=""}'
    request_key = "namespace, pod, uid, node, resource"
    # `max` removes the copies that exist while two kube-state-metrics run.
    containers = f"max by ({request_key}, container) (kube_pod_container_resource_requests{selector})"
    # Kubernetes reserves the sum of a pod's containers, or its largest init container if that is more.
    requests = f"sum by ({request_key}) ({containers}) or kube_pod_init_container_resource_requests{selector}"
    yield _rule(
        "pod:requests",
        f"max by ({request_key}) ({requests})"
        f" * on (namespace, pod, uid) group_left (team, workload, person) {_now('pod:info')}"
        f" * on (node) group_left (group) {_now('node:info', role='worker')}",
    )

    pod_labels = f"{_WORKLOAD}, pod, node, group"
    allocatable = "max by (node, resource) (kube_node_status_allocatable > 0)"
    shares = f"{_now('pod:requests')} / on (node, resource) group_left () {allocatable}"
    yield _rule("pod:share", f"max by ({pod_labels}) ({shares})")
    # One pod may have most of a node's memory and another most of its GPUs. Together they pay for the node once.
    yield _rule(
        "pod:usd_per_hour",
        f"{_now('pod:share')} / on (node) group_left () clamp_min(sum by (node) ({_now('pod:share')}), 1)"
        f" * on (node) group_left () {_now('node:usd_per_hour')}",
    )

    yield _rule("pod:gpus", f"sum by ({pod_labels}) ({_now('pod:requests', resource='nvidia_com_gpu')}) > 0")
    # A pod whose GPUs report nothing gets no series, so that its use is unknown instead of zero.
    busy = "avg by (namespace, pod) (max by (namespace, pod, gpu) (DCGM_FI_DEV_GPU_UTIL <= 100)) / 100"
    yield _rule("pod:gpus_used", f"{_now('pod:gpus')} * on (namespace, pod) group_left () ({busy})")


def _record_waiting(interval_seconds: int) -> Iterator[Json]:
    """A workload waits while Kueue keeps it suspended, or while any of its pods has no node."""
    suspended = f"{_scraped_lately('kube_job_status_suspended', interval_seconds)} == 1"
    suspended = _copy_label(suspended, "workload", source="job_name", prefix="job/")
    stopped = 'kube_workload_active{owner_kind="Job"} == 0'
    stopped = _copy_label(stopped, "workload", source="owner_name", prefix="job/")
    jobs = _in_teams(f"group by (namespace, workload) ({suspended} unless on (namespace, workload) {stopped})")
    named_jobs = _add_label(jobs, "person", source=_select_job_owners(interval_seconds), on="namespace, workload")

    unbound = f'{_now("pod:info")} and on (namespace, pod, uid) kube_pod_container_resource_requests{{node=""}}'
    waiting = f"({unbound}) or on (namespace, workload) {named_jobs} or on (namespace, workload) {jobs}"
    yield _rule("workload:waiting", f"group by ({_WORKLOAD}) (topk by (namespace, workload) (1, {waiting}))")


def _record_totals() -> Iterator[Json]:
    yield _rule("team:usd_per_hour", f"sum by ({_TEAM_IN_GROUP}) ({_now('pod:usd_per_hour')})")
    yield _rule("team:gpus", f"sum by ({_TEAM_IN_GROUP}) ({_now('pod:gpus')})")
    yield _rule("team:gpus_borrowed", _subtract(_now("team:gpus"), _now("team:gpu_quota"), on=_TEAM_IN_GROUP))

    workers = f"count by (group) ({_now('node:info', role='worker')})"
    cost = f"sum by (group) ({_now('node:usd_per_hour', role='worker')})"
    paid_by_teams = f"sum by (group) ({_now('team:usd_per_hour')})"
    yield _rule("group:idle_usd_per_hour", _subtract(cost, paid_by_teams, on="group"))
    gpus = f"{workers} * on (group) ({_now('group:gpus_per_node')} > 0)"
    yield _rule("group:idle_gpus", _subtract(gpus, f"sum by (group) ({_now('team:gpus')})", on="group"))

    nodes = f"count by (group) ({_now('node:info')})"
    # While no node at all is known, kube-state-metrics is down, and the reservation may well be in use.
    unused = f"({_subtract(_now('group:reserved_nodes'), nodes, on='group')}) and on () {_now('node:info')}"
    yield _rule("group:unused_reserved_nodes", unused)
    yield _rule(
        "group:unused_reservation_usd_per_hour",
        f"{_now('group:unused_reserved_nodes')} * {_now('group:reserved_node_usd_per_hour')}",
    )


def _record_amounts(plan: Plan, interval_seconds: int) -> Iterator[Json]:
    """`ml-platform usage` reads these names and labels from stored data, so they can never change."""

    def for_jobs(pods: str) -> str:
        return f"sum by ({_WORKLOAD}, group) ({pods})"

    # Kueue's quota is the team's, not a job's. So each of a team's pods in a group borrows the same fraction.
    borrowed_fraction = f"({_now('team:gpus_borrowed')} > 0) / {_now('team:gpus')}"
    borrowed = f"{_now('pod:gpus')} * on ({_TEAM_IN_GROUP}) group_left () ({borrowed_fraction})"
    unused_gpus = f"{_now('group:unused_reserved_nodes')} * on (group) group_left () {_now('group:gpus_per_node')}"
    rates_per_hour = {
        "usage:job_usd": for_jobs(_now("pod:usd_per_hour")),
        "usage:node_usd": f"sum by (group, role) ({_now('node:usd_per_hour')})",
        "usage:idle_usd": _now("group:idle_usd_per_hour"),
        "usage:unused_reservation_usd": _now("group:unused_reservation_usd_per_hour"),
    }
    levels = {
        "usage:job_gpu_seconds": for_jobs(_now("pod:gpus")),
        "usage:job_borrowed_gpu_seconds": for_jobs(borrowed),
        "usage:job_measured_gpu_seconds": for_jobs(f"{_now('pod:gpus')} and {_now('pod:gpus_used')}"),
        "usage:job_used_gpu_seconds": for_jobs(_now("pod:gpus_used")),
        "usage:job_waiting_seconds": _now("workload:waiting"),
        "usage:node_seconds": f"count by (group, instance_type, price) ({_now('node:price')})",
        "usage:idle_gpu_seconds": _now("group:idle_gpus"),
        "usage:unused_reservation_gpu_seconds": unused_gpus,
    }
    for name, rate in rates_per_hour.items():
        yield _rule(name, f"({rate}) * {interval_seconds} / 3600")
    for name, level in levels.items():
        yield _rule(name, f"({level}) * {interval_seconds}")
    # The system group always has a node. So an interval without this sample is a gap in the data, not an empty lab.
    yield _rule(
        "usage:recorded_seconds",
        f"group({_now('node:usd_per_hour')}) * {interval_seconds}",
        lab=plan.cluster.name,
        list_prices=f"{prices.REGION}, {prices.date()}",
    )


def _rule(name: str, expression: str, **labels: str) -> Json:
    rule: Json = {"record": name, "expr": expression}
    if labels:
        rule["labels"] = labels
    return rule


def _constant(name: str, value: float, **labels: str) -> Json:
    return _rule(name, f"vector({value:.10g})", **labels)


def _now(name: str, **labels: str) -> str:
    """What an earlier rule recorded in this same evaluation.

    A plain selector looks back five minutes. After a restart of Prometheus it would find pods that have ended.
    """
    matchers = ", ".join(f"{label}={_quote(value)}" for label, value in labels.items())
    return f"last_over_time({name}{{{matchers}}}[1s])" if matchers else f"last_over_time({name}[1s])"


def _scraped_lately(selector: str, interval_seconds: int) -> str:
    """Leaves out the objects that were deleted while Prometheus was down, which it never marks as stale."""
    latest_scrape = "scalar(max(timestamp(kube_node_labels)))"
    return f"({selector} and timestamp({selector}) > {latest_scrape} - {interval_seconds})"


def _in_teams(series: str) -> str:
    """Keeps the series of the teams' namespaces, and gives them the label `team`."""
    return f"({series} * on (namespace) group_left (team) {_now('team:info')})"


def _add_label(series: str, label: str, *, source: str, on: str) -> str:
    """The series that have a match in `source`, with its label. A second match would fail the whole rule."""
    return f"({series} * on ({on}) group_left ({label}) topk by ({on}) (1, {source}))"


def _subtract(whole: str, part: str, *, on: str) -> str:
    """A missing `part` counts as zero, and the result is never negative."""
    return f"clamp_min(({whole}) - on ({on}) group_left () {part} or on ({on}) ({whole}), 0)"


def _set_label(series: str, label: str, value: str) -> str:
    return f'label_replace({series}, "{label}", {_quote(value.replace("$", "$$"))}, "", "")'


def _copy_label(series: str, label: str, *, source: str, pattern: str = "(.+)", prefix: str = "") -> str:
    """Sets `label` where the label `source` matches `pattern`, and changes nothing elsewhere."""
    return f'label_replace({series}, "{label}", "{prefix}$1", "{source}", "{pattern}")'


def _quote(text: str) -> str:
    """PromQL reads JSON's escapes."""
    return json.dumps(text, ensure_ascii=False)
