"""The job that `ml-platform doctor --queue` runs. Doctor sends this source, with a call of `main` added.

It runs in a queue's own image, so it is one file that keeps to what old versions of Python have. A step that needs a
library installs the library if the image lacks it. Each step prints its result as one line of JSON after `MARK`.
"""

from __future__ import annotations

import atexit
import base64
import importlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit
from uuid import uuid4

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

MARK = "smoke job: "
METRIC = "doctor"
GPUS, SCALAR, FILES, MLFLOW, BUCKET = "gpus", "scalar", "files", "mlflow", "bucket"

_TIMEOUT_SECONDS = 30
# boto3's names for the credentials of Pod Identity, and of an IAM role for a service account.
_POD_ROLE_METHODS = ("container-role", "assume-role-with-web-identity")
_ROLE_FIX = (
    "check that the eks-pod-identity-agent pod runs on the node, and that the image's boto3 is recent enough for Pod "
    "Identity. In an existing cluster, check existingCluster.podIdentity or oidcProviderArn."
)


class ServerError(Exception):
    pass


class StepError(Exception):
    def __init__(self, message: str, fix: str, severity: str = "error") -> None:
        super().__init__(message)
        self.fix, self.severity = fix, severity


class Server:
    def __init__(self, url: str, user: str, password: str, *, proxies: dict[str, str] | None = None) -> None:
        self._url = url.rstrip("/")
        self._login = "Basic " + base64.b64encode(f"{user}:{password}".encode()).decode()
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler(proxies))

    def call(self, method: str, path: str, body: object = None, kind: str = "application/json") -> Any:
        """Both ways the content is JSON."""
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": self._login, "Content-Type": kind}
        request = urllib.request.Request(f"{self._url}/{path}", data, headers, method=method)
        try:
            with self._opener.open(request, timeout=60) as response:
                return json.loads(response.read() or "null")
        except urllib.error.HTTPError as error:
            raise ServerError(f"{path} got {error.code}: {error.read().decode(errors='replace')[:500]}") from None
        except Exception as error:  # A connection that breaks raises several unrelated kinds.
            raise ServerError(f"{path} got no usable answer: {error}") from None


def artifact_path(experiment: str, run: str) -> str:
    return f"api/2.0/mlflow-artifacts/artifacts/{experiment}/{run}/artifacts/{METRIC}.json"


def variable(name: str) -> str:
    if not os.environ.get(name):
        raise StepError(f"The pod has no variable {name}.", "deploy this stack file with `pulumi up`.")
    return os.environ[name]


def library(name: str) -> Any:
    """The image's own copy, which is what its tasks get. Otherwise one from pip, which needs no root."""
    try:
        return importlib.import_module(name)
    except ImportError:
        # The folder must outlast the step: the next library may share a package that is half imported from there.
        folder = tempfile.mkdtemp()
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        _install(name, folder)
        sys.path.insert(0, folder)
        return importlib.import_module(name)


def _install(name: str, folder: str) -> None:
    options = ["--quiet", "--disable-pip-version-check", "--no-cache-dir", "--no-compile", "--no-input", "--retries=2"]
    command = [sys.executable, "-m", "pip", "install", *options, "--no-user", f"--target={folder}", name]
    pip = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if pip.returncode:
        raise StepError(
            f"The image has no {name}, and pip could not install it: {' '.join(pip.stdout.split())[-500:]}",
            f"add {name} to the image, or set PIP_INDEX_URL to a mirror in the team's podSpec.",
        )


def check_gpus(wanted: int) -> str:
    fix = "see the device plugin's pod on that node, in kube-system. A node image of your own needs NVIDIA's driver."
    try:
        listing = subprocess.run(["nvidia-smi", "-L"], capture_output=True, text=True, timeout=120)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise StepError(f"nvidia-smi, which a GPU node adds to a pod, did not run: {error}", fix) from None
    seen = [line.partition(" (UUID")[0] for line in listing.stdout.splitlines() if line.startswith("GPU ")]
    if len(seen) < wanted:
        said = " ".join((listing.stdout + listing.stderr).split())
        raise StepError(f"The job sees {len(seen)} of its {wanted} GPUs. nvidia-smi said: {said}", fix)
    return f"The job sees {', '.join(seen)}."


def _call_clearml(name: str, body: object, kind: str = "application/json") -> Any:
    api = Server(*(variable(f"CLEARML_API_{part}") for part in ("HOST", "ACCESS_KEY", "SECRET_KEY")))
    try:
        return api.call("POST", f"v2.23/{name}", body, kind)["data"]
    except ServerError as error:
        raise StepError(f"ClearML's {error}", "see `kubectl logs -n ml-platform deployment/clearml-api`.") from None


def log_to_clearml(value: int) -> str:
    event = {"type": "training_stats_scalar", "task": variable("CLEARML_TASK_ID"), "iter": 0, "value": value}
    event.update(metric=METRIC, variant=METRIC)
    result = _call_clearml("events.add_batch", event, kind="application/json-lines")
    if result["errors"]:
        fix = "see Elasticsearch, which stops taking writes when its volume is nearly full."
        raise StepError(f"ClearML refused the value: {result.get('errors_info')}", fix)
    return "The job logged a scalar to ClearML."


