"""Finds everything that a call to ClearML's API would change, and has the teams' rules judge each part."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from urllib.parse import quote

from .api_calls import Json, read_names
from .api_records import Records, Task
from .team_rules import RefusedError, TeamRules

_ACTIONS_THAT_DELETE_TASKS = ("delete", "delete_many", "delete_runs")
_ACTIONS_THAT_DELETE_OUTPUTS = (*_ACTIONS_THAT_DELETE_TASKS, "reset", "reset_many")
_ACTIONS_THAT_CHANGE_THE_LAST_OUTPUT = ("publish", "publish_many", "update_for_task")
# The SDK puts a task's files under NAME.ID/. A report is a task too, with its images under reports/ID/.
_TASK_FOLDER = re.compile(r"[./]([0-9a-f]{32})(?=/)")


def is_change(service: str, action: str) -> bool:
    """Whether the call can change a task, a model or a queue. It then needs `Changes.check`."""
    if service == "events":
        return action.startswith(("delete", "clear_task"))
    is_read = action.startswith(("get_", "peek_", "validate_")) and action != "get_next_task"
    return service in ("models", "pipelines", "projects", "queues", "reports", "tasks") and not is_read


@dataclass(frozen=True)
class Changes:
    """Each `check_` method raises RefusedError unless the caller may make the change."""

    rules: TeamRules
    records: Records

    def check(self, service: str, action: str, items: list[Json]) -> None:
        if service == "projects":
            self._check_project(action, items)
        elif service == "models" or action == "delete_for_model":
            self._check_models(read_names(items, "model", "ids"))
            for task in self.records.find_tasks("id", read_names(items, "task")):
                self._check_task("add_or_update_model", task)
                self._check_last_output(action, items, task)
        else:
            try:
                self._check_tasks_and_queues(service, action, items)
            except RefusedError as error:
                if action == "enqueue":
                    self._fail_waiting_tasks(read_names(items, "task"), reason=str(error))
                raise

    def check_progress(self, task_or_model: str) -> None:
        """For events and workers' reports, which the server records as the last change."""
        tasks = self.records.find_tasks("id", [task_or_model])
        for task in tasks:
            self._check_task("ping", task)
        if not tasks:
            self._check_models([task_or_model])

    def refuse_files(self, paths: list[str]) -> dict[str, str]:
        """The reason for each file on the file server that the caller may not overwrite or delete."""

        @cache
        def find_reason(task_ids: tuple[str, ...], uri_pattern: str) -> str | None:
            tasks = self.records.find_tasks("id", task_ids)
            try:
                for task in tasks:
                    self.rules.check_files(self.records.caller, task)
                # A model can outlive its task, or name a file that no task made.
                for model in [] if tasks else self.records.find_models_by_uri(uri_pattern):
                    self.rules.check_model(self.records.caller, model)
            except RefusedError as error:
                return str(error)
            return None

        refusals = {}
        for path in paths:
            task_ids = tuple(_TASK_FOLDER.findall(path))
            # The SDK stores a model's address unquoted, and other clients may quote it.
            uri_pattern = "|".join(task_ids) or f"^https?://[^/]+/({re.escape(path)}|{re.escape(quote(path))})$"
            if reason := find_reason(task_ids, uri_pattern):
                refusals[path] = reason
        return refusals

    def _check_project(self, action: str, items: list[Json]) -> None:
        """Teams can share a project, and the SDK sets the tags of any project that it uses."""
        if action == "update" and not any(item.keys() & {"name", "default_output_destination"} for item in items):
            return
        projects = read_names(items, "project", "ids")
        tasks = self.records.find_tasks("project", projects, include_subprojects=True)
        with _explained("The project has work that is not yours."):
            for task in tasks:
                self._check_task("delete" if action == "delete" else "move", task)
            for model in self.records.find_models("project", projects, include_subprojects=True):
                self.rules.check_model(self.records.caller, model)
        if action == "delete":
            self._check_queued_children(tasks)

    def _check_tasks_and_queues(self, service: str, action: str, items: list[Json]) -> None:
        caller, queues = self.records.caller, self._find_queue_names(service, action, items)
        for queue in queues:
            self.rules.check_queue(caller, service, action, queue)
        if action == "remove_task" and any(item.get("update_task_status") for item in items):
            # With this field, the server also forgets which queue the task was in, as it does on a reset.
            judged_as = "reset"
        else:
            judged_as = "edit" if (service, action) == ("reports", "update") else action

        tasks = self.records.require_tasks(read_names(items, "task", "tasks", "ids"))
        for task in tasks:
            if not queues:
                self._check_task(judged_as, task)
            for queue in queues:
                self.rules.check_task(caller, judged_as, task, queue)
            self._check_last_output(action, items, task)
        if action == "delete_runs" or any(item.get("include_pipeline_steps") for item in items):
            tasks += self._check_steps(action, tasks)
        if action in _ACTIONS_THAT_DELETE_TASKS:
            self._check_queued_children(tasks)
        if action in _ACTIONS_THAT_DELETE_OUTPUTS:
            for task in tasks:
                self._unlist_others_models(task)

    def _find_queue_names(self, service: str, action: str, items: list[Json]) -> list[str]:
        ids = read_names(items, "queue")
        names = read_names(items, "queue_name", *(["name"] if service == "queues" else []))
        if action in ("enqueue", "enqueue_many", "start_pipeline") and not (ids or names):
            return [self.records.call("queues.get_default")["name"]]
        return [*names, *self.records.require_queue_names(ids)]

    def _check_steps(self, action: str, tasks: list[Task]) -> list[Task]:
        """The server takes every task whose parent is a pipeline for one of its steps. Returns the steps."""
        steps = self.records.find_tasks("parent", [task.id for task in tasks if task.is_pipeline])
        with _explained("The pipeline has a step that is not yours."):
            for step in steps:
                self._check_task(action, step)
        return steps

    def _check_queued_children(self, deleted: list[Task]) -> None:
        """The server records a task's deletion as the last change to its children, which would fail their launch."""
        with _explained("A task that was made from yours is in a queue. Try again when that task has started."):
            for child in self.records.find_tasks("parent", [task.id for task in deleted], status=["queued"]):
                self._check_task("update", child)

    def _check_last_output(self, action: str, items: list[Json], task: Task) -> None:
        if action in _ACTIONS_THAT_CHANGE_THE_LAST_OUTPUT or any(item.get("publish") for item in items):
            with _explained("This call also changes the task's last output model."):
                self._check_models(task.output_ids[-1:])

    def _unlist_others_models(self, task: Task) -> None:
        """The server deletes every model that a task lists as an output, and an imported task lists its original's."""
        models = self.records.find_models("id", task.output_ids)
        others = {model.id for model in models if not self.rules.is_owner(self.records.caller, model)}
        if others:
            kept = [output for output in task.outputs if output.get("model") not in others]
            self.records.call("tasks.edit", task=task.id, force=True, models={"output": kept})

    def _fail_waiting_tasks(self, ids: list[str], *, reason: str) -> None:
        """A pipeline only logs that a step was refused, and would wait for ever for the step to end."""
        caller = self.records.caller
        for task in self.records.find_tasks("id", ids):
            is_own_draft = task.creator.id == caller.id and task.status == "created"
            # A step may be a teammate's draft, and a pipeline stops a failed step before it tries the step again.
            is_step = task.status in ("created", "stopped") and self._is_running(task.parent)
            # Failing a task is a change, which must not hide that someone else made the last one.
            if (is_own_draft or is_step) and task.last_changed_by.id == caller.id:
                # The caller may have left the task's team since.
                self._check_task("stop", task)
                self.records.call("tasks.failed", task=task.id, force=True, status_message=reason)

    def _is_running(self, task_id: str | None) -> bool:
        return bool(self.records.find_tasks("id", [task_id or ""], status=["in_progress"]))

    def _check_task(self, action: str, task: Task) -> None:
        self.rules.check_task(self.records.caller, action, task, None)

    def _check_models(self, ids: list[str]) -> None:
        for model in self.records.find_models("id", ids):
            self.rules.check_model(self.records.caller, model)


@contextmanager
def _explained(introduction: str) -> Iterator[None]:
    """For a refusal that is about something other than what the call names."""
    try:
        yield
    except RefusedError as error:
        raise RefusedError(f"{introduction} {error}") from None
