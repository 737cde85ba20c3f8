"""The calls of a fake of ClearML's API server. `fake_server.py` serves them.

The fake answers the calls that ClearML's Kubernetes glue, its agent, `Task.launch_multi_node` and
examples/experiment.py make, and refuses other calls. It knows queues, projects, tasks, console lines and last scalars,
and enough of models for the gate's questions. The tests that use the fake also run against the real server.
"""

import copy
import hashlib
import re
import time
from typing import Any
from uuid import uuid4

Json = dict[str, Any]

_ACCEPTED_AND_IGNORED = ("debug.ping", "workers.", "tasks.ping")
_CLONED_FIELDS = ("container", "hyperparams", "output", "project", "script", "system_tags", "type")
_MAX_PAGE_SIZE = 500
_NOT_EDITED = ("force", "last_changed_by", "task", "user")
_NEW_STATUS = {
    "started": "in_progress",
    "stopped": "stopped",
    "completed": "completed",
    "failed": "failed",
}
# The statuses from which a task can reach each status, unless the call has `force`.
_REACHED_FROM = {
    "queued": ("created", "stopped", "failed", "queued"),
    "in_progress": ("created", "queued", "stopped", "completed", "in_progress"),
    "stopped": ("queued", "in_progress", "failed", "stopped"),
    "completed": ("in_progress", "stopped", "completed"),
    "failed": ("in_progress", "stopped", "failed"),
}


class RefusedError(Exception):
    pass


