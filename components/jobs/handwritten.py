"""Gives a hand-written manifest what a queue's tasks get: the team's mounts, secrets and logins.

What the manifest sets always wins. Its images, commands and resources are never changed.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError

from ..config.document import explain_syntax_error
from ..config.values import Json
from ..errors import UsageError
from ..manifests.names import GPU, OWNER_ANNOTATION, SUBMISSION_LABEL
from ..manifests.published import PLACEMENT_FIELDS
from .manifests import KUEUE_PREFIX, with_native_sidecars
from .sizing import SizedRequest

_MAX_BYTES = 2**20
# How to tell that two entries of a list are the same one. Entries of any other list are compared whole.
_KEYS = {"env": "name", "initContainers": "name", "volumeMounts": "mountPath", "volumes": "name"}
_FROM_MAIN_CONTAINER = ("env", "envFrom", "securityContext", "volumeMounts")


class _Metadata(BaseModel):
    labels: dict[str, str] = {}
    annotations: dict[str, str] = {}


class _Resources(BaseModel):
    limits: Json = {}


class _Container(BaseModel):
    env: list[Json] = []
    volumeMounts: list[Json] = []
    resources: _Resources = _Resources()


class _PodSpec(BaseModel):
    containers: list[_Container]
    initContainers: list[Json] = []
    volumes: list[Json] = []


class _Pod(BaseModel):
    """Only the parts that this module reads. The cluster checks the rest."""

    metadata: _Metadata = _Metadata()
    spec: _PodSpec


class _Object(BaseModel):
    apiVersion: str
    kind: str
    metadata: _Metadata


def read_manifests(file: Path) -> list[Json]:
    if file.stat().st_size > _MAX_BYTES:
        raise UsageError(f"{file} is larger than 1 MiB, which is the limit. Keep code and data out of the file.")
    try:
        manifests = [each for document in yaml.safe_load_all(file.read_bytes()) for each in _list_objects(document)]
        for manifest in manifests:
            _Object.model_validate(manifest)
            for pod in _find_pods(manifest):
                _Pod.model_validate(pod)
    except yaml.MarkedYAMLError as error:
        message, fix = explain_syntax_error(error, file.read_text(encoding="utf-8-sig", errors="replace").splitlines())
        raise UsageError(f"{file} is not valid YAML. {message} Fix: {fix}") from None
    except (yaml.YAMLError, RecursionError) as error:
        raise UsageError(f"{file} is not valid YAML: {error}") from None
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "the top level"
        reason = "It must be a map" if fault["type"] == "model_type" else fault["msg"]
        raise UsageError(f"{file} is not a Kubernetes manifest. At {where}: {reason}.") from None
    if not any(map(has_pods, manifests)):
        raise UsageError(f"{file} has no Job, nor anything else with a pod template.")
    return manifests


def _list_objects(document: Any) -> list[Any]:
    """`kubectl get` prints several objects as one List."""
    if isinstance(document, dict) and isinstance(document.get("items"), list):
        return list(document["items"])
    return [] if document is None else [document]


def has_pods(manifest: Json) -> bool:
    return any(_find_pods(manifest))


def asks_for_gpus(manifests: Sequence[Json]) -> bool:
    containers = [each for manifest in manifests for pod in _find_pods(manifest) for each in pod["spec"]["containers"]]
    return any(str(each.get("resources", {}).get("limits", {}).get(GPU, 0)) != "0" for each in containers)


def fill_in(manifest: Json, sized: SizedRequest, *, submission: str, owner: str | None) -> Json:
    filled = deepcopy(manifest)
    namespace = filled["metadata"].setdefault("namespace", sized.team.namespace)
    if namespace != sized.team.namespace:
        raise UsageError(
            f"The {filled['kind']} is for the namespace {namespace}, but queue {sized.queue.name} runs in "
            f"{sized.team.namespace}. Remove `metadata.namespace`, or choose another queue."
        )
    if not has_pods(filled):
        return filled
    template = sized.pod["metadata"]
    kueue_labels = {key: value for key, value in template["labels"].items() if key.startswith(KUEUE_PREFIX)}
    pod_labels = {key: value for key, value in template["labels"].items() if key not in kueue_labels}
    owned = {OWNER_ANNOTATION: owner} if owner else {}
    for pod in _find_pods(filled):
        _add_missing(pod, {"metadata": {"labels": pod_labels, "annotations": template["annotations"] | owned}})
        pod["metadata"]["labels"][SUBMISSION_LABEL] = submission
        _fill_in_spec(pod["spec"], with_native_sidecars(sized.pod["spec"]))
    # Kueue queues the Jobs that a CronJob makes, and not the CronJob.
    queued = filled.get("spec", {}).get("jobTemplate", filled)
    _add_missing(queued, {"metadata": {"labels": kueue_labels, "annotations": owned}})
    filled["metadata"].setdefault("labels", {})[SUBMISSION_LABEL] = submission
    return filled


def _fill_in_spec(spec: Json, template: Json) -> None:
    main, own = template["containers"][0], spec["containers"][0]
    _add_missing(own, {field: main[field] for field in _FROM_MAIN_CONTAINER if field in main})
    left_out = {"containers", "restartPolicy", "resources"}
    if "nodeSelector" in spec or "affinity" in spec:
        left_out |= set(PLACEMENT_FIELDS)
    _add_missing(spec, {field: value for field, value in template.items() if field not in left_out})


def _add_missing(written: Json, defaults: Json) -> None:
    for field, default in defaults.items():
        own = written.get(field)
        if own is None:
            written[field] = deepcopy(default)
        elif isinstance(own, list) and isinstance(default, list):
            taken = [_identify(field, entry) for entry in own]
            # The defaults come first, because a variable can refer only to an earlier one.
            written[field] = [deepcopy(entry) for entry in default if _identify(field, entry) not in taken] + own
        elif isinstance(own, dict) and isinstance(default, dict):
            _add_missing(own, default)


def _identify(field: str, entry: Json) -> object:
    return entry.get(_KEYS[field]) if field in _KEYS else entry


def _find_pods(value: object) -> Iterator[Json]:
    """A pod, or every pod template at any depth, as in a CronJob or a RayJob."""
    if isinstance(value, dict):
        if isinstance(value.get("spec"), dict) and value["spec"].get("containers"):
            yield value
        else:
            for child in value.values():
                yield from _find_pods(child)
    elif isinstance(value, list):
        for child in value:
            yield from _find_pods(child)
