"""Builds the Kubernetes objects of a submission from a queue's pod template."""

import base64
import secrets
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from ..config.values import Json
from ..manifests.names import OWNER_ANNOTATION, SUBMISSION_LABEL, slug
from ..manifests.pod_merge import merge_pods
from ..manifests.pods import env, scratch
from ..plan.scheduling.job_pod import REPLACE_LOST_PODS
from .sizing import Sized

CODE_FOLDER = "/ml-platform/code"
KUEUE_PREFIX = "kueue.x-k8s.io/"
_UPLOAD_FOLDER = "/ml-platform/upload"
# A Secret holds 1 MiB.
_PART_BYTES = 1_000_000
_KEEP_SECONDS = 24 * 3600
_TORCH_PORT = "29500"
_NODE_RANK = {"fieldRef": {"fieldPath": "metadata.annotations['batch.kubernetes.io/job-completion-index']"}}

# The steps of the pod's start script. The user's command follows the script as arguments, so no shell ever reads it.
_UNPACK = f"cat {_UPLOAD_FOLDER}/part-* | tar -xzf -"
# As any user but root, pip puts programs such as torchrun in the home folder.
_EXTEND_PATH = 'export PATH="$HOME/.local/bin:$PATH"'
_INSTALL = (
    "echo Installing requirements.txt; PIP_BREAK_SYSTEM_PACKAGES=1 PIP_ROOT_USER_ACTION=ignore "
    "python3 -m pip install --quiet --disable-pip-version-check --no-warn-script-location -r requirements.txt"
)


@dataclass(frozen=True, kw_only=True)
class Submission:
    name: str
    sized: Sized
    owner: str | None
    command: Sequence[str]
    archive: bytes | None
    installs_requirements: bool = False
    variables: Mapping[str, str] = field(default_factory=dict)

    @property
    def namespace(self) -> str:
        return self.sized.team.namespace

    @property
    def parts(self) -> dict[str, bytes]:
        """The archive, cut up to fit into Secrets, by each Secret's name."""
        archive = self.archive or b""
        return {
            f"{self.name}-code-{number:02}": archive[start : start + _PART_BYTES]
            for number, start in enumerate(range(0, len(archive), _PART_BYTES))
        }


def make_name(start: str) -> str:
    """A name that no other submission has. It also names a Service, so it must start with a letter."""
    plain = slug(start)[:30].rstrip("-")
    if not plain[:1].isalpha():
        plain = f"job-{plain}".rstrip("-")
    # With a letter first, the suffix cannot be taken for the index of a sweep's run.
    return f"{plain}-{secrets.choice('abcdef')}{secrets.token_hex(2)}"


def build_job(submission: Submission, job_name: str, index: int | None = None) -> Json:
    """`index` is given for a run of a sweep."""
    sized = submission.sized
    pod = _build_pod(submission, job_name, index)
    labels = pod["metadata"]["labels"]
    # Kueue reads its labels from the Job, and not from the Job's pods.
    job_labels = {key: labels.pop(key) for key in list(labels) if key.startswith(KUEUE_PREFIX)}
    spec: Json = {
        "backoffLimit": 0,
        "podFailurePolicy": REPLACE_LOST_PODS,
        "ttlSecondsAfterFinished": _KEEP_SECONDS,
        "template": pod,
    }
    if sized.seconds:
        # Kubernetes does not count the time for which Kueue keeps the Job suspended.
        spec["activeDeadlineSeconds"] = sized.seconds
    if sized.nodes > 1:
        spec |= {"completionMode": "Indexed", "completions": sized.nodes, "parallelism": sized.nodes}
    metadata = build_metadata(submission, job_name)
    metadata["labels"] |= job_labels
    return {"apiVersion": "batch/v1", "kind": "Job", "metadata": metadata, "spec": spec}


def build_attachments(submission: Submission) -> list[Json]:
    """What the Jobs need beside them: the Secrets with the code, and a gang's Service."""
    attachments: list[Json] = [
        {
            "apiVersion": "v1",
            "kind": "Secret",
            "metadata": build_metadata(submission, name),
            "immutable": True,
            "data": {f"part-{name}": base64.b64encode(part).decode()},
        }
        for name, part in submission.parts.items()
    ]
    if submission.sized.nodes > 1:
        # A headless Service gives each pod a DNS name. The ranks look for rank 0 before any of them is ready.
        spec = {"clusterIP": "None", "publishNotReadyAddresses": True, "selector": {SUBMISSION_LABEL: submission.name}}
        metadata = build_metadata(submission, submission.name)
        attachments.append({"apiVersion": "v1", "kind": "Service", "metadata": metadata, "spec": spec})
    return attachments


