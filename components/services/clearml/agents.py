"""The k8s-glue agents. Each serves one ClearML queue, and turns that queue's tasks into pods."""

from ...config.values import Json
from ...manifests.names import slug
from ...manifests.pods import config_volume, env, resources, scratch, server_pod
from ...plan.context import Context
from ...plan.scheduling.queues import QueuePlan
from ...plan.workloads import Workload
from .config import AgentsConfig
from .keys import AGENTS_ACCOUNT, credential
from .multi_node import count_most_nodes
from .queues import connection_variables
from .sites import Sites

VERSION_IN_TASKS = "3.0.3"
"""Of the package `clearml-agent` that a task's pod installs."""
CODE_CONFIG_MAP = "agents-code"
LAUNCHER_FILES = (
    "gangs.py",
    "queue_names.py",
    "run_agent.py",
    "run_task.py",
    "task_keeper.py",
    "task_pods.py",
    "task_records.py",
    "task_runs.py",
    "task_states.py",
)
INSTALLER_FILES = ("install_agent.py", "agent-requirements.txt")
"""These are in `pods/`, from where users copy them into a prebuilt image."""
_TOOLS = "/opt/agent"


def plan_agent(queue: QueuePlan, config: AgentsConfig, sites: Sites, context: Context) -> Workload:
    code = config_volume("code", CODE_CONFIG_MAP)
    files = (*LAUNCHER_FILES, *INSTALLER_FILES)
    code["configMap"]["items"] = [{"key": file, "path": f"launcher/{file}"} for file in files]
    mounts = {"/app": code, "/etc/agent": config_volume("template", queue.agent)}

    common: Json = {"image": context.pods.images["agent"], "resources": resources("25m", "128Mi", "512Mi")}
    init = []
    if not config.prebuilt:
        mounts[_TOOLS] = scratch("tools")
        init.append(common | {"name": "install", "command": _install_command(config, context.cluster.version)})
    container = common | {"command": _run_command(queue, config), "env": env(_variables(queue, sites))}
    pod = server_pod(queue.agent, container, mounts, init=init, spec={"serviceAccountName": queue.agent})

    fragments = context.fragments(("clearml", "agents"))
    return Workload(
        name=queue.agent,
        pod=context.pods.server(pod, "agent", *fragments),
        path=fragments[-1].path,
        # Two agents with one worker ID would both claim the queue's pods.
        recreate_on_update=True,
    )


def _variables(queue: QueuePlan, sites: Sites) -> dict[str, str | Json]:
    access_key, secret = credential(AGENTS_ACCOUNT, "key"), credential(AGENTS_ACCOUNT, "secret")
    return connection_variables(sites, access_key=access_key, secret=secret) | {
        # The agent labels its pods with a hash of this ID, so an ID that changed would orphan them.
        "CLEARML_WORKER_ID": f"k8s-glue-{slug(queue.name)}",
        "CLEARML_DOCKER_IMAGE": queue.image,
        "K8S_GLUE_POD_AGENT_INSTALL_ARGS": f"=={VERSION_IN_TASKS}",
        # Otherwise anything on kubectl's stderr fails the task, although its pod was made.
        "K8S_GLUE_IGNORE_KUBECTL_ERROR": r"(Warning: [^\n]*\n?)+\Z",
        "CLEARML_AGENT__AGENT__DISABLE_AGENT_UPDATE_CHECK": "true",
        "PYTHONUNBUFFERED": "1",
        "HOME": "/tmp",
        "PYTHONPATH": f"/app:{_TOOLS}",
        "PATH": f"{_TOOLS}/bin:/usr/local/bin:/usr/bin:/bin",
    }


def _run_command(queue: QueuePlan, config: AgentsConfig) -> list[str]:
    options = [
        f"--queue={queue.name}",
        f"--namespace={queue.namespace}",
        "--template=/etc/agent/template.yaml",
        f"--max-pods={queue.max_pods}",
        f"--max-requeues={config.max_requeues}",
        f"--nodes={queue.nodes}",
    ]
    if most_nodes := count_most_nodes(queue):
        options.append(f"--max-nodes={most_nodes}")
    if queue.team and queue.groups[0].levels:
        # Kueue tries the lowest level first, and then each wider one. Every topology ends in the same level.
        options.append(f"--topology-level={queue.groups[0].levels[-1]}")
    return ["python", "-m", "launcher.run_agent", *options]


def _install_command(config: AgentsConfig, kubernetes: str) -> list[str]:
    options = [f"--into={_TOOLS}", f"--kubernetes={kubernetes}", "--requirements=/app/launcher/agent-requirements.txt"]
    if config.kubectl_mirror:
        options.append(f"--kubectl-mirror={config.kubectl_mirror.rstrip('/')}")
    # The script is run by its path, because only the main container has a PYTHONPATH.
    return ["python", "/app/launcher/install_agent.py", *options]
