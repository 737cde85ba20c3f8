"""`ml-platform submit`, `logs` and `cancel`, run by a team's member. The commands and scripts are the manual's."""

import json
import os
import re
import shlex
import signal

import pytest
import yaml

from sandbox import lifecycle
from sandbox.lab import MERGE, Lab, address, job
from sandbox.local_processes import submitted
from sandbox.nodes.boot import set_boot_delay
from sandbox.stack import Stack
from sandbox.waiting import settled, wait_for
from tests.e2e.member import PATIENCE, STACK_FILE, Member, block
from tests.e2e.researcher import MlflowUser

PAGE = "docs/submit.md"
SUBMITTED = "jobs,pods,secrets,configmaps,services -l ml-platform.io/submission"


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    submitted.install_pytorch()
    with lifecycle.running(tmp_path_factory.mktemp("submit")) as sandbox:
        stack = Stack(sandbox, STACK_FILE)
        stack.up("--skip-preview")
        stack.connect()
        yield stack


@pytest.fixture
def lab(stack):
    lab = Lab(stack.sandbox)
    lab.clear()
    return lab


@pytest.fixture
def member(lab, tmp_path):
    return Member(lab.sandbox, tmp_path)


def name_in(output):
    return re.search(r"Submitted (\S+) to", output)[1]


def test_a_script_wakes_a_node_logs_to_mlflow_and_gives_its_exit_code(stack, lab, member):
    lab.reset()
    assert lab.nodes("gpu") == []
    (member.folder / "train.py").write_text(block(PAGE, "python", "mlflow") + "raise SystemExit(3)\n")
    (member.folder / "requirements.txt").write_text("mlflow-skinny\n")
    line = block(PAGE, "sh", "--gpus 1")
    assert line in block("docs/researchers.md", "sh", "ml-platform submit")
    set_boot_delay(lab.sandbox, 86400)
    with member.started(f"{line.strip()} > printed") as started:
        started.wait_for("is waiting for .*node")
        set_boot_delay(lab.sandbox)
        assert started.process.wait(PATIENCE) == 3, started.output
    printed = (member.folder / "printed").read_text()

    assert "Trained.\n" in printed
    assert started.output.endswith("has failed with exit code 3.\n")
    outputs = stack.outputs()
    mlflow = MlflowUser(stack.sandbox, outputs["addresses"]["mlflow"], **outputs["logins"]["mlflow"])
    (run,) = mlflow.runs_named("my first job", "first-steps")
    assert [metric["value"] for metric in run["data"]["metrics"]] == [1 / 20]
    (made,) = member.get("jobs")
    assert made["metadata"]["annotations"]["ml-platform.io/owner"] == "researcher-1@example.com"

    name = name_in(started.output)
    assert member.run(f"ml-platform logs --follow {name}", expecting=3).stdout == printed
    wait_for("the node and its pod to go", lambda: not lab.nodes("gpu") and not member.get("pods"))
    assert member.run(f"ml-platform logs {name}").stdout == printed


def test_arguments_stay_text_and_the_job_has_the_folder_and_the_teams_secrets(member):
    words = ["$(HOME)", "$$", "$HOME", "a  b", "; touch x", "*", "", "--gpus", "naïve 'quoted\" \n line"]
    (member.folder / ".gitignore").write_text("*.pt\n")
    (member.folder / "model.pt").write_text("ignored")
    # More than one Secret holds.
    (member.folder / "noise").write_bytes(noise := os.urandom(2_500_000))
    (member.folder / "show.py").write_text(
        "import json, os, sys\n"
        "found = sorted(os.listdir()), open('noise', 'rb').read()[-8:].hex(), os.environ['HF_TOKEN'], os.environ['A']\n"
        "print(json.dumps([sys.argv[1:], *found]))\n"
    )
    done = member.run(f"ml-platform submit --gpus 0 --env 'A=$(HF_TOKEN)' python show.py {shlex.join(words)}")
    files = [".gitignore", "noise", "show.py"]
    assert json.loads(done.stdout) == [words, files, noise[-8:].hex(), "made-up-hub", "$(HF_TOKEN)"]


