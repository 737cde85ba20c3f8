"""Prints what Jobs have written so far: from their pods, or from the copies in the team's bucket."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterable

from ..clients.kubectl import Kubectl, explain_failure_to_start
from ..config.values import Json
from ..errors import PlatformError
from ..plan.scheduling.job_pod import BUCKET_KEY, TEAM_CONFIG_MAP
from ..pods.job_logs.names import FOLDER
from .finding import Ending, Target, has_started, read_ending, select_pods
from .following import say
from .lab import Lab


def has_ended(lab: Lab, target: Target) -> bool:
    return all(read_ending(job, []) for job in target.read_jobs(lab.kubectl))


def print_output(lab: Lab, target: Target) -> dict[str, Ending] | None:
    """Returns how each Job has ended, once all have."""
    jobs, pods = target.read_jobs(lab.kubectl), target.read_pods(lab.kubectl)
    endings = {}
    for job in jobs:
        name, own_pods = job["metadata"]["name"], select_pods(job, pods)
        started = [pod for pod in own_pods if has_started(pod)]
        has_printed = [_print_from_pod(lab.kubectl, pod, names_pod=len(pods) > 1) for pod in started]
        if ending := read_ending(job, own_pods):
            endings[name] = ending
            is_whole = sum(has_printed) >= job["spec"].get("parallelism", 1)
            if not is_whole and not print_copies(lab, name, namespace=target.namespace):
                say(f"Pods of {name} have gone, and your team's bucket has no copy of their output.")
        elif not started:
            say(f"{name} has not started. `ml-platform why {name} -n {target.namespace}` says why.")
    return endings if len(endings) == len(jobs) else None


def _print_from_pod(kubectl: Kubectl, pod: Json, *, names_pod: bool) -> bool:
    name, container = pod["metadata"]["name"], pod["spec"]["containers"][0]["name"]
    if names_pod:
        say(f"==> {name} <==")
    arguments = ("logs", name, f"--container={container}")
    with (
        kubectl.build_command(*arguments, namespace=pod["metadata"]["namespace"]) as command,
        explain_failure_to_start(),
    ):
        return subprocess.run(command).returncode == 0


def print_copies(lab: Lab, name: str, *, namespace: str | None) -> bool:
    """Prints the log keeper's copies for a Job or a sweep, and returns whether there were any."""
    config_maps = lab.get("configmaps", f"--field-selector=metadata.name={TEAM_CONFIG_MAP}")
    buckets = [each["data"][BUCKET_KEY] for each in config_maps if namespace in (None, each["metadata"]["namespace"])]
    return _print_from_buckets(buckets, name) if buckets else False


def _print_from_buckets(buckets: Iterable[str], name: str) -> bool:
    # Imported here, because boto3 takes a while to load and most calls need only kubectl.
    import boto3
    from botocore.exceptions import BotoCoreError, ClientError

    is_copy = re.compile(rf"{FOLDER}/{re.escape(name)}(-[0-9]+)?/")
    has_printed = False
    try:
        s3 = boto3.client("s3")
        for bucket in buckets:
            pages = s3.get_paginator("list_objects_v2").paginate(Bucket=bucket, Prefix=f"{FOLDER}/{name}")
            for key in [
                item["Key"] for page in pages for item in page.get("Contents", []) if is_copy.match(item["Key"])
            ]:
                say(f"==> s3://{bucket}/{key} <==")
                shutil.copyfileobj(s3.get_object(Bucket=bucket, Key=key)["Body"], sys.stdout.buffer)
                sys.stdout.buffer.flush()
                has_printed = True
    except (BotoCoreError, ClientError) as error:
        raise PlatformError(
            f"{name} has no pod, and your team's bucket, which keeps the output of finished jobs, cannot be read: "
            f"{error}. Use the same AWS login as for kubectl, for example by setting AWS_PROFILE."
        ) from None
    return has_printed
