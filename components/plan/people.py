"""The people who log in, and the teams whose rights each of them has."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..config.logins import EMAIL_ADDRESS
from ..config.problems import Problems, choose
from ..config.stack import StackConfig
from .scheduling.teams import TeamPlan


@dataclass(frozen=True, kw_only=True)
class Person:
    """One entry of `users`."""

    username: str
    name: str
    email: str | None
    """In lower case. Single sign-on knows a person by this address."""
    teams: tuple[str, ...]


def plan_people(stack: StackConfig, teams: Mapping[str, TeamPlan], problems: Problems) -> dict[str, Person]:
    """By user name, in alphabetical order."""
    people = {}
    for username, user in sorted(stack.users.items()):
        for team in user.teams:
            if team not in teams:
                problems.error(
                    ("users", username, "teams"),
                    f"The stack has no team named `{team}`.",
                    fix=choose(team, teams),
                    follows_from=("teams",),
                )
        key_as_address = username.lower() if EMAIL_ADDRESS.fullmatch(username) else None
        people[username] = Person(
            username=username,
            name=user.name or username,
            email=user.email or key_as_address,
            teams=tuple(team for team in teams if team in user.teams or len(teams) == 1),
        )
    _refuse_shared_addresses(people, problems)
    _warn_of_people_without_a_team(stack, teams, problems)
    return people


def _refuse_shared_addresses(people: Mapping[str, Person], problems: Problems) -> None:
    first_with_address: dict[str, str] = {}
    for person in people.values():
        if person.email is None:
            continue
        first = first_with_address.setdefault(person.email, person.username)
        if first != person.username:
            problems.error(
                ("users", person.username),
                f"The user `{first}` has the same e-mail address, {person.email}. Capital letters make no difference.",
                fix="keep one entry for each person, and list all of the person's teams in it.",
            )


def _warn_of_people_without_a_team(stack: StackConfig, teams: Mapping[str, TeamPlan], problems: Problems) -> None:
    # `teams: []` says that the person is meant to have no team.
    usernames = [username for username, user in stack.users.items() if "teams" not in user.model_fields_set]
    if len(teams) < 2 or not usernames:
        return
    others = f" The same goes for {len(usernames) - 1} more of the users." if len(usernames) > 1 else ""
    problems.warn(
        ("users", usernames[0]),
        f"The stack has {len(teams)} teams, and this user is in none. So the user can read results, but cannot run "
        f"tasks in any queue.{others}",
        fix=f"add `teams: [{next(iter(teams))}]` with the user's teams, or `teams: []` for someone who only reads.",
    )