def test_torchrun_on_two_nodes_is_a_gang_and_needs_no_settings(lab, member):
    (member.folder / "gang.py").write_text(block(PAGE, "python", "torch"))
    done = member.run(block(PAGE, "sh", "torchrun"))
    assert "[node 0] 8 ranks add up to 28.\n" in done.stdout
    assert len({pod["spec"]["nodeName"] for pod in member.pods("Succeeded")}) == 2
    (workload,) = member.get("workloads")
    assert workload["status"]["admission"]["podSetAssignments"][0]["resourceUsage"]["nvidia.com/gpu"] == "8"


def test_a_gang_ends_with_the_exit_code_of_the_rank_that_failed(member):
    script = 'if [ "$NODE_RANK" = 1 ]; then sleep 3; exit 7; fi; sleep 600'
    member.run(f"ml-platform submit --no-code --nodes 2 bash -c '{script}'", expecting=7)
    assert settled(lambda: member.pods("Running"), []) == []


def test_thirty_runs_take_turns_on_eight_gpus_and_each_runs_once(member):
    times = "import time\nstart = time.time()\ntime.sleep(5)\nprint('ran', index, start, time.time())\n"
    (member.folder / "sweep.py").write_text(block(PAGE, "python", "ML_PLATFORM_INDEX") + times)
    done = member.run(block(PAGE, "sh", "--array"))

    runs = re.findall(r"^\[run (\d+)\] ran \1 (\S+) (\S+)$", done.stdout, re.MULTILINE)
    assert sorted(int(index) for index, _, _ in runs) == list(range(30))
    assert len(member.pods("Succeeded")) == 30
    spans = [(float(start), float(end)) for _, start, end in runs]
    assert 1 < max(sum(start <= moment < end for start, end in spans) for moment, _ in spans) <= 8
    assert done.stderr.endswith(f"All 30 runs of {name_in(done.stderr)} have finished.\n")


def test_a_sweep_says_how_to_repeat_the_runs_that_failed(member):
    done = member.run("ml-platform submit --no-code --array 0,4-5 bash -c 'exit $ML_PLATFORM_INDEX'", expecting=4)
    assert done.stderr.endswith("To repeat them, use --array 4,5\n")


def test_a_preempted_job_starts_again_and_the_command_follows_it(lab, member):
    # No node may be on its way out, which would evict the gang once more.
    lab.reset()
    with member.started("ml-platform submit --no-code --gpus 4 --nodes 2 bash -c 'echo began; exec sleep 600'") as own:
        own.wait_for("began.*began")
        owner_of_quota = lab.submit(job("lender", "language", gpus=4))
        own.wait_for("was evicted")
        lab.wait_until_running(owner_of_quota)
        lab.delete(owner_of_quota)
        own.wait_for("was evicted.*began.*began")
        assert own.output.count("began") == 4

        member.run(f"ml-platform cancel {name_in(own.output)}")
        assert own.process.wait(PATIENCE) == 1
        assert own.output.endswith("was cancelled or deleted.\n")
    assert settled(lambda: member.get(SUBMITTED), []) == []


def test_a_drained_job_that_saves_its_work_and_exits_cleanly_runs_again(lab, member):
    (member.folder / "saves.py").write_text(
        "import signal, sys, time\n"
        "signal.signal(signal.SIGTERM, lambda *_: sys.exit(print('saved')))\n"
        "print('began')\n"
        "time.sleep(600)\n"
    )
    with member.started("ml-platform submit python saves.py") as started:
        started.wait_for("began")
        (pod,) = member.pods("Running")
        eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": pod["metadata"]["name"]}}
        lab.api.call("POST", f"{address(pod)}/eviction", eviction)
        started.wait_for("saved.*began")


def test_after_ctrl_c_the_job_goes_on_and_can_be_followed_again(member):
    (member.folder / "count.sh").write_text('for n in $(seq 600); do echo "line $n"; sleep 0.5; done')
    with member.started("ml-platform submit bash count.sh") as first:
        first.wait_for("line 2\n")
        os.killpg(first.process.pid, signal.SIGINT)
        assert first.process.wait(PATIENCE) == 130
    name = name_in(first.output)
    assert f"{name} goes on without you." in first.output

    with member.started(f"ml-platform logs --follow {name}") as second:
        second.wait_for("line 4\n")
        # The stream breaks, as when a proxy closes it.
        member.run(f"pkill --parent {second.process.pid} --full 'kubectl logs'")
        seen = second.output.count("line")
        second.wait_for(f"line {seen + 10}\n")
        numbers = [int(number) for number in re.findall(r"line (\d+)\n", second.output)]
        assert numbers == list(range(1, len(numbers) + 1))
    assert member.run(f"ml-platform cancel {name}").stdout == f"Cancelled {name}.\n"
    assert settled(lambda: member.get(SUBMITTED), []) == []


