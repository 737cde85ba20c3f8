"""Checks and renders stack files, and reaches the cluster that they made."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from ..config.problems import InvalidStackError
from ..config.reader import read
from ..plan.stack import Plan, plan_stack
from .summary import summary


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="ml-platform", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    check = commands.add_parser("check", help="list a stack file's problems, or else what it gives")
    render = commands.add_parser("render", help="run the Pulumi program offline, and write what it would make")
    for command in (check, render):
        command.add_argument("file", type=Path, metavar="FILE", help="a stack file, such as Pulumi.dev.yaml")
    render.add_argument("--out", type=Path, required=True, metavar="DIR")
    commands.add_parser("connect", help="open a tunnel to ClearML and MLflow, through your kubeconfig")
    why = commands.add_parser("why", help="say why a pod, Job or ClearML task is pending")
    why.add_argument("target", metavar="TARGET", help="NAME, pod/NAME, job/NAME or a ClearML task's id")
    why.add_argument("-n", "--namespace")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(arguments)
    try:
        return _on_file(args) if "file" in args else _on_cluster(args)
    except InvalidStackError as invalid:
        count = len(invalid.problems.errors)
        print(*invalid.problems, f"{args.file}: {count} error{'s' * (count > 1)}.", sep="\n\n")
        return 1
    except BrokenPipeError:
        return 0
    except OSError as error:
        print(f"ml-platform: {error.filename}: {error.strerror}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def stack_name(file: Path) -> str:
    return file.stem.removeprefix("Pulumi.")


def _on_file(args: argparse.Namespace) -> int:
    settings = read(args.file)
    plan: Plan = plan_stack(settings, stack_name(args.file))
    for warning in plan.problems:
        print(warning, end="\n\n")
    if args.command == "check":
        print(summary(plan))
    else:
        # Imported late: Pulumi takes seconds to load, and `check` does without it.
        from .render import render, write

        resources = render(settings, stack_name(args.file)).resources
        write(resources, args.out)
        print(f"Wrote {len(resources)} resources to {args.out}.")
    return 0


def _on_cluster(args: argparse.Namespace) -> int:
    from ..why import WhyError, explain
    from .connect import ConnectError, connect

    try:
        if args.command == "connect":
            connect()
        print(explain(args.target, args.namespace))
    except (ConnectError, WhyError) as error:
        print(f"ml-platform: {error}", file=sys.stderr)
        return 1
    return 0
