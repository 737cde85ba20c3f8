"""Reads and plans a stack file. `check` and the Pulumi program both start here, so they refuse the same things."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import create_model

from .config import reader
from .config.aws_login import AwsLogin, read_login
from .config.parse import deep_merge, parse
from .config.problems import PROJECT, InvalidStackError, Problems, TooManyProblemsError
from .config.stack import StackConfig
from .config.values import Json, section
from .plan.derive import derive_plan
from .plan.stack import Plan
from .services import SERVICES

if TYPE_CHECKING:
    # `check` has no use for this module, and is faster if it does not load it.
    from .plan.safety.facts import Facts


@cache
def stack_model() -> type[StackConfig]:
    """The model of a whole stack file: the core's settings, and one section for each service."""
    sections: dict[str, Any] = {service.key: (service.config, section()) for service in SERVICES.all}
    return create_model("StackConfig", __base__=StackConfig, **sections)


def read_settings(file: Path) -> Json:
    """The file's `config`, keyed as the models are. Raises InvalidStackError if the file cannot be read."""
    return settings_from_bytes(reader.head_of(file), reader.project_name(file.parent))


def settings_from_bytes(content: bytes, project: str = PROJECT) -> Json:
    return reader.from_bytes(content, project, stack_model())


def plan_stack(settings: Json, stack_name: str) -> Plan:
    """Raises InvalidStackError with every problem that can be found."""
    try:
        return _plan_as_written(settings, stack_name)
    except InvalidStackError as invalid:
        # Monitoring is on without a word in the stack file, so its share in an error would be hard to guess.
        _name_monitoring_as_a_cause(invalid.problems, settings, stack_name)
        raise InvalidStackError(invalid.problems) from None


def _name_monitoring_as_a_cause(problems: Problems, settings: Json, stack_name: str) -> None:
    """Extends the fix of each error whose setting is accepted once monitoring is off."""
    try:
        _plan_as_written(settings | {"monitoring": {"enabled": False}}, stack_name)
        still_refused = set()
    except InvalidStackError as invalid:
        still_refused = {error.path for error in invalid.problems.errors}
    if () in still_refused:
        return  # Checking stopped early, so the two lists of errors cannot be compared.
    for index, problem in enumerate(problems):
        is_elsewhere = problem.path and problem.path[0] != "monitoring"
        if problem.severity == "error" and is_elsewhere and problem.path not in still_refused:
            alternative = "Or set `monitoring.enabled: false`: monitoring is on by default, and causes this error."
            problems[index] = replace(problem, fix=f"{problem.fix} {alternative}")


def _plan_as_written(settings: Json, stack_name: str) -> Plan:
    parsed = parse(settings, stack_model())
    found = Problems()
    plan = None
    with suppress(TooManyProblemsError):
        if parsed.stack:
            # An existing cluster is reached through the user's own kubeconfig, whatever the login to AWS.
            login = AwsLogin() if parsed.stack.existing_cluster else read_login(settings, found)
            plan = derive_plan(
                parsed.stack, found, stack_name=stack_name, settings=settings, login=login, declared=SERVICES
            )
            if not (parsed.problems.errors or found.errors):
                _check_named_places(plan)
    problems = parsed.with_later(found)
    if plan is None or problems.errors:
        raise InvalidStackError(problems)
    # The plan holds `found`, and should have the warnings from parsing too.
    found[:] = problems
    return plan


def _check_named_places(plan: Plan) -> None:
    if not (plan.stack.delete_data or plan.stack.leave_data):
        return
    # Imported here, so that `check` is not slowed down for a stack that names no place.
    from .plan.safety.from_plan import facts_of_plan
    from .plan.safety.kept import check_named_places

    check_named_places(plan.stack, facts_of_plan(plan), plan.problems)


def at_deployed_version(plan: Plan, deployed: "Facts") -> Plan:
    """An upgrade ends every job, so a new default version of Kubernetes is only for a new cluster."""
    if plan.stack.cluster.version or not deployed.cluster or deployed.cluster.version == plan.cluster.version:
        return plan
    return plan_stack(deep_merge(plan.settings, {"cluster": {"version": deployed.cluster.version}}), plan.stack_name)
