"""Says who uses a node group with a topology, from the capacity controller's status."""

from ..config.values import Json
from ..manifests.requests import Amounts, total
from ..pods.capacity.objects import is_true
from .facts import Facts, format_amount, get_assigned_flavor, join_words

_MAX_TEAMS = 6


class GroupUsage:
    """One group, as a waiting job sees it. The methods return whole sentences."""

    def __init__(self, facts: Facts, name: str) -> None:
        self._facts, self._name = facts, name
        self._group = facts.controller.groups[name]
        self._teams: dict[str, Json] = self._group["teams"]
        namespace = facts.subject["metadata"]["namespace"]
        self._own_name = next(team for team in self._teams if self._teams[team]["namespace"] == namespace)
        self.own_team = self._teams[self._own_name]

    def describe_limit(self) -> str:
        ceiling = self.own_team["ceiling"]
        resource = self._find_scarcest_resource([self.own_team], ceiling)
        return (
            f"The job would pass its team's limit in group {self._name}, which is "
            f"{format_amount(resource, ceiling.get(resource, 0))}, borrowing included: it needs "
            f"{format_amount(resource, self._facts.total_requests[resource])}, and "
            f"{self._describe_team(self._own_name, resource)}. The job starts when other jobs of its team end."
        )

    def describe_holders(self) -> list[str]:
        """Returns no sentence about a group that nobody uses."""
        whole_group = {resource: amount * self._group["max"] for resource, amount in self._group["available"].items()}
        resource = self._find_scarcest_resource(list(self._teams.values()), whole_group)
        claims = {name: _add_up_claims([team]).get(resource, 0) for name, team in self._teams.items()}
        holders = sorted((name for name in claims if claims[name]), key=lambda name: -claims[name])
        if not holders:
            return []
        clauses = [self._describe_team(name, resource) for name in holders[:_MAX_TEAMS]]
        if len(holders) > _MAX_TEAMS:
            clauses.append(f"other teams use less, and there are {len(holders)} in all")
        needed = format_amount(resource, self._facts.total_requests[resource])
        return [f"The job needs {needed}, and {'; '.join(clauses)}.", *self.name_own_jobs(), self._describe_claim()]

    def name_own_jobs(self) -> list[str]:
        """The status names no job, and a member can read only the Workloads of their own team."""
        # An edit of the group changes the hash at the end of its flavor's name, and running jobs keep the old name.
        prefixes = {group.flavor.rpartition("-")[0] for group in self._facts.offered_groups if group.name == self._name}
        names = [
            _name_owner(workload)
            for workload in self._facts.team_workloads
            if (get_assigned_flavor(workload) or "").rpartition("-")[0] in prefixes
            and not is_true(workload, "Finished")
            and not is_true(workload, "Evicted")
        ]
        return [f"Its own team runs {join_words(sorted(names))} there."] if names else []

    def _describe_team(self, name: str, resource: str) -> str:
        team = self._teams[name]
        used, guaranteed, starting, held = (
            team[key].get(resource, 0) for key in ("used", "guaranteed", "starting", "held")
        )
        clause = (
            f"team {name} is using {format_amount(resource, used)} against a guarantee of "
            f"{format_amount(resource, guaranteed)}"
        )
        if starting:
            clause += f", and is about to start jobs that need {format_amount(resource, starting)}"
        if held:
            clause += f" (room for {format_amount(resource, held)} is held for them)"
        return clause

    def _describe_claim(self) -> str:
        """Says why nothing is evicted for the job."""
        with_job = total([_add_up_claims([self.own_team]), self._facts.total_requests])
        guaranteed = self.own_team["guaranteed"]
        for resource in self._facts.total_requests:
            if with_job[resource] > guaranteed.get(resource, 0):
                return (
                    f"The job would take its team past its guarantee of "
                    f"{format_amount(resource, guaranteed.get(resource, 0))}, so it has to borrow."
                )
        if not self.own_team["reclaims"]:
            return "The job is within its team's guarantee, but the team has preemption.reclaim switched off."
        return "The job is within its team's guarantee, but evicting borrowed work would not make room for it."

    def _find_scarcest_resource(self, teams: list[Json], limit: Amounts) -> str:
        """The first of the job's resources that would pass the limit, or else the one that would come closest."""
        with_job = total([_add_up_claims(teams), self._facts.total_requests])
        parts = {name: with_job[name] / max(limit.get(name, 0), 1) for name in self._facts.total_requests}
        return next((resource for resource in parts if parts[resource] > 1), max(parts, key=parts.__getitem__))


def _add_up_claims(teams: list[Json]) -> Amounts:
    return total(team[key] for team in teams for key in ("used", "starting"))


def _name_owner(workload: Json) -> str:
    """For example `job/train`, which `why` and kubectl accept."""
    owners = workload["metadata"].get("ownerReferences", [])
    if not owners:
        return f"workload/{workload['metadata']['name']}"
    return f"{owners[0]['kind'].lower()}/{owners[0]['name']}"
