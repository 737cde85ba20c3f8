"""Sends one job along a researcher's path, reads back what the job logged, and removes the job."""

import secrets
import time
from contextlib import ExitStack

from ..clients.aws import Account
from ..clients.findings import StoppedError, make_error, stop
from ..clients.kubectl import Kubectl
from ..config.problems import Problem
from ..errors import PlatformError
from ..manifests.names import SERVERS_NAMESPACE
from ..plan.scheduling.smoke import Route
from ..plan.stack import Plan
from ..pods.smoke_job import MLFLOW, SCALAR
from . import services
from .api_client import ApiClient
from .cluster import find_cluster
from .controller import check_controller
from .experiment import Experiment
from .jobs import ClearmlTask, JobStatus, KubernetesJob, SmokeJob
from .progress import POLL_SECONDS, JobWatcher
from .report import Report
from .steps import Steps, read_results

_OUTPUT_ATTEMPTS = 6


def run_smoke_test(plan: Plan, account: Account, report: Report, *, route: Route, timeout: int) -> None:
    """Reports every failure as a finding. Removes what it created even when it is interrupted."""
    with ExitStack() as cleanup:
        try:
            kubectl = find_cluster(plan, account)
            report.add(f"Using the kubeconfig context {kubectl.context}.")
            controller = check_controller(kubectl)
            report.add(controller)
            needs_controller = all(group.needs_scale_up for group in route.groups)
            if isinstance(controller, Problem) and controller.severity == "error" and needs_controller:
                # The job would wait until the timeout for a node that nobody asks for.
                return
            _SmokeTest(plan=plan, route=route, kubectl=kubectl, report=report, cleanup=cleanup).run(timeout=timeout)
        except StoppedError as stopped:
            report.add(stopped.problem)
        except PlatformError as error:
            fix = f"run doctor as one of cluster.admins, and check `kubectl get pods -n {SERVERS_NAMESPACE}`."
            report.add(make_error(route.path, str(error), fix=fix))


class _SmokeTest:
    def __init__(self, *, plan: Plan, route: Route, kubectl: Kubectl, report: Report, cleanup: ExitStack) -> None:
        self._plan = plan
        self._route = route
        self._kubectl = kubectl
        self._report = report
        self._cleanup = cleanup
        self._steps = Steps(plan, route)
        # The job logs this number. It is small enough for any server to store exactly as a float.
        self._value = 1 + secrets.randbelow(10**6)

    def run(self, *, timeout: int) -> None:
        self._report.show_activity("Submitting the smoke job")
        experiment = self._create_experiment() if services.has_mlflow(self._plan) else None
        job = self._prepare_job(timeout=timeout)
        watcher = JobWatcher(self._kubectl, self._route, job=job, report=self._report)
        # The callbacks run in reverse order.
        self._cleanup.callback(self._remove, job)
        self._cleanup.callback(self._announce_cleanup)
        program = self._steps.build_program(value=self._value, experiment_id=experiment.id if experiment else "")
        self._report.add(job.submit(program))

        self._report.show_activity("Waiting for the smoke job to end")
        status = watcher.wait_for_end(timeout=timeout)
        self._report.show_activity("Reading the smoke job's results")
        self._report_results(job, status, experiment)

    def _create_experiment(self) -> Experiment:
        experiment = Experiment(self._connect(services.MLFLOW_API, self._route.namespace))
        self._cleanup.callback(self._remove, experiment)
        experiment.create()
        return experiment

    def _prepare_job(self, *, timeout: int) -> SmokeJob:
        if self._route.agent:
            # Only the members of a team may enqueue, even to the queue that belongs to no team.
            in_teams = [namespace for namespace, identity in self._plan.identities.items() if identity.teams]
            namespace = self._route.namespace if self._route.namespace in in_teams else in_teams[0]
            return ClearmlTask(self._kubectl, self._route, clearml=self._connect(services.CLEARML_API, namespace))
        return KubernetesJob(self._kubectl, self._route, timeout=timeout)

    def _connect(self, api: services.Api, namespace: str) -> ApiClient:
        client = ApiClient(self._kubectl, api, login_namespace=namespace)
        self._cleanup.callback(client.close)
        return client

    def _report_results(self, job: SmokeJob, status: JobStatus, experiment: Experiment | None) -> None:
        output = self._wait_for_output(job, status)
        results = read_results(output)
        if results or status.phase == "succeeded":
            for finding in self._steps.list_findings(results):
                self._report.add(finding)

        passed_steps = {step for step, result in results.items() if result.outcome == "passed"}
        if isinstance(job, ClearmlTask) and SCALAR in passed_steps:
            self._compare_with_logged_value(job.read_scalar(), subject="ClearML's scalar", setting="clearml")
        if experiment and MLFLOW in passed_steps:
            metric, artifact = experiment.read_metric_and_artifact()
            self._compare_with_logged_value(metric, subject="MLflow's metric", setting="mlflow")
            self._compare_with_logged_value(artifact, subject="MLflow's artifact", setting="mlflow")

        has_failed_step = any(result.outcome == "error" for result in results.values())
        if status.phase == "failed" and not has_failed_step:
            image = self._route.pod["spec"]["containers"][0]["image"]
            stop(
                self._route.path,
                f"The smoke job failed ({status.failure_reason}). Its last output was: {_abridge(output)}",
                fix=f"see docs/troubleshooting.md. The job's image is {image}.",
            )

    def _wait_for_output(self, job: SmokeJob, status: JobStatus) -> str:
        """ClearML's agent sends the console in batches, so the last lines can arrive after the task has ended."""
        output = ""
        for _ in range(_OUTPUT_ATTEMPTS):
            try:
                output = job.read_output()
            except PlatformError:
                # A job that failed before it started has no output, and the reason for that failure matters more.
                if status.phase != "failed":
                    raise
            if set(self._steps.to_run).issubset(read_results(output)):
                break
            time.sleep(POLL_SECONDS)
        return output

    def _compare_with_logged_value(self, stored_value: object, *, subject: str, setting: str) -> None:
        if stored_value == self._value:
            self._report.add(f"{subject} reads back as {self._value}, which the job logged.")
        else:
            message = f"The job logged {self._value}, but {subject} reads back as {stored_value}."
            fix = f"see the server's log, in the namespace {SERVERS_NAMESPACE}."
            self._report.add(make_error((setting,), message, fix=fix))

    def _announce_cleanup(self) -> None:
        self._report.add("Removing the job and what it logged.")
        self._report.show_activity("Removing the smoke job")

    def _remove(self, created: SmokeJob | Experiment) -> None:
        try:
            created.remove()
        except PlatformError as error:
            message = f"Could not remove {created.name}: {error}"
            self._report.add(make_error(self._route.path, message, fix=f"delete {created.name} by hand."))


def _abridge(output: str) -> str:
    """Returns the end of a job's output on one line."""
    lines = [line for line in output.splitlines() if line.strip()]
    return " | ".join(lines[-10:])[-1500:] or "nothing"
