"""Who the user is in the cluster, and which teams and queues the user has."""

import json
import os
import re
from dataclasses import dataclass
from functools import cached_property

from ..clients.kubectl import ForbiddenError, Kubectl
from ..config.values import Json
from ..errors import PlatformError, UsageError
from ..manifests.names import SYSTEM_NAMESPACE
from ..manifests.published import (
    FORMAT,
    PUBLISHED_QUEUE_LABEL,
    TEAMS_CONFIG_MAP,
    PublishedQueue,
    PublishedTeam,
    PublishedTeams,
)

USER_VARIABLE = "ML_PLATFORM_USER"
# The names that AWS's tools give to a role's session when nobody has chosen one.
_GENERATED_SESSION = re.compile(r"botocore-session-\d+|aws-(go-)?sdk-.*|EKSGetTokenAuth|\d+")
_NOT_A_MEMBER = (
    "You are signed in as {login}, which is in no team. Ask your operator to add your AWS role to a team's `members`."
)


@dataclass(frozen=True, kw_only=True)
class TeamQueue:
    team: PublishedTeam
    queue: PublishedQueue


class Lab:
    """The cluster of kubectl's current context, as the user sees it."""

    def __init__(self, kubectl: Kubectl) -> None:
        self.kubectl = kubectl
        user = json.loads(kubectl.run("auth", "whoami", "--output=json"))["status"]["userInfo"]
        self._login: str = user["username"]
        self._published = self._read_teams()
        self._own_teams = [team for team in self._published.teams if team.members_group in user.get("groups", [])]

    def get(self, kinds: str, selector: str) -> list[Json]:
        """The objects in the user's teams' namespaces. An admin is in no team, and gets those of every team."""
        if self._own_teams:
            namespaces = [team.namespace for team in self._own_teams]
            return [found for name in namespaces for found in self.kubectl.get(kinds, selector, namespace=name)]
        try:
            everywhere = self.kubectl.get(kinds, selector, "--all-namespaces")
        except ForbiddenError:
            raise PlatformError(_NOT_A_MEMBER.format(login=self._login)) from None
        return [found for found in everywhere if found["metadata"]["namespace"] in self._teams_by_namespace]

    def list_queues(self) -> list[TeamQueue]:
        return [
            TeamQueue(
                team=self.team_of(config_map), queue=PublishedQueue.model_validate_json(_read_content(config_map))
            )
            for config_map in self.get("configmaps", f"--selector={PUBLISHED_QUEUE_LABEL}")
        ]

    def team_of(self, resource: Json) -> PublishedTeam:
        return self._teams_by_namespace[resource["metadata"]["namespace"]]

    def find_owner(self) -> str | None:
        """The user's name in the lab. None if the AWS login does not say who the user is."""
        if chosen := os.environ.get(USER_VARIABLE):
            return chosen
        # On EKS a login is an ARN that ends in an IAM user's name or a role's session name, with `-` in place of `@`.
        session = self._login.rpartition("/")[2]
        for username, email in self._published.people.items():
            if _as_session(session) in (_as_session(username), _as_session(email or username)):
                return username
        return None if _GENERATED_SESSION.fullmatch(session) else session

    def require_owner(self) -> str:
        if owner := self.find_owner():
            return owner
        raise UsageError(
            f"Your AWS login, {self._login}, does not say who you are, and your home folder goes by your name. "
            f"Set the variable {USER_VARIABLE} to your user name in the lab."
        )

    @cached_property
    def _teams_by_namespace(self) -> dict[str, PublishedTeam]:
        return {team.namespace: team for team in self._published.teams}

    def _read_teams(self) -> PublishedTeams:
        is_too_old = "Ask your operator to upgrade the lab, and check `kubectl config current-context`."
        try:
            found = self.kubectl.get("configmap", TEAMS_CONFIG_MAP, namespace=SYSTEM_NAMESPACE)
        except ForbiddenError:
            message = _NOT_A_MEMBER.format(login=self._login)
            raise PlatformError(f"{message} If it is there already, the lab may be too old. {is_too_old}") from None
        if not found:
            raise PlatformError(f"This cluster has published no queues. {is_too_old}")
        return PublishedTeams.model_validate_json(_read_content(found[0]))


def _as_session(name: str) -> str:
    return name.lower().replace("@", "-")


def _read_content(config_map: Json) -> str:
    if FORMAT not in config_map.get("data", {}):
        raise PlatformError("The lab is newer than your copy of ml-platform. Ask your operator for the lab's version.")
    return str(config_map["data"][FORMAT])
