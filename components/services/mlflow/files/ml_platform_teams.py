"""Keeps teams apart in MLflow's server. The server imports this module for its `authorization_function`.

Everyone may read, and MLflow's own permissions say who may change an experiment, a registered model or a prompt. This
module adds three rules:

1. A person has the permissions of their teams' accounts, and those accounts may edit whatever the person creates.
2. A run, a logged model or a trace is changed only by its owners, whichever experiment it is in.
3. Everyone may add such records to a shared experiment.

MLflow has no setting for these rules, so the module replaces some of MLflow's functions. If one is missing or has other
parameters, the import fails. The pod's init container tries the import, so such a server never starts.
"""

import functools
import inspect
import os
import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any
from urllib.parse import unquote

import ml_platform_owners as owners
from flask import g, has_request_context
from ml_platform_owners import LOGGED_MODEL, RUN, TEAMS, TRACE
from mlflow.exceptions import MlflowException
from mlflow.protos.databricks_pb2 import PERMISSION_DENIED
from mlflow.protos.service_pb2 import CreateExperiment, CreateLoggedModel
from mlflow.server import auth
from mlflow.server.auth.sqlalchemy_store import SqlAlchemyStore as AuthStore
from mlflow.server.handlers import _get_request_message, _get_tracking_store
from mlflow.store.tracking.sqlalchemy_store import SqlAlchemyStore as TrackingStore

Function = Callable[..., Any]
Validator = Callable[[], bool]

_DEFAULT_EXPERIMENT_ID = "0"
# Every team's first script, from the platform's docs, logs to this experiment.
_TUTORIAL_EXPERIMENT = "first-steps"
# FastAPI serves the route for spans, so Flask's `g` does not have the sender there. Unset for an admin.
_span_sender: ContextVar[str | None] = ContextVar("span_sender", default=None)


def _replaces(holder: object, name: str) -> Callable[[Function], None]:
    """The new function gets MLflow's function as its first argument, and then the same arguments as that function."""

    def replace(new: Function) -> None:
        original = getattr(holder, name)
        if list(inspect.signature(original).parameters) != list(inspect.signature(new).parameters)[1:]:
            raise ImportError(f"This version of MLflow cannot keep teams apart: `{name}` has other parameters.")

        @functools.wraps(original)
        def call(*args: Any, **kwargs: Any) -> Any:
            return new(original, *args, **kwargs)

        setattr(holder, name, call)

    return replace


def _sender() -> str | None:
    return str(g.mlflow_authenticated_user) if has_request_context() else _span_sender.get()


# Rule 1: a team's permissions.


@functools.cache
def _team_user_ids() -> dict[int, list[int]]:
    """By user ID. Accounts and teams change only with a deploy, which replaces this process."""
    ids = {user.username: user.id for user in auth.store.list_users()}
    return {ids[name]: [ids[team] for team in TEAMS.get(name, []) if team != name and team in ids] for name in ids}


@_replaces(AuthStore, "list_grants")
def _list_grants_with_teams(
    original: Function, self: Any, user_id: int, workspace: str, resource_types: Any
) -> list[Any]:
    holders = [user_id, *_team_user_ids().get(user_id, [])]
    return [grant for holder in holders for grant in original(self, holder, workspace, resource_types)]


@_replaces(AuthStore, "list_user_roles")
def _list_roles_with_teams(original: Function, self: Any, user_id: int) -> list[Any]:
    """The web UI learns from this list what to offer the person."""
    return [role for holder in (user_id, *_team_user_ids().get(user_id, [])) for role in original(self, holder)]


@_replaces(AuthStore, "grant_user_permission")
def _grant_to_creator_and_teams(
    original: Function, self: Any, username: str, resource_type: str, resource_pattern: str, permission: str
) -> None:
    """MLflow calls this only to give a new thing to its creator."""
    for team in TEAMS.get(username, []):
        original(self, team, resource_type, resource_pattern, "EDIT")
    original(self, username, resource_type, resource_pattern, permission)


# Rule 2: noting who makes each record.


def _note_maker_of_result(method: str, kind: str, get_id: Callable[[Any], str]) -> None:
    original = getattr(TrackingStore, method)

    @functools.wraps(original)
    def create(*args: Any, **kwargs: Any) -> Any:
        created = original(*args, **kwargs)
        if sender := _sender():
            owners.note_maker(kind, get_id(created), sender)
        return created

    setattr(TrackingStore, method, create)


_note_maker_of_result("create_run", RUN, lambda run: run.info.run_id)
_note_maker_of_result("create_logged_model", LOGGED_MODEL, lambda model: model.model_id)
_note_maker_of_result("deprecated_start_trace_v2", TRACE, lambda trace: trace.request_id)


def _claim_trace(trace_id: str, experiment_id: str) -> None:
    """A client chooses a trace's ID, and MLflow overwrites a trace that the experiment already has under that ID."""
    sender = _sender()
    if not sender:
        return
    trace = owners.find(TRACE, trace_id)
    if trace is None:
        owners.note_maker(TRACE, trace_id, sender)
        trace = owners.Record(TRACE, trace_id, experiment_id)
    if not owners.may(sender, "update", trace) and not auth.store.get_user(sender).is_admin:
        raise MlflowException(f"The trace {trace_id} belongs to another team.", PERMISSION_DENIED)


@_replaces(TrackingStore, "start_trace")
def _start_own_trace(original: Function, self: Any, trace_info: Any) -> Any:
    _claim_trace(trace_info.trace_id, trace_info.experiment_id)
    return original(self, trace_info)


@_replaces(TrackingStore, "log_spans")
def _log_own_spans(
    original: Function, self: Any, location: str, spans: list[Any], tracking_uri: str | None = None
) -> Any:
    for trace_id in {span.trace_id for span in spans}:
        _claim_trace(trace_id, location)
    return original(self, location, spans, tracking_uri)


