"""Measures `check` and `pulumi preview` against yardsticks from the same run. Exits with 1 if a ratio is missed.

Time is CPU time, of the command and every process that it starts: other work on the machine disturbs that least.
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from sandbox import lifecycle
from sandbox.stack import PARALLEL, Stack, read_stack_file
from sandbox.state import CHECKOUT

PROD = CHECKOUT / "Pulumi.prod.yaml"
CHECK = [str(Path(sys.executable).with_name("ml-platform")), "check"]
METER = [sys.executable, "-S", str(Path(__file__).with_name("meter.py"))]

Command = Sequence[str]
Row = tuple[str, float, float, str]
"""What is compared, the result, its limit, and the figures behind it."""


@dataclass(frozen=True)
class Usage:
    seconds: float
    megabytes: float
    """Of the largest single process."""


def measure(commands: Sequence[Command], env: Mapping[str, str], rounds: int) -> list[Usage]:
    """The median of each command. They take turns, so that all meet the same load."""
    samples = [[_once(command, env) for command in commands] for _ in range(rounds)]
    return [Usage(*map(statistics.median, zip(*runs, strict=True))) for runs in zip(*samples, strict=True)]


def _once(command: Command, env: Mapping[str, str]) -> list[float]:
    result = subprocess.run([*METER, *command], env=env, capture_output=True, text=True)
    if result.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{result.stderr[-3000:]}")
    return [float(figure) for figure in result.stdout.split()]


def lab(times: int) -> dict[str, Any]:
    """Three worker groups, two teams and six queues, so many times over."""
    groups: dict[str, Any] = {"core": {"instanceType": "m6i.4xlarge", "max": 4, "system": True}}
    teams: dict[str, Any] = {}
    queues: dict[str, Any] = {}
    for copy in range(times):
        kinds = {f"cpu{copy}": "r6i.2xlarge", f"a10g{copy}": "g5.12xlarge", f"h100{copy}": "p5.48xlarge"}
        groups |= {name: {"instanceType": kind, "max": 4} for name, kind in kinds.items()}
        for team in (f"vision{copy}", f"language{copy}"):
            teams[team] = {"quota": {name: {"cpu": 8} if "cpu" in name else {"gpu": 4} for name in kinds}}
            queues |= {f"{team}-{name}": {"team": team, "nodeGroup": name} for name in kinds}
    ours = {"nodeGroups": groups, "teams": teams, "queues": queues}
    return {"config": {"aws:region": "us-west-2"} | {f"ml-platform:{key}": value for key, value in ours.items()}}


def time_ratio(what: str, ours: Usage, yardstick: Usage, limit: float) -> Row:
    return what, ours.seconds / yardstick.seconds, limit, f"{ours.seconds:.3g} s / {yardstick.seconds:.3g} s"


def growth(what: str, small: Usage, large: Usage) -> list[Row]:
    memory = f"{large.megabytes:.0f} MB / {small.megabytes:.0f} MB"
    return [
        time_ratio(f"{what}, ten times the lab: time", large, small, 10),
        (f"{what}, ten times the lab: memory", large.megabytes / small.megabytes, 10, memory),
    ]


def bench_check(folder: Path) -> list[Row]:
    files = [folder / f"lab{times}.yaml" for times in (1, 10)]
    for file, times in zip(files, (1, 10), strict=True):
        file.write_text(yaml.safe_dump(lab(times)))
    # `import pydantic` alone defers nearly all of it until a name is used.
    imports = [
        [sys.executable, "-c", line] for line in ("import pydantic, yaml", "import yaml; from pydantic import *")
    ]
    commands = [*imports, *([*CHECK, str(file)] for file in (PROD, *files))]
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    bare, loaded, prod, small, large = measure(commands, env, rounds=15)
    return [
        time_ratio("check of prod / import pydantic, yaml", prod, bare, 3),
        time_ratio("check of prod / loading pydantic's names and yaml", prod, loaded, 3),
        ("check of prod: MB", prod.megabytes, 100, ""),
        *growth("check", small, large),
    ]


def bench_preview(folder: Path) -> Iterator[Row]:
    with lifecycle.running(folder / "sandbox") as sandbox:
        Stack(sandbox, lab(1), "small")
        Stack(sandbox, lab(10), "large")
        output = Stack(sandbox, read_stack_file(PROD), "prod").preview("--json")
        steps = json.JSONDecoder().raw_decode(output, output.index("{"))[0]["steps"]
        implicit = re.compile(r"::pulumi:pulumi:Stack::|::pulumi:providers:\w+::default")
        states = [step["newState"] for step in steps if not implicit.search(step["urn"])]

        bare = folder / "bare"
        shutil.copytree(sandbox.project, bare, symlinks=True, ignore=shutil.ignore_patterns("__main__.py"))
        shutil.copy(Path(__file__).with_name("bare_program.py"), bare / "__main__.py")
        (bare / "steps.json").write_text(json.dumps(states))

        def preview(stack: str, *flags: str) -> Command:
            return [str(sandbox.bin / "pulumi"), "--non-interactive", *flags, "preview", PARALLEL, "--stack", stack]

        ours, listed = measure([preview("prod"), preview("prod", "--cwd", str(bare))], sandbox.env(), rounds=2)
        yield time_ratio(f"preview of prod / its {len(states)} resources from a list", ours, listed, 1.2)
        yield from growth("preview", *measure([preview("small"), preview("large")], sandbox.env(), rounds=1))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("check", "preview"), help="`check` takes seconds, and needs no sandbox")
    only = parser.parse_args().only
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        for name, bench in (("check", bench_check), ("preview", bench_preview)):
            for what, result, limit, figures in bench(Path(folder)) if only in (None, name) else ():
                missed |= result > limit
                print(f"{what:<54}{result:6.2f}  {'ok' if result <= limit else 'OVER':<4} limit {limit:<4} {figures}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
