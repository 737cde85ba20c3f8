"""A team's member at their own computer, with `ml-platform`, kubectl and no admin's rights."""

import json
import re
import subprocess
from contextlib import contextmanager

import yaml

from sandbox.waiting import wait_for
from tests import manual

PATIENCE = 600
ROLE = "arn:aws:sts::111122223333:assumed-role"
STACK_FILE = {
    "config": {
        "aws:region": "us-west-2",
        "ml-platform:cluster": {"zones": ["us-west-2a", "us-west-2b"]},
        "ml-platform:nodeGroups": {
            "core": {"instanceType": "m6i.2xlarge", "max": 2, "system": True},
            "cpu": {"instanceType": "m6i.xlarge", "max": 2},
            "gpu": {"instanceType": "g5.12xlarge", "max": 2},
        },
        "ml-platform:filesystems": {"shared": {}},
        "ml-platform:secrets": {"hub": {}},
        "ml-platform:teams": {
            "vision": {"quota": {"gpu": {"gpu": 4}}, "mounts": ["shared"], "secretEnv": {"HF_TOKEN": "hub"}},
            "language": {"quota": {"gpu": {"gpu": 4}}},
        },
        "ml-platform:users": {"researcher-1@example.com": {"teams": ["vision"]}},
        "ml-platform:monitoring": {"enabled": False},
        "ml-platform:backups": {"enabled": False},
    }
}


def block(page, language, containing):
    """The one block of code on a page of the manual that contains a text."""
    blocks = manual.blocks(language)
    (found,) = (text for place, text in blocks.items() if place.startswith(page) and re.search(containing, text))
    return found


class Member:
    def __init__(self, sandbox, home, team="vision", session="researcher-1-example.com"):
        self.sandbox, self.home, self.namespace = sandbox, home, f"team-{team}"
        self.folder = home / "project"
        self.folder.mkdir(parents=True)
        kubeconfig = yaml.safe_load(sandbox.kubeconfig.read_text())
        groups = ["ml-platform:members", f"ml-platform:team:{team}"]
        for user in kubeconfig["users"]:
            user["user"] |= {"as": f"{ROLE}/{team}/{session}", "as-groups": groups}
        (home / "kubeconfig").write_text(json.dumps(kubeconfig))
        self.env = sandbox.env() | {"HOME": str(home), "KUBECONFIG": str(home / "kubeconfig")}

    def run(self, script, expecting=0):
        """Runs lines of shell in the member's folder of code."""
        done = subprocess.run(
            ["bash", "-ec", script],
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert done.returncode == expecting, done.stdout + done.stderr
        return done

    @contextmanager
    def started(self, line):
        """A command in the background, in a process group of its own as in a terminal."""
        output = self.home / f"output-{len(list(self.home.glob('output-*')))}"
        with output.open("w") as file:
            process = subprocess.Popen(
                ["bash", "-c", f"exec env --default-signal {line}"],
                cwd=self.folder,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
                process_group=0,
            )
        try:
            yield Started(process, output)
        finally:
            process.terminate()
            process.wait()

    def get(self, kinds):
        return json.loads(self.run(f"kubectl get {kinds} -n {self.namespace} -o json").stdout)["items"]

    def pods(self, phase):
        """A job can also have a failed pod, if the autoscaler removed a node just as Kueue had chosen it."""
        return [pod for pod in self.get("pods") if pod["status"]["phase"] == phase]


class Started:
    def __init__(self, process, output):
        self.process, self._output = process, output

    @property
    def output(self):
        return self._output.read_text()

    def wait_for(self, pattern):
        def find():
            has_ended = self.process.poll() is not None
            found = re.search(pattern, self.output, re.DOTALL)
            assert found or not has_ended, self.output
            return found

        return wait_for(f"{pattern} in {self._output}", find, PATIENCE)