# Rule 2: changing a record.


def _sender_may(action: str, kind: str, record_id: str) -> bool:
    return bool(owners.may(g.mlflow_authenticated_user, action, owners.find(kind, record_id)))


@_replaces(auth, "_authorize_run_id_as")
def _authorize_run(original: Function, username: str, run_id: str, action: str) -> Any:
    if action == "read":
        return original(username, run_id, action)
    return owners.may(username, action, owners.find(RUN, run_id))


@_replaces(auth, "_authorize_logged_model_id")
def _authorize_logged_model(original: Function, model_id: str, action: str) -> Any:
    return original(model_id, action) if action == "read" else _sender_may(action, LOGGED_MODEL, model_id)


@_replaces(auth, "_authorize_trace")
def _authorize_trace(original: Function, trace_id: str, action: str) -> Any:
    return original(trace_id, action) if action == "read" else _sender_may(action, TRACE, trace_id)


@_replaces(auth, "_validate_can_update_run_and_models")
def _authorize_run_and_models(_original: Function, model_ids: set[str]) -> bool:
    return auth.validate_can_update_run() and all(_sender_may("update", LOGGED_MODEL, each) for each in model_ids)


def _may_use_artifacts(username: str, action: str, path: str | None, ask_mlflow: Validator) -> bool:
    if action == "read":
        return ask_mlflow()
    target = auth._parse_artifact_auth_target(path)
    if target.invalid or target.skill_namespace:
        return ask_mlflow()
    for record, folder in owners.find_in_path(target.relative_path or ""):
        if record.artifact_uri.endswith(f"/{folder}"):
            return bool(owners.may(username, action, record))
    # `manage` deletes a whole folder, and one above the records' folders could hold the files of several teams.
    return action == "update" and ask_mlflow()


@_replaces(auth, "_authorize_flask_artifact_proxy")
def _authorize_artifacts_in_flask(original: Function, action: str) -> bool:
    path = auth._artifact_proxy_path()
    return _may_use_artifacts(g.mlflow_authenticated_user, action, path, lambda: original(action))


@_replaces(auth, "_authorize_fastapi_artifact_proxy")
def _authorize_artifacts_in_fastapi(
    original: Function, path: str, username: str, query_path: str | None, action: str
) -> bool:
    artifact_path = auth._effective_artifact_proxy_path(path, query_path)
    return _may_use_artifacts(username, action, artifact_path, lambda: original(path, username, query_path, action))


# Rule 3: shared experiments.


def _is_shared(experiment_id: str) -> bool:
    """A pipeline's controller logs in with a shared account. Its steps must be able to log to its experiment."""
    return (
        str(experiment_id) == _DEFAULT_EXPERIMENT_ID
        or _get_tracking_store().get_experiment(experiment_id).name == _TUTORIAL_EXPERIMENT
        or any(auth._get_experiment_permission(experiment_id, name).can_manage for name in owners.SHARED_ACCOUNTS)
    )


@_replaces(auth, "_authorize_create_in_experiment_as")
def _authorize_new_record(
    original: Function, username: str, experiment_id: str, created_type: str, extra: Any = ()
) -> bool:
    if not has_request_context():
        _span_sender.set(username)
    if original(username, experiment_id, created_type, extra):
        return True
    return created_type in (RUN, LOGGED_MODEL, TRACE) and _is_shared(experiment_id)


# The routes whose checks go through none of the functions above. MLflow calls a route's check its validator.


def _may_assess(_validator: Validator) -> bool:
    return _sender_may("update", TRACE, auth._get_request_param("trace_id"))


def _may_create_experiment(validator: Validator) -> bool:
    """With its artifacts inside a record's folder, the experiment's runs would add files to that record."""
    location = unquote(_get_request_message(CreateExperiment()).artifact_location).partition("?")[0]
    return validator() and not any(owners.find_in_path(location))


def _may_log_model(validator: Validator) -> bool:
    """A team's run in another team's experiment can still log its model."""
    if validator():
        return True
    message = _get_request_message(CreateLoggedModel())
    run = owners.find(RUN, message.source_run_id)
    return bool(run and run.experiment_id == message.experiment_id and _sender_may("update", RUN, run.id))


def _may_add_to_new_parent(validator: Validator) -> bool:
    """MLflow grants permissions just after it creates an experiment or a model. A sweep's tasks can arrive between."""
    if validator():
        return True
    time.sleep(1)
    return validator()


_CHECKS: dict[Validator, Callable[[Validator], bool]] = {
    auth.validate_can_create_assessment: _may_assess,
    auth.validate_can_update_assessment: _may_assess,
    auth.validate_can_delete_assessment: _may_assess,
    auth.validate_can_create_experiment: _may_create_experiment,
    auth.validate_can_create_logged_model: _may_log_model,
    auth.validate_can_create_run: _may_add_to_new_parent,
    auth.validate_can_create_model_version: _may_add_to_new_parent,
}


@_replaces(auth, "_find_validator")
def _find_validator(original: Function, req: Any) -> Any:
    validator = original(req)
    return functools.partial(_CHECKS[validator], validator) if validator in _CHECKS else validator


if "ML_PLATFORM_TOKEN_KEY" in os.environ:
    import ml_platform_tokens

    authenticate = ml_platform_tokens.authenticate
else:
    authenticate = auth.authenticate_request_basic_auth
    # The web UI offers "log out" and "change password" only while the setting names MLflow's own function.
    auth.auth_config = auth.auth_config._replace(authorization_function=auth.DEFAULT_AUTHORIZATION_FUNCTION)
