"""Who may do what, who gets how much, and what it costs."""

from collections.abc import Iterator

from ..plan.change import Change, Kind
from ..plan.costs import costs, total, vcpu_quotas
from ..plan.figures import amounts, borrowing, dollars
from ..plan.markdown import code, some
from ..plan.stack import Plan


def changes(old: Plan, new: Plan) -> Iterator[Change]:
    before, after = _rights(old), _rights(new)
    for verb, rights in (("gains", after - before), ("loses", before - after)):
        yield from (Change(Kind.ACCESS, f"{who} **{verb}** {what}.") for who, what in sorted(rights))
    yield from _logins(old, new)
    yield from _shares(old, new)
    yield from _queues(old, new)
    yield from _costs(old, new)
    yield from _addresses(old, new)
    yield from _load_balancer(old, new)


def _logins(old: Plan, new: Plan) -> Iterator[Change]:
    if bool(old.stack.sign_on) != bool(new.stack.sign_on) and new.people:
        text = "Every user's password is **replaced**. Each person must run `ml-platform login`."
        yield Change(Kind.ACCESS, text)
    for name, team in new.teams.items():
        if name in old.teams and old.teams[name].config.keys_version != team.config.keys_version:
            text = f"The keys of team {code(name)} are **replaced**, so its running jobs lose their logins."
            yield Change(Kind.ACCESS, text)


def _addresses(old: Plan, new: Plan) -> Iterator[Change]:
    if not (old.ingress and new.ingress):
        return
    for name, was in old.ingress.addresses.items():
        now = new.ingress.addresses.get(name, was)
        if now != was:
            yield Change(Kind.ACCESS, f"The address {code(name)} moves from {code(was)} to {code(now)}.")


def _load_balancer(old: Plan, new: Plan) -> Iterator[Change]:
    both_have_one = all(plan.ingress and not plan.stack.existing_cluster for plan in (old, new))
    if not both_have_one or old.stack.ingress.internet_facing == new.stack.ingress.internet_facing:
        return
    text = "The load balancer is **replaced** and gets a new DNS name. Its addresses are down for some minutes."
    if not new.stack.ingress.hosted_zone_id:
        text += " Point any DNS records of your own at the new `loadBalancer` output."
    yield Change(Kind.ACCESS, text)


def _rights(plan: Plan) -> set[tuple[str, str]]:
    cluster = plan.stack.cluster
    admins = [code(arn) for arn in cluster.admins] or ["Whoever deploys"]
    rights = {(admin, "admin access to the cluster") for admin in admins}
    rights |= {(code(arn), "read access to the whole cluster, Secrets included") for arn in cluster.readers}
    for team in plan.teams.values():
        rights |= {(code(arn), f"membership of team {code(team.name)}") for arn in team.config.members}
        rights |= {
            (f"Team {code(team.name)}", f"read access to {code(f's3://{dataset}')}") for dataset in team.config.datasets
        }
        rights |= {(f"Team {code(team.name)}", f"the IAM policy {code(arn)}") for arn in team.config.policies}
    if plan.ingress:
        for person in plan.people.values():
            login = f"a login by single sign-on as {code(str(person.email))}" if plan.stack.sign_on else "a login"
            rights.add((f"User {code(person.username)}", login))
            if len(plan.teams) > 1:
                rights |= {
                    (f"User {code(person.username)}", f"the rights of team {code(team)}") for team in person.teams
                }
        way = "over the internet" if plan.stack.ingress.internet_facing else "from inside the network"
        rights |= {(code(cidr), f"a way to the load balancer {way}") for cidr in plan.ingress.allowed_cidrs}
    return rights


def _shares(old: Plan, new: Plan) -> Iterator[Change]:
    before, after = (
        {
            (team.name, group): f"{amounts(quota.guaranteed)}, borrowing {borrowing(quota)}"
            for team in plan.teams.values()
            for group, quota in team.quotas.items()
        }
        for plan in (old, new)
    )
    for team, group in sorted(before.keys() | after.keys()):
        was, now = (shares.get((team, group), "none") for shares in (before, after))
        if was != now:
            yield Change(Kind.QUOTA, f"Team {code(team)} on {code(group)}: {was} → {now}.")
    kept = {team_queue.cluster_queue for team in new.teams.values() for team_queue in team.team_queues}
    staying = [team for team in old.teams.values() if team.name in new.teams]
    if gone := {team_queue.cluster_queue for team in staying for team_queue in team.team_queues} - kept:
        yield Change(Kind.QUOTA, f"The ClusterQueue {some(gone)} takes no new jobs, and goes when its jobs have ended.")
    had = vcpu_quotas(old)
    for quota, vcpus in vcpu_quotas(new).items():
        if vcpus > had.get(quota, 0):
            name = f"{quota.name} ({quota.code})" if quota.code else code(quota.name)
            yield Change(Kind.QUOTA, f"EC2's quota {name} must allow {vcpus} vCPUs, up from {had.get(quota, 0)}.")


def _queues(old: Plan, new: Plan) -> Iterator[Change]:
    before, after = ({queue.name: queue for queue in plan.queues} for plan in (old, new))
    if removed := before.keys() - after.keys():
        yield Change(Kind.OTHER, f"No agent serves {some(removed)} any more: what is queued there stays queued.")
    for name, queue in after.items():
        if name not in before:
            shape = f"{amounts(queue.requests)} on {some(queue.group_names)}"
            yield Change(Kind.OTHER, f"Queue {code(name)} is added: {shape}.")


def _costs(old: Plan, new: Plan) -> Iterator[Change]:
    before, after = total(costs(old)), total(costs(new))
    for label, was, now in (("Idle", before.idle, after.idle), ("At the ceiling", before.ceiling, after.ceiling)):
        if step := round(now) - round(was):
            change = f"{'+' if step > 0 else '-'}{dollars(abs(step))}"
            yield Change(Kind.COST, f"{label}: about {dollars(was)} → {dollars(now)} a month ({change}).")
    if (unpriced := {*before.unpriced, *after.unpriced}) and (before != after or old.groups != new.groups):
        yield Change(Kind.COST, f"No price is known for {some(unpriced)}, which these figures leave out.")
