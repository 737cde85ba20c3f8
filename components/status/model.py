"""What `ml-platform status` knows. `--json` prints these models, and docs/status.md describes their fields."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

Unit = Literal["GPU", "CPU"]
Amount = int | float


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, alias_generator=to_camel, validate_by_name=True, serialize_by_alias=True)


class Group(_Model):
    name: str
    unit: Unit
    in_use: Amount
    free: Amount
    held: Amount
    booting: Amount
    unusable: Amount
    available: Amount
    max: Amount
    cannot_launch: bool


class Share(_Model):
    """One team's part of one group."""

    name: str
    unit: Unit
    in_use: Amount
    guaranteed: Amount


class Team(_Model):
    name: str
    namespace: str
    running_jobs: int
    waiting_jobs: int
    groups: list[Share]


class Job(_Model):
    name: str
    kind: str
    team: str
    owner: str | None
    submission: str | None
    state: str
    groups: list[str]
    pods: int
    gpus: int
    cpus: Amount
    submitted_at: datetime
    started_at: datetime | None
    place: int | None
    waits_for: str | None

    @property
    def is_waiting(self) -> bool:
        return self.state == "waiting"


class LabStatus(_Model):
    time: datetime
    """When the controller last published."""
    outage: str | None
    """What shows that the controller is down, in which case everything else is out of date."""
    groups: list[Group]
    teams: list[Team]
    jobs: list[Job]
    unlisted_jobs: int
