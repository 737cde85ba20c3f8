"""Which jobs a waiting job may evict from one node group."""

from collections.abc import Collection, Iterable, Mapping

from . import quotas
from .amounts import Amounts, minus, plus
from .board import Board, Occupant
from .model import Job, JobState
from .settings import Team


class Entitlement:
    def __init__(self, job: Job, board: Board, teams: Mapping[str, Team]) -> None:
        self._job, self._board, self._teams = job, board, teams
        self._team = teams[job.namespace]

    def list_candidates(self) -> list[Occupant]:
        """The jobs that may be evicted, each taken by itself."""
        candidates = []
        # Jobs of one team, state and size get the same answer.
        answers: dict[object, bool] = {}
        for occupant in self._board.evictable.values():
            other = occupant.job
            if other.namespace == self._job.namespace:
                is_lower = other.state == JobState.RUNNING and other.priority < self._job.priority
                is_candidate = is_lower and self._team.evicts_lower_priority
            else:
                kind = (other.namespace, other.state, *other.requests.items())
                if kind not in answers:
                    answers[kind] = self._team.reclaims and self.allows([occupant])
                is_candidate = answers[kind]
            if is_candidate:
                candidates.append(occupant)
        return candidates

    def allows(self, victims: Collection[Occupant]) -> bool:
        """Whether these candidates may all be evicted together."""
        own_use = plus(self._count_use(self._job.namespace, without=victims), self._job.requests)
        own_share = self._measure_share(self._job.namespace, own_use)
        others = {victim.job.namespace for victim in victims} - {self._job.namespace}
        return all(self._allows_from(namespace, _select(victims, namespace), own_share) for namespace in others)

    def has_quota_without(self, victims: Collection[Occupant]) -> bool:
        return self._board.has_quota_for(self._job, self._team, without=victims)

    def put_in_order(self, victims: Collection[Occupant]) -> list[Occupant]:
        """An order in which each victim's team still borrows when that victim is evicted: the largest comes last."""
        left = {
            namespace: _subtract(self._board.running[namespace], _select(victims, namespace))
            for namespace in {victim.job.namespace for victim in victims}
        }

        def rank(victim: Occupant) -> tuple[float, str]:
            job = victim.job
            return self._measure_share(job.namespace, plus(left[job.namespace], job.requests)), job.uid

        return sorted(victims, key=rank)

    def _allows_from(self, namespace: str, victims: list[Occupant], own_share: float) -> bool:
        running = [victim for victim in victims if victim.job.state == JobState.RUNNING]
        holds = [victim for victim in victims if victim.job.state != JobState.RUNNING]
        # A team's jobs that only wait must not put its running jobs at risk.
        still_running = _subtract(self._board.running[namespace], running)
        if own_share > 0:
            # A team that borrows evicts only for fairness. If the other team were left with less than this one, that
            # team would evict in return.
            return not holds and self._measure_share(namespace, still_running) >= own_share
        if not self._borrows_until_the_last(namespace, running, still_running):
            return False
        return self._borrows_until_the_last(namespace, holds, self._count_use(namespace, without=holds))

    def _borrows_until_the_last(self, namespace: str, victims: list[Occupant], left: Amounts) -> bool:
        """`left` is what the team uses once all the victims have gone."""
        return not victims or any(self._measure_share(namespace, plus(left, last.job.requests)) > 0 for last in victims)

    def _count_use(self, namespace: str, *, without: Iterable[Occupant]) -> Amounts:
        return _subtract(self._board.used[namespace], _select(without, namespace))

    def _measure_share(self, namespace: str, used: Amounts) -> float:
        return quotas.measure_share(self._teams[namespace], self._board.group, used)


def _select(occupants: Iterable[Occupant], namespace: str) -> list[Occupant]:
    return [occupant for occupant in occupants if occupant.job.namespace == namespace]


def _subtract(used: Amounts, occupants: Iterable[Occupant]) -> Amounts:
    for occupant in occupants:
        used = minus(used, occupant.job.requests)
    return used