def test_ctrl_c_while_a_sweep_is_being_made_leaves_nothing(member):
    (member.folder / "sweep.py").write_text("import time; time.sleep(600)")
    with member.started("ml-platform submit --array 1000 python sweep.py") as started:
        wait_for("the first runs", lambda: member.get("jobs"))
        os.killpg(started.process.pid, signal.SIGINT)
        assert started.process.wait(PATIENCE) == 130
        assert "No job was submitted." in started.output
    assert settled(lambda: member.get(SUBMITTED), []) == []


def test_a_job_is_stopped_at_its_time_limit(member):
    done = member.run("ml-platform submit --no-code --time 5s sleep 600", expecting=124)
    assert done.stderr.endswith("was stopped at its time limit of 5s.\n")


def test_a_job_whose_image_cannot_be_pulled_gives_its_gpu_back(lab, member):
    with member.started("ml-platform submit --no-code --image example.com/misspelt true") as started:
        (pod,) = wait_for("a pod", lambda: member.pods("Running"))
        # The sandbox pulls no images, so the test reports the one failure for which the controller does not wait.
        container = pod["status"]["containerStatuses"][0] | {"ready": False, "started": False}
        container["state"] = {"waiting": {"reason": "InvalidImageName"}}
        status = {"containerStatuses": [container]}
        lab.api.call("PATCH", f"{address(pod)}/status", {"status": status}, MERGE)
        assert started.process.wait(PATIENCE) == 1
        assert "an image that cannot be pulled" in started.output
    assert settled(lambda: member.get("pods"), []) == []


def test_the_manuals_detached_job_is_followed_and_has_then_ended(member):
    (member.folder / "train.py").write_text("print('Trained.')")
    assert re.fullmatch(r"Trained.\nproject-\w+ has already ended.\n", member.run(block(PAGE, "sh", "--detach")).stdout)


def test_the_largest_request_that_a_refusal_names_is_accepted_and_a_dry_run_makes_nothing(member):
    refusal = member.run("ml-platform submit --no-code --gpus 4 --nodes 3 true", expecting=2).stderr
    largest = re.search(r"The largest request that can run is (.*?)\. ", refusal)[1]
    assert largest == "--gpus 4 --nodes 2"
    printed = member.run(f"ml-platform submit --no-code --dry-run {largest} true").stdout
    assert [manifest["kind"] for manifest in yaml.safe_load_all(printed)] == ["Service", "Job"]
    assert settled(lambda: member.get(SUBMITTED), []) == []


def test_another_teams_queue_and_jobs_are_out_of_reach(lab, member, tmp_path):
    name = member.run("ml-platform submit --no-code --detach sleep 600").stdout.strip()
    outsider = Member(lab.sandbox, tmp_path / "outsider", team="language", session="researcher-2")
    assert "no such queue" in outsider.run("ml-platform submit --no-code -q vision-gpu true", expecting=2).stderr
    for command in ("logs", "cancel"):
        assert "no job called" in outsider.run(f"ml-platform {command} {name}", expecting=2).stderr


def test_a_handwritten_job_gets_the_teams_mounts_secrets_and_logins(stack, member):
    (member.folder / "job.yaml").write_text(block(PAGE, "yaml", "by-hand"))
    line = block(PAGE, "sh", "--file")
    member.run(f"{line.strip()} --dry-run | kubectl apply --dry-run=server -f -")
    assert member.run(line).stdout == f"team-vision {stack.outputs()['teams']['vision']['bucket']}\n"
    (container,) = member.get("pods")[0]["spec"]["containers"]
    assert {"HF_TOKEN", "CLEARML_API_ACCESS_KEY"} <= {variable["name"] for variable in container["env"]}
    assert "/mnt/shared" in [mount["mountPath"] for mount in container["volumeMounts"]]

    assert "already exists" in member.run(line, expecting=2).stderr
    assert len(member.get("jobs")) == 1
