"""What the stack file says about node groups and teams. The stack writes this into a ConfigMap, as JSON."""

from dataclasses import dataclass, replace

from .amounts import Amounts, Json


@dataclass(frozen=True, kw_only=True)
class Pool:
    name: str
    selector: dict[str, str]
    """The labels that tell the pool's nodes from all others."""
    labels: dict[str, str]
    """Every label that is known before a node exists."""
    min: int
    max: int
    is_fallback: bool
    """Whether this is the on-demand pool of a spot group."""
    asg_pattern: str
    """A regular expression for the names of the pool's Auto Scaling groups."""


@dataclass(frozen=True, kw_only=True)
class Group:
    """A worker group."""

    name: str
    selector: dict[str, str]
    flavor_prefix: str
    """The name of the group's ResourceFlavor, without the hash that changes when the flavor does."""
    levels: list[str]
    tolerations: list[Json]
    """Kueue adds these to every pod that it admits to the group."""
    available: Amounts
    """The room of a new node."""
    max: int
    can_grow: bool
    price: float
    """What one more node adds to the bill, in dollars an hour."""
    is_last_resort: bool
    """Whether the group is woken only for a job that no other group can take."""
    pools: list[Pool]


@dataclass(frozen=True, kw_only=True)
class Quota:
    guaranteed: Amounts
    ceiling: Amounts
    """The most that the team can use at once, borrowed resources included."""


@dataclass(frozen=True, kw_only=True)
class Team:
    name: str
    weight: int
    reclaims: bool
    evicts_lower_priority: bool
    max_run_seconds: int | None
    quotas: dict[str, Quota]
    """By the name of the group."""


@dataclass(frozen=True, kw_only=True)
class RepairedGroup:
    """A worker group, with or without a topology, whose faulty nodes EKS repairs."""

    selector: dict[str, str]
    ignored_reasons: list[str]
    """The reasons of the agent's GPU condition for which a node stays in service."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    groups: dict[str, Group]
    """The groups that have a topology."""
    teams: dict[str, Team]
    """By the team's namespace."""
    cluster_queues: list[str]
    default_requests: dict[str, str]
    """What the namespaces' LimitRange gives a container that asks for nothing."""
    repaired_groups: list[RepairedGroup]
    plain_groups: dict[str, Group]
    """The groups that have no topology. The controller only reports on them."""
    plain_quotas: dict[str, dict[str, Quota]]
    """The quotas on those groups, by the team's namespace and then the name of the group."""

    def with_plain_groups(self) -> "Settings":
        teams = {
            namespace: replace(team, quotas=self.plain_quotas[namespace]) for namespace, team in self.teams.items()
        }
        return replace(self, groups=self.plain_groups, teams=teams)

    def find_group_of_flavor(self, flavor: str) -> Group | None:
        prefix = flavor.rpartition("-")[0]
        return next((group for group in self.groups.values() if group.flavor_prefix == prefix), None)


def read_settings(data: Json) -> Settings:
    teams = {
        namespace: Team(**team | {"quotas": _read_quotas(team["quotas"])}) for namespace, team in data["teams"].items()
    }
    return Settings(
        groups=_read_groups(data["groups"]),
        teams=teams,
        cluster_queues=data["cluster_queues"],
        default_requests=data["default_requests"],
        repaired_groups=[RepairedGroup(**group) for group in data["repaired_groups"]],
        plain_groups=_read_groups(data["plain_groups"]),
        plain_quotas={namespace: _read_quotas(quotas) for namespace, quotas in data["plain_quotas"].items()},
    )


def _read_groups(groups: list[Json]) -> dict[str, Group]:
    by_name = {}
    for group in groups:
        fields: Json = group | {"pools": [Pool(**pool) for pool in group["pools"]]}
        by_name[group["name"]] = Group(**fields)
    return by_name


def _read_quotas(quotas: Json) -> dict[str, Quota]:
    return {name: Quota(**quota) for name, quota in quotas.items()}
