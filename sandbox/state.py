"""A sandbox's folders and ports, and the environment and clients that keep every call away from real AWS."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import boto3
import botocore.config
import botocore.session
import kubernetes

from sandbox import cache
from sandbox.errors import SandboxError
from sandbox.ports import free_port

CHECKOUT = Path(__file__).resolve().parent.parent
DEFAULT_DIR = CHECKOUT / ".sandbox"
ACCOUNT_ID = "123456789012"  # moto's default account.
DUMMY_KEY = "sandbox"
SERVICE_CIDR = "10.96.0.0/16"
# Every process of a sandbox has the sandbox's folder in this variable, so that `processes.stop` can find orphans.
OWNER_VARIABLE = "ML_PLATFORM_SANDBOX"


@dataclass(frozen=True)
class Sandbox:
    """One sandbox. `create` saves these fields in sandbox.json, so that other processes can `load` them."""

    dir: Path
    region: str
    emulator_port: int
    api_port: int
    etcd_port: int
    etcd_peer_port: int
    kubelet_port: int
    pod_network_port: int
    tunnel_port: int
    mirror_port: int = 0

    @classmethod
    def create(cls, directory: Path, region: str) -> Self:
        """Chooses ports and records them. Starts nothing."""
        sandbox = cls(directory.resolve(), region, *(free_port() for _ in range(8)))
        for folder in (sandbox.bin, sandbox.home, sandbox.logs, sandbox.pki, sandbox.project, sandbox.tmp):
            folder.mkdir(parents=True, exist_ok=True)
        sandbox.dir.chmod(0o700)
        settings = {name: value for name, value in vars(sandbox).items() if name != "dir"}
        (sandbox.dir / "sandbox.json").write_text(json.dumps(settings, indent=2))
        return sandbox

    @staticmethod
    def exists(directory: Path) -> bool:
        return (directory / "sandbox.json").is_file()

    @classmethod
    def load(cls, directory: Path | str = DEFAULT_DIR) -> Self:
        directory = Path(directory).resolve()
        try:
            return cls(dir=directory, **json.loads((directory / "sandbox.json").read_text()))
        except FileNotFoundError:
            raise SandboxError(f"There is no sandbox in {directory}. Start one with `make up`.") from None

    @property
    def bin(self) -> Path:
        """The first folder on every child process's PATH. It holds `aws`, `kubectl`, `ml-platform` and `pulumi`."""
        return self.dir / "bin"

    @property
    def home(self) -> Path:
        return self.dir / "home"

    @property
    def project(self) -> Path:
        """Where `pulumi` runs: links to the checkout's program, beside the sandbox's own copy of the stack file."""
        return self.dir / "project"

    @property
    def logs(self) -> Path:
        return self.dir / "logs"

    @property
    def tmp(self) -> Path:
        return self.dir / "tmp"

    @property
    def pki(self) -> Path:
        return self.dir / "pki"

    @property
    def ca_file(self) -> Path:
        """The certificate of the authority that signs all the sandbox's certificates."""
        return self.pki / "ca.crt"

    @property
    def serving_cert(self) -> Path:
        """The certificate for 127.0.0.1 and localhost, which the API server and the kubelet stand-in both use."""
        return self.pki / "serving.crt"

    @property
    def serving_key(self) -> Path:
        return self.pki / "serving.key"

    @property
    def kubeconfig(self) -> Path:
        """The kubeconfig file of a cluster admin."""
        return self.dir / "kubeconfig"

    @property
    def debian_root(self) -> Path:
        """A link to the Debian root for confined containers. The link exists only if the sandbox confines them."""
        return self.dir / "debian-root"

    @property
    def confines(self) -> bool:
        return self.debian_root.exists()

    @property
    def monitoring_programs(self) -> Path:
        """A link to the folder with Prometheus and its companions. The link exists only if the sandbox runs them."""
        return self.dir / "monitoring-programs"

    @property
    def monitors(self) -> bool:
        return self.monitoring_programs.exists()

    @property
    def emulator_url(self) -> str:
        return f"http://127.0.0.1:{self.emulator_port}"

    @property
    def api_url(self) -> str:
        return f"https://127.0.0.1:{self.api_port}"

    def env(self) -> dict[str, str]:
        """The whole environment of a child process. Only the cache's path comes from the user's environment."""
        return {
            "PATH": f"{self.bin}{os.pathsep}{os.defpath}",
            "HOME": str(self.home),
            # Terraform providers listen on a Unix socket here, and its path is limited to about 100 bytes.
            "TMPDIR": str(self.tmp) if len(bytes(self.tmp)) < 80 else "/tmp",
            "LANG": "C.UTF-8",
            "PYTHONUNBUFFERED": "1",
            OWNER_VARIABLE: str(self.dir),
            "ML_PLATFORM_CACHE": str(cache.root()),
            "KUBECONFIG": str(self.kubeconfig),
            "AWS_ACCESS_KEY_ID": DUMMY_KEY,
            "AWS_SECRET_ACCESS_KEY": DUMMY_KEY,
            "AWS_REGION": self.region,
            "AWS_DEFAULT_REGION": self.region,
            "AWS_CONFIG_FILE": str(self.dir / "aws-config"),
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_ENDPOINT_URL": self.emulator_url,
            # S3 Control prefixes the host name with the account ID. ACCOUNT.localhost reaches the emulator as a proxy.
            "AWS_ENDPOINT_URL_S3_CONTROL": f"http://localhost:{self.emulator_port}",
            # A client that ignores AWS_ENDPOINT_URL also reaches the emulator, which refuses to forward requests.
            "HTTP_PROXY": self.emulator_url,
            "HTTPS_PROXY": self.emulator_url,
            # The stack's addresses are localhost and its subdomains. Naming the port keeps ACCOUNT.localhost proxied.
            "NO_PROXY": f"127.0.0.1,localhost:{self.tunnel_port}",
            "PULUMI_HOME": str(self.home / ".pulumi"),
            "PULUMI_BACKEND_URL": f"file://{self.home}",
            "PULUMI_CONFIG_PASSPHRASE": DUMMY_KEY,
            "PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION": "true",
            "PULUMI_SKIP_UPDATE_CHECK": "true",
            "CHECKPOINT_DISABLE": "1",
            "DO_NOT_TRACK": "1",
            "MLFLOW_DISABLE_TELEMETRY": "true",
        }

    def aws(self, service: str) -> Any:
        """A boto3 client of the emulator, whatever profile, keys or proxy this process was started with."""
        no_user_files = {
            "profile": (None, None, None, None),
            "config_file": (None, None, os.devnull, None),
            "credentials_file": (None, None, os.devnull, None),
        }
        session = boto3.Session(
            DUMMY_KEY, DUMMY_KEY, region_name=self.region, botocore_session=botocore.session.Session(no_user_files)
        )
        # The "auto" defaults mode would ask instance metadata for the region.
        config = botocore.config.Config(proxies={}, defaults_mode="legacy", s3={"addressing_style": "path"})
        return session.client(service, endpoint_url=self.emulator_url, config=config)

    def kubernetes(self) -> Any:
        """An admin's `kubernetes.client.ApiClient`."""
        configuration = kubernetes.client.Configuration()
        kubernetes.config.load_kube_config(str(self.kubeconfig), client_configuration=configuration)
        configuration.proxy = None
        return kubernetes.client.ApiClient(configuration)

    def kubeconfig_for(self, token: str, namespace: str = "default") -> str:
        """The text of a kubeconfig that presents this bearer token."""
        cluster = {"server": self.api_url, "certificate-authority": str(self.ca_file)}
        context = {"cluster": "sandbox", "user": "sandbox", "namespace": namespace}
        return json.dumps(
            {
                "apiVersion": "v1",
                "kind": "Config",
                "clusters": [{"name": "sandbox", "cluster": cluster}],
                "users": [{"name": "sandbox", "user": {"token": token}}],
                "contexts": [{"name": "sandbox", "context": context}],
                "current-context": "sandbox",
            },
            indent=2,
        )
