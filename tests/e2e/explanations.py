"""Asks `ml-platform why` about a job in the sandbox, and `ml-platform doctor` about the lab."""

import subprocess

from sandbox.waiting import wait_for


def why(lab, target, expected, kubeconfig=None):
    """Waits for the command to give this cause, since each controller reports in its own time."""
    name = target if isinstance(target, str) else target["metadata"]["name"]
    command = [lab.sandbox.bin / "ml-platform", "why", name]
    env = lab.sandbox.env() | {"KUBECONFIG": str(kubeconfig or lab.sandbox.kubeconfig)}
    answers = []

    def ask():
        result = subprocess.run(command, env=env, capture_output=True, text=True)
        answers.append(result.stdout + result.stderr)
        return expected.lower() in " ".join(result.stdout.lower().split())

    try:
        wait_for(f"`why` to say {expected!r}", ask)
    finally:
        print(*dict.fromkeys(answers), sep="")


def doctor(lab):
    """What `ml-platform doctor` prints about the deployed stack file."""
    command = [lab.sandbox.bin / "ml-platform", "doctor", lab.sandbox.project / "Pulumi.dev.yaml"]
    result = subprocess.run(command, env=lab.sandbox.env(), capture_output=True, text=True)
    print(result.stdout)
    assert result.stderr == ""
    return result.stdout