class FileServer:
    """ClearML's files address, called as its SDK calls it: through requests, which decides what TLS trusts."""

    _LOGS_FIX = "see `kubectl logs -n ml-platform deployment/clearml-files`, and whether its volume is full."

    def __init__(self, requests: Any, url: str, token: str) -> None:
        self._errors, self._url, self._token = requests.exceptions, url, token
        self._session = requests.Session()
        self._session.verify = self._verification()

    @staticmethod
    def _verification() -> bool | str:
        """The SDK's own setting is a truth value or the path of a CA bundle."""
        setting = os.environ.get("CLEARML_API_HOST_VERIFY_CERT") or "true"
        if setting.lower() in ("y", "yes", "t", "true", "on", "1"):
            return True
        return False if setting.lower() in ("n", "no", "f", "false", "off", "0") else setting

    def call(self, method: str, path: str, **options: Any) -> bytes:
        url, headers = f"{self._url}/{path}", {"Authorization": f"Bearer {self._token}"}
        try:
            response = self._session.request(method, url, headers=headers, timeout=_TIMEOUT_SECONDS, **options)
        except self._errors.SSLError as error:
            fix = (
                "use a certificate that names this host. If a private CA issued it, mount a bundle with that CA and "
                "set REQUESTS_CA_BUNDLE in the podSpec: see docs/troubleshooting.md."
            )
            raise StepError(f"The pod does not trust {self._url}: {_root_cause(error)}", fix) from None
        except self._errors.RequestException as error:
            raise StepError(f"The pod cannot reach {self._url}: {_root_cause(error)}", self._network_fix()) from None
        except OSError as error:
            raise StepError(str(error), "mount the CA bundle at that path in the podSpec.") from None
        if response.status_code != 200:
            # A server may quote the token that it refuses.
            said = " ".join(response.text.replace(self._token, "[token]").split())[:300]
            raise StepError(
                f"{method} {url} got {response.status_code}: {said}", self._status_fix(response.status_code)
            )
        return bytes(response.content)

    def _network_fix(self) -> str:
        # A stack with no domain has such a name, which a pod's /etc/hosts sends straight to the Service.
        if (urlsplit(self._url).hostname or "").endswith(".localhost"):
            return "see whether clearml-files is ready, with `kubectl get pods -n ml-platform`."
        return (
            "make this name resolve to the load balancer inside the VPC too. If ingress.allowedCidrs is set, it must "
            "admit the nodes, or their NAT gateways when the load balancer faces the internet."
        )

    def _status_fix(self, status: int) -> str:
        if status in (401, 403):
            return "let bearer tokens through any proxy or login in front of this host. Then " + self._LOGS_FIX
        if status in (404, 405, 413):
            return "make the ingress send this host to the Service clearml-files, with no limit on a request's size."
        return self._LOGS_FIX


def _root_cause(error: BaseException) -> BaseException:
    """requests wraps the socket's short error in three long ones."""
    while error.__cause__ or error.__context__:
        error = error.__cause__ or error.__context__ or error
    return error


def _file_name() -> str:
    """In no folder, because ClearML's file server would keep the empty folder."""
    return f"ml-platform-doctor-{uuid4().hex}.txt"


@contextmanager
def _removed_afterwards(address: str, remove: Callable[[], object]) -> Iterator[None]:
    """If the body fails and the removal too, the error tells of both."""
    failure = None
    try:
        yield
    except StepError as error:
        failure = error
    finally:
        try:
            remove()
        except StepError as error:
            first = failure or error
            failure = StepError(f"{first} The job could not delete {address}.", f"{first.fix} Delete the file by hand.")
    if failure:
        raise failure


def upload_to_clearml(value: int) -> str:
    url, name, content = variable("CLEARML_FILES_HOST").rstrip("/"), _file_name(), str(value).encode()
    token = _call_clearml("auth.login", {})["token"]
    server = FileServer(library("requests"), url, token)
    server.call("POST", "", files={name: (name, content, "text/plain")})
    with _removed_afterwards(f"{url}/{name}", lambda: server.call("DELETE", name)):
        if server.call("GET", name) != content:
            fix = "make sure that this host leads to the Service clearml-files, and not to a login page."
            raise StepError(f"The file that the job uploaded to {url} reads back as something else.", fix)
    return f"The job uploaded a file to {url}, read it back and deleted it."