class Api:
    """The fake's state and calls. The method SERVICE_ACTION answers the call SERVICE.ACTION."""

    def __init__(self, state: Json) -> None:
        self.tasks: dict[str, Json] = state.setdefault("tasks", {})
        self.queues: dict[str, Json] = state.setdefault("queues", {})
        self.projects: dict[str, Json] = state.setdefault("projects", {})
        self.models: dict[str, Json] = state.setdefault("models", {})
        self.events: list[Json] = state.setdefault("events", [])

    def answer(self, call: str, requests: list[Json], caller: str) -> Json:
        """`caller` is the ID of the account that makes the call."""
        data = self._answer(call, requests)
        if call in ("tasks.create", "tasks.clone"):
            self.tasks[data["id"]] |= {"user": caller, "last_changed_by": caller}
        elif call == "models.create":
            self.models[data["id"]]["user"] = caller
        elif call.startswith(("tasks.", "events.add", "workers.status_report")) and not call.startswith("tasks.get_"):
            for task_id in {str(request.get("task")) for request in requests} & self.tasks.keys():
                self.tasks[task_id]["last_changed_by"] = caller
        return data

    def _answer(self, call: str, requests: list[Json]) -> Json:
        service, _, action = call.partition(".")
        if call == "workers.status_report" and (task := self.tasks.get(requests[0].get("task", ""))):
            task["last_worker"] = requests[0]["worker"]
        if call.startswith(_ACCEPTED_AND_IGNORED):
            return {}
        if call == "events.add_batch":
            self.events += [{"timestamp": int(time.time() * 1000)} | event for event in requests]
            for event in requests:
                self._record_last_scalar(event)
            return {"added": len(requests), "errors": 0}
        if service == "tasks" and action in _NEW_STATUS:
            return self._set_status(requests[0], _NEW_STATUS[action])
        if (method := getattr(self, f"{service}_{action}", None)) is None:
            raise RefusedError(f"The sandbox's fake of ClearML does not know {call}.")
        return dict(method(requests[0]))

    def queues_create(self, request: Json) -> Json:
        queue = {"id": uuid4().hex, "name": request["name"], "tags": [], "entries": [], "metadata": {}}
        self.queues[str(queue["id"])] = queue
        return {"id": queue["id"]}

    def queues_get_all(self, request: Json) -> Json:
        named = [queue for queue in self.queues.values() if re.search(request.get("name") or "", queue["name"])]
        found = [queue for queue in named if queue["id"] in (request.get("id") or self.queues)]
        return {"queues": [{key: queue[key] for key in ("id", "name", "tags")} for queue in found]}

    def queues_get_by_id(self, request: Json) -> Json:
        return {"queue": self.queues[request["queue"]]}

    def queues_get_default(self, _request: Json) -> Json:
        (queue,) = (queue for queue in self.queues.values() if "default" in queue.get("system_tags", []))
        return {"id": queue["id"], "name": queue["name"]}

    def queues_get_next_task(self, request: Json) -> Json:
        entries = self.queues[request["queue"]]["entries"]
        if not entries or request.get("task", entries[0]["task"]) != entries[0]["task"]:
            return {}
        task = self.tasks.get(entries[0]["task"], {})
        if task.get("status") == "stopped":
            task["status"] = "queued"
        return {"entry": entries.pop(0)}

    def queues_add_task(self, request: Json) -> Json:
        self.queues[request["queue"]]["entries"].append({"task": request["task"]})
        self.tasks[request["task"]]["execution"]["queue"] = request["queue"]
        return {"added": 1}

    def queues_remove_task(self, request: Json) -> Json:
        self.queues[request["queue"]]["entries"].remove({"task": request["task"]})
        return {"removed": 1}

    def queues_move_task_to_front(self, request: Json) -> Json:
        self.queues_remove_task(request)
        self.queues[request["queue"]]["entries"].insert(0, {"task": request["task"]})
        return {"position": 0}

    def queues_add_or_update_metadata(self, request: Json) -> Json:
        self.queues[request["queue"]]["metadata"] |= {item["key"]: item for item in request["metadata"]}
        return {"updated": 1}

    def queues_delete_metadata(self, request: Json) -> Json:
        for key in request["keys"]:
            self.queues[request["queue"]]["metadata"].pop(key, None)
        return {"updated": 1}

    def projects_create(self, request: Json) -> Json:
        project = {"id": uuid4().hex} | request
        self.projects[project["id"]] = project
        return {"id": project["id"]}

    def projects_get_all(self, request: Json) -> Json:
        named = [project for project in self.projects.values() if re.search(request.get("name") or "", project["name"])]
        return {"projects": [project for project in named if project["id"] in (request.get("id") or self.projects)]}

    def projects_get_by_id(self, request: Json) -> Json:
        return {"project": self.projects[request["project"]]}

    def tasks_create(self, request: Json) -> Json:
        task: Json = {
            "id": uuid4().hex,
            "status": "created",
            "execution": {},
            "container": {},
            "output": {"destination": request["output_dest"]} if request.get("output_dest") else {},
            "system_tags": [],
        } | request
        self.tasks[task["id"]] = task
        return {"id": task["id"]}

    def tasks_get_all(self, request: Json) -> Json:
        shows_hidden = request.get("search_hidden") or "id" in request
        tasks = [task for task in self.tasks.values() if shows_hidden or "hidden" not in task["system_tags"]]
        return {"tasks": self._search(tasks, request)}

    def tasks_get_by_id(self, request: Json) -> Json:
        return {"task": self.tasks[request["task"]]}

    def tasks_edit(self, request: Json) -> Json:
        task, edits = self.tasks[request["task"]], {key: request[key] for key in request.keys() - _NOT_EDITED}
        if "models" in edits:
            edits["models"] = task.get("models", {}) | edits["models"]
        if "execution" in edits:
            edits["execution"] = task["execution"] | edits["execution"] if edits["execution"] is not None else {}
        task |= edits
        return {"updated": 1}

    tasks_update = tasks_edit

    def tasks_clone(self, request: Json) -> Json:
        original = self.tasks[request["task"]]
        clone = {key: copy.deepcopy(original[key]) for key in _CLONED_FIELDS if key in original}
        clone["name"] = request.get("new_task_name") or original["name"]
        clone["parent"] = request.get("new_task_parent") or original.get("parent") or original["id"]
        return self.tasks_create(clone)

    def tasks_set_requirements(self, request: Json) -> Json:
        self.tasks[request["task"]]["script"]["requirements"] = request["requirements"]
        return {"updated": 1}

    def tasks_edit_hyper_params(self, request: Json) -> Json:
        sections = self.tasks[request["task"]].setdefault("hyperparams", {})
        for parameter in request["hyperparams"]:
            sections.setdefault(parameter["section"], {})[parameter["name"]] = parameter
        return {"updated": 1}

    def tasks_add_or_update_artifacts(self, request: Json) -> Json:
        execution = self.tasks[request["task"]]["execution"]
        by_key = {artifact["key"]: artifact for artifact in execution.get("artifacts", []) + request["artifacts"]}
        execution["artifacts"] = list(by_key.values())
        return {"updated": 1}

    def tasks_enqueue(self, request: Json) -> Json:
        task, queue = self.tasks[request["task"]], self.queues[request["queue"]]
        if {"task": task["id"]} in queue["entries"]:
            raise RefusedError("Task is already in the queue")
        answer = self._set_status(request, "queued")
        self._unqueue(task["id"])
        queue["entries"].append({"task": task["id"]})
        task["execution"]["queue"] = queue["id"]
        task["system_tags"] = [tag for tag in task["system_tags"] if tag != "development"]
        return answer | {"queued": 1}

    def tasks_stop(self, request: Json) -> Json:
        """The server only asks for a running task to stop, and the task's agent does the rest."""
        task = self.tasks[request["task"]]
        if task["status"] != "queued" and "last_worker" in task and "development" not in task["system_tags"]:
            return self._set_status(request | {"status_message": "stopping"}, task["status"])
        self._unqueue(task["id"])
        return self._set_status(request, "stopped")

    def tasks_dequeue(self, request: Json) -> Json:
        self._unqueue(request["task"])
        if self.tasks[request["task"]]["status"] not in ("queued", "in_progress"):
            return {"updated": 0}
        return self._set_status(request | {"force": True}, request.get("new_status") or "created")

    def tasks_reset(self, request: Json) -> Json:
        self._unqueue(request["task"])
        self.tasks[request["task"]]["execution"].pop("queue", None)
        return self._set_status(request | {"force": True}, "created")

    def tasks_delete(self, request: Json) -> Json:
        if self.tasks[request["task"]]["status"] != "created" and not request.get("force"):
            raise RefusedError("Task cannot be deleted: due to status, use force=True")
        self._unqueue(self.tasks.pop(request["task"])["id"])
        return {"deleted": True}

    def models_create(self, request: Json) -> Json:
        model = {"id": uuid4().hex} | request
        self.models[model["id"]] = model
        return {"id": model["id"]}

    def models_get_all(self, request: Json) -> Json:
        return {"models": self._search(list(self.models.values()), request)}

    def events_get_task_log(self, request: Json) -> Json:
        return {
            "events": [event for event in self.events if (event["task"], event["type"]) == (request["task"], "log")]
        }

    def _search(self, items: list[Json], request: Json) -> list[Json]:
        """One page of the tasks or models that match."""
        if not request.keys() & {"id", "parent", "include_subprojects", "_any_"}:
            raise RefusedError("The sandbox's fake of ClearML does not know this search.")
        wanted = {field: request[field] for field in ("id", "parent", "project", "status") if request.get(field)}
        wanted = {field: values if isinstance(values, list) else [values] for field, values in wanted.items()}
        if request.get("include_subprojects"):
            names = tuple(f"{project['name']}/" for key, project in self.projects.items() if key in wanted["project"])
            wanted["project"] += [key for key, project in self.projects.items() if project["name"].startswith(names)]
        found = [item for item in items if all(item.get(field) in values for field, values in wanted.items())]
        if text := request.get("_any_"):
            found = [item for item in found if any(re.search(text["pattern"], item[key]) for key in text["fields"])]
        size = min(request.get("page_size") or _MAX_PAGE_SIZE, _MAX_PAGE_SIZE)
        page, fields = found[(request.get("page") or 0) * size :][:size], request.get("only_fields")
        return [_keep_only(item, ["id", *fields]) if fields else copy.deepcopy(item) for item in page]

    def _record_last_scalar(self, event: Json) -> None:
        if event.get("type") == "training_stats_scalar" and event["task"] in self.tasks:
            metric, variant = (hashlib.md5(event[key].encode()).hexdigest() for key in ("metric", "variant"))
            last = self.tasks[event["task"]].setdefault("last_metrics", {}).setdefault(metric, {})
            last[variant] = {key: event[key] for key in ("metric", "variant", "value")}

    def _unqueue(self, task_id: str) -> None:
        for queue in self.queues.values():
            queue["entries"] = [entry for entry in queue["entries"] if entry["task"] != task_id]

    def _set_status(self, request: Json, status: str) -> Json:
        current = self.tasks[request["task"]]["status"]
        if not request.get("force") and current not in _REACHED_FROM[status]:
            raise RefusedError(f"Invalid status change from {current} to {status}")
        details = {key: request.get(key, "") for key in ("status_reason", "status_message")}
        self.tasks[request["task"]] |= details | {"status": status}
        return {"updated": 1}


def _keep_only(source: Json, fields: list[str]) -> Json:
    """A copy with only the named fields. A name with dots reaches into a field."""
    kept = {}
    for key, value in source.items():
        inner = [field.removeprefix(f"{key}.") for field in fields if field.startswith(f"{key}.")]
        if key in fields:
            kept[key] = copy.deepcopy(value)
        elif inner and isinstance(value, dict):
            kept[key] = _keep_only(value, inner)
    return kept
