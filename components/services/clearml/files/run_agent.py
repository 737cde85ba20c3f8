"""Runs ClearML's Kubernetes glue for one queue. The clearml-agent package has the class, but no command for it.

The glue makes each task's pod. TaskKeeper chooses the tasks and looks after them, because the glue knows nothing of
gangs, and leaves a task queued or running for good when its pod is taken away. The methods overridden here are those of
the pinned version.
"""

import argparse
import base64
import logging
import threading
from pathlib import Path
from typing import Any

from clearml_agent.glue.k8s import K8sIntegration

from .queue_names import PENDING_QUEUE_PREFIX
from .task_keeper import Launch, Limits, TaskKeeper
from .task_pods import Kubectl
from .task_runs import Queues

# Before 2.17 the server leaves out a queue's metadata.
API_VERSION = "2.23"
OWNER_ANNOTATION = "ml-platform.io/owner"

# The start of each task's clearml.conf. A `podSpec` can override a line with a CLEARML_AGENT__ variable.
TASK_SETTINGS = """
# Without this, the SDK takes only static keys for S3, and refuses the pod's role.
sdk.aws.s3.use_credentials_chain: true
# The agent would copy the task's packages to a cache before the task starts, and the cache would end with the pod.
agent.venvs_cache.path: ""
"""
# The glue's start script runs apt in every image, to get git and pip.
SKIP_APT_IF_NOTHING_IS_MISSING = (
    "(git --version && python3 -m pip --version) > /dev/null 2>&1 && export CLEARML_AGENT_SKIP_CONTAINER_APT=1"
)
# bash is the pod's process 1. It passes on no signal by itself, and runs a trap only while it waits for a background
# command. Each trap ends the `wait`.
FORWARD_SIGTERM = "trap 'kill -TERM $!' TERM ; {command} & until wait ; do : ; done"

log = logging.getLogger(__name__)


class Glue(K8sIntegration):  # type: ignore[misc]  # The package has no types.
    # `apply` would try to patch a pod of the same name, and keep a second copy of each pod in an annotation.
    KUBECTL_APPLY_CMD = "kubectl create --namespace={namespace} -f"

    def __init__(self, queue_name: str, limits: Limits, topology_level: str | None, **settings: Any) -> None:
        super().__init__(container_bash_script=_build_start_script(), **settings)
        self._queue_name, self._limits, self._topology_level = queue_name, limits, topology_level
        self._launch: Launch | None = None
        self._is_blind = False
        # The glue gives tasks its own configuration file, which a `podSpec` may have mounted.
        own_file = self._session._config_file
        self.conf_file_content = TASK_SETTINGS + (Path(own_file).read_text() if own_file else "")

    def _create_bash_script_for_container(self, task_id: str, docker_bash: str, first_commands: list[str]) -> Any:
        # A task's own setup script may install packages, and count on the glue's `apt-get update`.
        if not docker_bash:
            first_commands = [*first_commands, SKIP_APT_IF_NOTHING_IS_MISSING]
        commands, variables = super()._create_bash_script_for_container(task_id, docker_bash, first_commands)
        return [*commands[:-1], FORWARD_SIGTERM.format(command=commands[-1])], variables

    def _resolve_template(self, *arguments: Any) -> Any:
        template, launch = super()._resolve_template(*arguments), self._launch
        if launch and launch.gang:
            metadata = template["metadata"]
            template["metadata"] = launch.gang.add_to(metadata, rank=launch.rank, topology_level=self._topology_level)
        if launch:
            template["metadata"].setdefault("annotations", {})[OWNER_ANNOTATION] = launch.owner
        if launch and launch.token:
            # ClearML's agent and SDK prefer a token to the keys in the same pod, and renew the token themselves.
            template["spec"]["containers"][0]["env"].append({"name": "CLEARML_AUTH_TOKEN", "value": launch.token})
        return template

    def run_tasks_loop(self, queues: list[str], worker_params: Any, **options: Any) -> None:
        self._ensure_pending_queue_exists()
        self._keeper = TaskKeeper(
            call=lambda service, action, **fields: self._session.post(service, action, API_VERSION, json=fields),
            console=lambda task_id, text: self.send_logs(task_id, [f"{text}\n"], level="INFO"),
            kubectl=Kubectl(self.namespace, self.agent_label),
            queues=Queues(name=self._queue_name, served=queues[0], pending=self.k8s_pending_queue_id),
            limits=self._limits,
        )
        super().run_tasks_loop(queues, worker_params, **options)

    def _get_used_pods(self) -> tuple[int, set[str]]:
        """The glue calls this first in each round. One thread does everything, so no task is judged half-launched."""
        try:
            self._keeper.tend()
            self._is_blind = False
        except Exception:
            log.exception("Pulling no task until Kubernetes and ClearML answer.")
            self._is_blind = True
        # The keeper applies the limit on pods, so the glue needs no count.
        return 0, set()

    def check_if_suspended(self) -> bool:
        return self._is_blind

    def _get_next_task(self, queue: str, get_task_info: bool) -> Any:
        self._launch = self._keeper.pull()
        return {"entry": {"task": self._launch.task_id}} if self._launch else None

    def run_one_task(self, queue: str, task_id: str, *arguments: Any, **options: Any) -> None:
        try:
            super().run_one_task(queue, task_id, *arguments, **options)
        except UnicodeEncodeError:
            self._keeper.fail(task_id, "ClearML's agent takes only ASCII in a task's setup script.")
        except Exception as error:
            log.exception("Could not launch task %s.", task_id)
            self._keeper.note_launch_error(task_id, f"it could not be made: {error}")
        try:
            self._keeper.note_launch(task_id)
        except Exception:
            log.exception("The next round will record the launch of task %s.", task_id)

    def _set_task_failed_while_applying(self, session: Any, task_id: str, error: str) -> None:
        """The glue comes here on any output to stderr. The next round sees whether there is a pod."""
        self._keeper.note_launch_error(task_id, error.strip())

    def _cleanup_old_pods(self, *arguments: Any, **options: Any) -> None:
        """The keeper's work."""

    def _create_daemon_instance(self, cls_: Any, **options: Any) -> threading.Thread:
        """An idle thread in place of the glue's watcher of pending pods, which is the keeper's work too."""
        return threading.Thread()


def _build_start_script() -> list[str]:
    """The glue's own script, except that its last line turns into run_task.py instead of starting ClearML's agent."""
    *preparation, start_agent = K8sIntegration.CONTAINER_BASH_SCRIPT
    source = base64.b64encode(Path(__file__).with_name("run_task.py").read_bytes()).decode()
    run_task = f"-c \"$(echo '{source}' | base64 --decode)\""
    return [*preparation, "exec " + start_agent.replace("-m clearml_agent", run_task)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--queue", required=True)
    parser.add_argument("--namespace", required=True)
    parser.add_argument("--template", required=True)
    parser.add_argument("--max-pods", required=True, type=int)
    parser.add_argument("--max-requeues", required=True, type=int)
    parser.add_argument("--nodes", default=1, type=int)
    parser.add_argument("--max-nodes", type=int)
    parser.add_argument("--topology-level")
    args = parser.parse_args()
    limits = Limits(
        max_pods=args.max_pods, max_requeues=args.max_requeues, default_nodes=args.nodes, max_nodes=args.max_nodes
    )
    glue = Glue(
        args.queue,
        limits,
        args.topology_level,
        template_yaml=args.template,
        namespace=args.namespace,
        k8s_pending_queue_name=PENDING_QUEUE_PREFIX + args.queue,
    )
    glue.k8s_daemon([args.queue], create_queue=True)


if __name__ == "__main__":
    main()
