"""The sandbox's command line, which `make up` and `make down` call."""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from sandbox import lifecycle, processes, tasks
from sandbox.cache import progress
from sandbox.errors import SandboxError
from sandbox.local_processes import not_run
from sandbox.stack import Stack, read_stack_file
from sandbox.state import CHECKOUT, DEFAULT_DIR, Sandbox

INTERRUPTED = 130


def up(directory: Path, stack_file: Path, confine: bool, monitor: bool) -> None:
    """Deploys the stack file, after starting a sandbox in `directory` if none is running there."""
    check(stack_file)
    content = read_stack_file(stack_file)
    running = lifecycle.find_running(directory)
    if running and confine and not running.confines:
        raise SandboxError(f"The sandbox in {directory} was started without --confine. Remove it with `make down`.")
    if running and monitor and not running.monitors:
        raise SandboxError(f"The sandbox in {directory} was started without --monitoring. Remove it with `make down`.")
    sandbox = running or lifecycle.prepare(directory, content["config"]["aws:region"], confine, monitor)
    # Ctrl-C stops the sandbox, because an interrupted deploy is quicker to redo than to repair.
    with processes.stopped_on_exit(sandbox) as keep_running:
        if running:
            print(f"Using the sandbox that is running in {directory}.", flush=True)
        else:
            lifecycle.start(sandbox)
        try:
            stack = Stack(sandbox, content, echo=True)
            stack.up()
            outputs = stack.outputs()
            if uses_tunnel(sandbox, outputs):
                stack.connect()
            print(not_run_report(sandbox), flush=True)
            run_gpu_task(sandbox, outputs)
            print(summary(sandbox, outputs))
        except SandboxError as error:
            keep_running()
            hint = "The sandbox is still running, so that you can inspect it. `make down` removes it."
            raise SandboxError(f"{error}\n{hint}") from None
        keep_running()


def check(stack_file: Path) -> None:
    """Runs `ml-platform check`. `pulumi up` would report the same problems, but only after minutes of set-up."""
    command = [str(Path(sys.executable).with_name("ml-platform")), "check", str(stack_file)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        raise SandboxError(f"Nothing was deployed.\n{result.stdout}{result.stderr}".rstrip())


def uses_tunnel(sandbox: Sandbox, outputs: dict[str, Any]) -> bool:
    """Whether any address goes through `ml-platform connect`. None does if the stack has a domain or no services."""
    return any(urlsplit(address).port == sandbox.tunnel_port for address in outputs["addresses"].values())


def not_run_report(sandbox: Sandbox) -> str:
    lines = ["", "The sandbox does not run these containers:"]
    for reason, names in not_run.in_cluster(sandbox).items():
        lines += [f"  {', '.join(names)}", f"      {reason}"]
    return "\n".join([*lines, ""])


def run_gpu_task(sandbox: Sandbox, outputs: dict[str, Any]) -> None:
    """Sends a ClearML task to a GPU queue. If ClearML is out of reach, submits a pod from the queue's template."""
    gpu_queues = {
        queue: template for queue, template in tasks.templates(sandbox).items() if tasks.asks_for_gpu(template)
    }
    if not gpu_queues:
        print("This stack has no GPU queue to try.")
        return
    queue = min(gpu_queues)
    if "clearmlApp" in outputs["addresses"] and uses_tunnel(sandbox, outputs):
        send_clearml_task(sandbox, queue)
        return
    # A task uploads to ClearML's files address. With a domain, that address is the load balancer's, and the emulator's
    # load balancers carry no traffic.
    reason = "the sandbox does not serve its domain" if "clearmlApp" in outputs["addresses"] else "it has no ClearML"
    print(f"No ClearML task was sent through this stack, because {reason}.")
    with progress(f"Running one pod from the template of queue {queue}"):
        pod = tasks.wait_until_running(sandbox, tasks.submit(sandbox, gpu_queues[queue]))
    print(f"Kueue admitted {pod.metadata.name}, and it was bound to the GPU node {pod.spec.node_name}.")
    tasks.delete(sandbox, pod)


def send_clearml_task(sandbox: Sandbox, queue: str) -> None:
    print(f"Sending a ClearML task to the queue {queue}, with `ml-platform doctor --queue {queue}`:", flush=True)
    command = [str(sandbox.bin / "ml-platform"), "doctor", "Pulumi.dev.yaml", f"--queue={queue}"]
    if subprocess.call(command, cwd=sandbox.project, env=sandbox.env()):
        raise SandboxError(f"The task did not succeed. Each container's log is in {sandbox.dir / 'pods'}.")


def summary(sandbox: Sandbox, outputs: dict[str, Any]) -> str:
    run = os.path.relpath(sandbox.dir / "run")
    lines = ["", "The platform is up in the sandbox."]
    if uses_tunnel(sandbox, outputs):
        lines += ["", *(f"  {name:<14}{address}" for name, address in outputs["addresses"].items())]
        lines += ["", "Logins, which exist only in this sandbox:"]
        lines += [f"  {name:<14}{login['username']} / {login['password']}" for name, login in outputs["logins"].items()]
    lines += [
        "",
        "docs/sandbox.md says which parts are real. To look around:",
        f"  {run} kubectl get nodes,clusterqueues",
        f"  {run} pulumi preview --refresh",
        "",
        "After editing the stack file, `make up` deploys the change. `make down` removes the sandbox.",
    ]
    return "\n".join(lines)


def main() -> int:
    description = "Runs the platform on this machine, with no AWS account."
    parser = argparse.ArgumentParser(prog="python -m sandbox", description=description)
    parser.add_argument("action", choices=("up", "down"), help="start and deploy, or stop and delete")
    parser.add_argument("--dir", type=Path, default=DEFAULT_DIR, help="the state folder (default: .sandbox)")
    parser.add_argument("--file", type=Path, default=CHECKOUT / "Pulumi.dev.yaml", help="the stack file to deploy")
    parser.add_argument("--confine", action="store_true", help="start containers under bubblewrap (needs root)")
    parser.add_argument("--monitoring", action="store_true", help="build and run Prometheus and Alertmanager")
    arguments = parser.parse_args()
    try:
        if arguments.action == "up":
            up(arguments.dir, arguments.file, arguments.confine, arguments.monitoring)
        else:
            existed = Sandbox.exists(arguments.dir)
            lifecycle.remove(arguments.dir)
            print(f"Removed the sandbox in {arguments.dir}." if existed else f"There is no sandbox in {arguments.dir}.")
    except SandboxError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return INTERRUPTED
    return 0


if __name__ == "__main__":
    sys.exit(main())