def log_to_mlflow(value: int, experiment: str) -> str:
    server = Server(*(variable(f"MLFLOW_TRACKING_{name}") for name in ("URI", "USERNAME", "PASSWORD")))
    now = int(time.time() * 1000)
    try:
        created = server.call("POST", "api/2.0/mlflow/runs/create", {"experiment_id": experiment, "start_time": now})
        run = created["run"]["info"]["run_id"]
        metric = {"run_id": run, "key": METRIC, "value": value, "timestamp": now}
        server.call("POST", "api/2.0/mlflow/runs/log-metric", metric)
        server.call("PUT", artifact_path(experiment, run), value, "application/octet-stream")
        server.call("POST", "api/2.0/mlflow/runs/update", {"run_id": run, "status": "FINISHED", "end_time": now})
    except ServerError as error:
        fix = (
            "see `kubectl logs -n ml-platform deployment/mlflow`. To keep artifacts, MLflow's role must reach its "
            "bucket, or its user must be able to write to its volume."
        )
        raise StepError(f"MLflow's {error}", fix) from None
    return "The job logged a metric and an artifact to MLflow."


class Bucket:
    """The team's bucket, with the credentials that boto3 finds in the pod."""

    def __init__(self, boto3: Any, name: str) -> None:
        self._name, self._errors = name, importlib.import_module("botocore.exceptions")
        try:
            session = boto3.Session()
            credentials = session.get_credentials()
            if credentials:
                # A role for a service account is only assumed on first use.
                credentials.get_frozen_credentials()
        except (self._errors.BotoCoreError, self._errors.ClientError, OSError, ValueError) as error:
            raise StepError(f"The pod could not get its role's credentials: {error}", _ROLE_FIX) from None
        if credentials is None:
            raise StepError("The pod has no AWS credentials.", _ROLE_FIX)
        self.method: str = credentials.method
        config = importlib.import_module("botocore.config").Config(
            connect_timeout=_TIMEOUT_SECONDS, read_timeout=_TIMEOUT_SECONDS, retries={"max_attempts": 2}
        )
        self._client = session.client("s3", config=config)

    def call(self, operation: str, **request: Any) -> Any:
        try:
            return getattr(self._client, operation)(Bucket=self._name, **request)
        except (self._errors.BotoCoreError, self._errors.ClientError) as error:
            raise StepError(f"{operation} on s3://{self._name} failed: {error}", self._fix(error)) from None

    def _fix(self, error: Any) -> str:
        if isinstance(error, self._errors.SSLError):
            return "put the public CAs into the bundle that REQUESTS_CA_BUNDLE or AWS_CA_BUNDLE names."
        if not isinstance(error, self._errors.ClientError):
            return "give the nodes' subnets a route to S3, through a gateway endpoint or a NAT gateway."
        if error.response["Error"].get("Code") == "NoSuchBucket":
            return "run `pulumi up --refresh`, which makes the bucket again."
        if self.method not in _POD_ROLE_METHODS:
            return self.other_credentials_fix()
        return (
            "allow the team's role in your permissions boundary, service control policies, S3 endpoint policy and KMS "
            "key policy. `pulumi up --refresh` restores the role's own policy."
        )

    def other_credentials_fix(self) -> str:
        if self.method == "iam-role":
            return f"the pod got the node's role in place of the team's, so {_ROLE_FIX}"
        return f"remove the AWS keys that boto3 found in `{self.method}` from the podSpec or the image."


def write_to_bucket(value: int) -> str:
    name, key, content = variable("TEAM_BUCKET"), _file_name(), str(value).encode()
    bucket = Bucket(library("boto3"), name)
    bucket.call("put_object", Key=key, Body=content)
    with _removed_afterwards(f"s3://{name}/{key}", lambda: bucket.call("delete_object", Key=key)):
        if bucket.call("get_object", Key=key)["Body"].read() != content:
            fix = "remove any proxy or AWS_ENDPOINT_URL that the podSpec puts between the pod and S3."
            raise StepError(f"The object that the job wrote to s3://{name} reads back as something else.", fix)
    if bucket.method not in _POD_ROLE_METHODS:
        message = f"The job wrote to s3://{name}, but not with the pod's role, which so remains untested."
        raise StepError(message, bucket.other_credentials_fix(), severity="warning")
    return f"The job wrote an object to s3://{name} with the pod's role, read it back and deleted it."


def run_step(action: Callable[[], str]) -> dict[str, str]:
    try:
        return {"outcome": "passed", "message": action()}
    except StepError as error:
        return {"outcome": error.severity, "message": str(error), "fix": error.fix}
    except Exception as error:  # An image can hold any version of a library, and the other steps must still run.
        fix = "check the image's Python and packages, and the server's log in the namespace ml-platform."
        return {"outcome": "error", "message": f"Unexpected {type(error).__name__}: {error}", "fix": fix}


def main(steps: list[str], value: int, gpus: int, experiment: str) -> None:
    """Runs every step, so that one job finds every fault."""
    actions: dict[str, Callable[[], str]] = {
        GPUS: lambda: check_gpus(gpus),
        SCALAR: lambda: log_to_clearml(value),
        FILES: lambda: upload_to_clearml(value),
        MLFLOW: lambda: log_to_mlflow(value, experiment),
        BUCKET: lambda: write_to_bucket(value),
    }
    outcomes = []
    for step in steps:
        result = run_step(actions[step])
        print(MARK + json.dumps({"step": step, **result}), flush=True)
        outcomes.append(result["outcome"])
    if "error" in outcomes:
        sys.exit(1)
