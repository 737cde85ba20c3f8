"""Prints what Jobs have written so far: from their pods, or from the copies in the team's bucket."""

import re
import shutil
import subprocess
import sys
from collections.abc import Collection, Iterable

from ..clients.kubectl import Kubectl, explain_failure_to_start
from ..config.values import Json
from ..errors import PlatformError
from ..plan.scheduling.job_pod import BUCKET_KEY, TEAM_CONFIG_MAP
from ..pods.job_logs.names import FOLDER
from .finding import NamedJobs, has_started, read_ending, select_owned
from .following import follow, report_endings, say
from .lab import Lab


def print_output(lab: Lab, target: NamedJobs, *, follows: bool) -> int | None:
    """Returns the exit code, if all the Jobs have ended. With `follows`, waits until they have."""
    jobs, pods = target.read_jobs(lab.kubectl), target.read_pods(lab.kubectl)
    endings, lacks_pods = {}, False
    for job in jobs:
        own_pods = select_owned(job, pods)
        if ending := read_ending(job, own_pods):
            endings[job["metadata"]["name"]] = ending
            lacks_pods |= len(own_pods) < job["spec"].get("parallelism", 1)
    started = [pod for pod in pods if has_started(pod)]
    if lacks_pods or len(jobs) < target.count_runs(jobs):
        _print_lost_pods(lab, target, present=[pod["metadata"]["name"] for pod in started])
    if follows and len(endings) < len(jobs):
        return follow(lab.kubectl, target)
    for pod in started:
        _print_from_pod(lab.kubectl, pod, names_pod=len(pods) > 1)
    if len(endings) == len(jobs):
        return report_endings(target.name, endings, runs=target.count_runs(jobs))
    if not started and not endings:
        say(f"{target.name} has not started. `ml-platform status` shows its place in line.")
    return None


def _print_lost_pods(lab: Lab, target: NamedJobs, *, present: Collection[str]) -> None:
    """The other pods' output is still worth printing if the bucket cannot be read."""
    try:
        if not print_copies(lab, target.name, namespace=target.namespace, except_pods=present):
            say(f"Pods of {target.name} have gone, and your team's bucket has no copy of their output.")
    except PlatformError as error:
        if not present:
            raise
        say(str(error))


def _print_from_pod(kubectl: Kubectl, pod: Json, *, names_pod: bool) -> None:
    name, container = pod["metadata"]["name"], pod["spec"]["containers"][0]["name"]
    if names_pod:
        say(f"==> {name} <==")
    arguments = ("logs", name, f"--container={container}")
    with (
        kubectl.build_command(*arguments, namespace=pod["metadata"]["namespace"]) as command,
        explain_failure_to_start(),
    ):
        if subprocess.run(command).returncode:
            say(f"The output of pod {name} could not be read.")


def print_copies(lab: Lab, name: str, *, namespace: str | None, except_pods: Collection[str] = ()) -> bool:
    """Prints the log keeper's copies for a Job or a sweep, and returns whether there were any."""
    config_maps = lab.get("configmaps", f"--field-selector=metadata.name={TEAM_CONFIG_MAP}")
    buckets = [each["data"][BUCKET_KEY] for each in config_maps if namespace in (None, each["metadata"]["namespace"])]
    return _print_from_buckets(buckets, name, except_pods) if buckets else False


def _print_from_buckets(buckets: Iterable[str], name: str, except_pods: Collection[str]) -> bool:
    # Imported here, because boto3 takes a while to load and most calls need only kubectl.
    import boto3
    from botocore.exceptions import BotoCoreError, ClientError

    is_copy = re.compile(rf"{FOLDER}/{re.escape(name)}(-[0-9]+)?/[^_]*_(?P<pod>[^_]*)_")
    has_printed = False
    try:
        s3 = boto3.client("s3")
        for bucket in buckets:
            pages = s3.get_paginator("list_objects_v2").paginate(Bucket=bucket, Prefix=f"{FOLDER}/{name}")
            for key in [item["Key"] for page in pages for item in page.get("Contents", [])]:
                found = is_copy.match(key)
                if not found or found["pod"] in except_pods:
                    continue
                say(f"==> s3://{bucket}/{key} <==")
                shutil.copyfileobj(s3.get_object(Bucket=bucket, Key=key)["Body"], sys.stdout.buffer)
                sys.stdout.buffer.flush()
                has_printed = True
    except (BotoCoreError, ClientError) as error:
        raise PlatformError(
            f"Your team's bucket, which keeps the output of {name} once its pods have gone, cannot be read: "
            f"{error}. Use the same AWS login as for kubectl, for example by setting AWS_PROFILE."
        ) from None
    return has_printed