def build_metadata(submission: Submission, name: str) -> Json:
    metadata = {"name": name, "namespace": submission.namespace, "labels": {SUBMISSION_LABEL: submission.name}}
    return metadata | ({"annotations": {OWNER_ANNOTATION: submission.owner}} if submission.owner else {})


def with_native_sidecars(spec: Json) -> Json:
    """A sidecar among `containers` would keep a Job running, and its GPUs held, after the main container had ended."""
    main, *sidecars = spec["containers"]
    if not sidecars:
        return spec
    native = [sidecar | {"restartPolicy": "Always"} for sidecar in sidecars]
    return spec | {"containers": [main], "initContainers": [*spec.get("initContainers", []), *native]}


def _build_pod(submission: Submission, job_name: str, index: int | None) -> Json:
    sized = submission.sized
    variables: dict[str, str | Json] = {"ML_PLATFORM_JOB": job_name, "PYTHONUNBUFFERED": "1"}
    if index is not None:
        variables["ML_PLATFORM_INDEX"] = str(index)
    variables |= _build_torchrun_variables(submission, job_name)
    variables |= {name: _as_literal(value) for name, value in submission.variables.items()}
    container = {
        "name": sized.pod["spec"]["containers"][0]["name"],
        "command": ["sh", "-ec", _as_literal(_write_start_script(submission)), "ml-platform"],
        "args": [_as_literal(word) for word in submission.command],
        "env": env(variables),
    }
    metadata = build_metadata(submission, job_name)
    annotations = metadata.get("annotations", {})
    spec: Json = {"containers": [container]}
    if submission.parts:
        code, sources = scratch("ml-platform-code"), [{"secret": {"name": name}} for name in submission.parts]
        spec["volumes"] = [code, {"name": "ml-platform-upload", "projected": {"sources": sources}}]
        container["workingDir"] = CODE_FOLDER
        container["volumeMounts"] = [
            {"name": code["name"], "mountPath": CODE_FOLDER},
            {"name": "ml-platform-upload", "mountPath": _UPLOAD_FOLDER},
        ]
    if sized.nodes > 1:
        spec["subdomain"] = submission.name
        annotations |= _keep_pods_close(sized)
    additions = {"metadata": {"labels": metadata["labels"], "annotations": annotations}, "spec": spec}
    pod = deepcopy(merge_pods(sized.pod, additions))
    return {
        "metadata": {key: pod["metadata"][key] for key in ("labels", "annotations")},
        "spec": with_native_sidecars(pod["spec"]),
    }


def _write_start_script(submission: Submission) -> str:
    steps = [_UNPACK] if submission.parts else []
    steps.append(_EXTEND_PATH)
    if submission.installs_requirements:
        steps.append(_INSTALL)
    return "\n".join([*steps, 'exec "$@"'])


def _as_literal(text: str) -> str:
    """Kubernetes expands `$(NAME)` in a container's command and variables, and reads `$$` as one dollar sign."""
    return text.replace("$", "$$")


def _build_torchrun_variables(submission: Submission, job_name: str) -> dict[str, str | Json]:
    """torchrun takes the default of each of its options from a variable that starts with PET_."""
    sized = submission.sized
    variables: dict[str, str | Json] = {"PET_NPROC_PER_NODE": str(sized.gpus or 1)}
    if sized.nodes == 1:
        return variables
    gang: dict[str, str | Json] = {
        "NNODES": str(sized.nodes),
        "NODE_RANK": _NODE_RANK,
        "MASTER_ADDR": f"{job_name}-0.{submission.name}.{submission.namespace}.svc",
        "MASTER_PORT": _TORCH_PORT,
    }
    return variables | gang | {f"PET_{name}": value for name, value in gang.items()}


def _keep_pods_close(sized: Sized) -> dict[str, str]:
    """Kueue tries the lowest level first, and then each wider one. A queue's podSpec may have made its own choice."""
    level = sized.groups[0].lowest_topology_level
    if not level or any(key.startswith(f"{KUEUE_PREFIX}podset-") for key in sized.pod["metadata"]["annotations"]):
        return {}
    return {f"{KUEUE_PREFIX}podset-preferred-topology": level}
