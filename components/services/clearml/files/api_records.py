"""Looks up ClearML's tasks, models and queues for the gate."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count

from .api_calls import Json, Server, refuse
from .team_rules import Account, ModelFacts, TaskFacts

_TASK_FIELDS = ["id", "user", "last_changed_by", "execution.queue", "type", "status", "parent", "models.output"]
_PAGE_SIZE = 200
# ClearML's own subcodes.
_INVALID_TASK_ID, _INVALID_QUEUE_ID = 101, 701


@dataclass(frozen=True, kw_only=True)
class Task(TaskFacts):
    status: str
    parent: str | None
    outputs: list[Json]
    """The `name` and `model` of each model that the task lists as an output."""

    @property
    def output_ids(self) -> list[str]:
        return [output.get("model") or "" for output in self.outputs]


@dataclass(frozen=True, kw_only=True)
class Records:
    """ClearML as one caller sees it."""

    server: Server
    accounts: Mapping[str, Account]
    caller_id: str
    authorization: str

    @property
    def caller(self) -> Account:
        return self._account(self.caller_id)

    def call(self, endpoint: str, **fields: object) -> Json:
        return self.server.call(endpoint, self.authorization, **fields)

    def require_tasks(self, ids: list[str]) -> list[Task]:
        tasks = self.find_tasks("id", ids)
        if missing := set(ids) - {task.id for task in tasks}:
            refuse(400, f"Invalid task id: id={min(missing)}", _INVALID_TASK_ID)
        return tasks

    def require_queue_names(self, ids: list[str]) -> list[str]:
        names = self._find_queue_names(ids)
        if missing := set(ids) - names.keys():
            refuse(400, f"Invalid queue id: id={min(missing)}", _INVALID_QUEUE_ID)
        return list(names.values())

    def find_tasks(self, field: str, ids: Iterable[str], **filters: object) -> list[Task]:
        """The tasks that have one of the IDs in the field."""
        found = list(self._find("tasks", field, ids, only_fields=_TASK_FIELDS, **filters))
        queue_ids = [(task.get("execution") or {}).get("queue") or "" for task in found]
        queue_names = self._find_queue_names(queue_ids)
        return [
            Task(
                id=task["id"],
                creator=self._account(task["user"]),
                last_changed_by=self._account(task.get("last_changed_by") or task["user"]),
                queue=queue_names.get(queue_id),
                is_pipeline=task.get("type") == "controller",
                status=task["status"],
                parent=task.get("parent"),
                outputs=(task.get("models") or {}).get("output") or [],
            )
            for task, queue_id in zip(found, queue_ids, strict=True)
        ]

    def find_models(self, field: str, ids: Iterable[str], **filters: object) -> list[ModelFacts]:
        return self._read_models(self._find("models", field, ids, only_fields=["id", "user", "task"], **filters))

    def find_models_by_uri(self, pattern: str) -> list[ModelFacts]:
        matches = {"fields": ["uri"], "pattern": pattern}
        return self._read_models(self._list("models", _any_=matches, only_fields=["id", "user", "task"]))

    def _read_models(self, found: Iterable[Json]) -> list[ModelFacts]:
        models = list(found)
        queues = {task.id: task.queue for task in self.find_tasks("id", (model.get("task") or "" for model in models))}
        return [
            ModelFacts(id=model["id"], creator=self._account(model["user"]), queue=queues.get(model.get("task") or ""))
            for model in models
        ]

    def _find_queue_names(self, ids: list[str]) -> dict[str, str]:
        return {queue["id"]: queue["name"] for queue in self._find("queues", "id", ids, only_fields=["id", "name"])}

    def _find(self, service: str, field: str, ids: Iterable[str], **query: object) -> Iterator[Json]:
        # The server would read a `-` or a `$` in an ID as an operator.
        plain_ids = sorted({item_id for item_id in ids if item_id.isalnum()})
        for start in range(0, len(plain_ids), _PAGE_SIZE):
            yield from self._list(service, **{field: plain_ids[start : start + _PAGE_SIZE]}, **query)

    def _list(self, service: str, **query: object) -> Iterator[Json]:
        query |= {"search_hidden": True, "order_by": ["-id"], "page_size": _PAGE_SIZE}
        for page in count():
            found = self.call(f"{service}.get_all", page=page, **query)[service]
            yield from found
            if len(found) < _PAGE_SIZE:
                return

    def _account(self, account_id: str) -> Account:
        return self.accounts.get(account_id) or Account(account_id, "A former user", is_listed=False)
