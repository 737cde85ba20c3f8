"""The pinned programs that the sandbox runs. Each function installs on first use and returns a path.

Downloads use the user's own environment (proxy, certificates, GOPROXY). Nothing in this module calls AWS.
"""

import asyncio
import json
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from sandbox.cache import cached, run_step
from sandbox.errors import SandboxError

PROGRAMS = (
    "etcd==3.4.16",
    "kubernetes-client==1.34.3",
    "kubernetes-server==1.34.3",
    "postgresql==18.6",
    "pulumi-core==3.125.0",
    "pulumi-sdk-python==3.125.0",
    "terraform-provider-aws==6.46.0",
    "terraform-provider-random==3.9.0",
    "traefik==3.7.1",
)
GO = ("go-nocgo==1.26.3",)

GO_SOURCES = Path(__file__).parent / "go"
# Each folder of GO_SOURCES is a Go module, and these are the main packages to build in it. Its go.mod pins the
# direct requirements; Go's minimal version selection fixes the rest, and its checksum database verifies them.
GO_MAINS = {
    "plugins": ("./pulumi-resource-kubernetes", "github.com/pulumi/pulumi-terraform-bridge/v3/dynamic"),
    "kueue": ("sigs.k8s.io/kueue/cmd/kueue",),
    "kuberay": ("github.com/ray-project/kuberay/ray-operator",),
    "monitoring": (
        "github.com/prometheus/prometheus/cmd/prometheus",
        "github.com/prometheus/prometheus/cmd/promtool",
        "github.com/prometheus/alertmanager/cmd/alertmanager",
        "k8s.io/kube-state-metrics/v2",
    ),
}
# Prometheus finds its targets through Kubernetes alone. Its other ways would bring in the SDKs of 20 clouds.
GO_TAGS = {"monitoring": ("-tags=remove_all_sd,enable_kubernetes_sd",)}
# No optimisation or debug information: these programs are mostly idle, and building them is most of a first run.
GO_FLAGS = ("-mod=mod", "-trimpath", "-buildvcs=false", "-gcflags=all=-N -l -dwarf=false", "-ldflags=-s -w")
KUBERNETES_SDK = "github.com/pulumi/pulumi-kubernetes/sdk/v4@v4.22.2"
KUBERAY_CHART = "github.com/ray-project/kuberay@v1.6.2"
ALERTMANAGER = "github.com/prometheus/alertmanager@v0.35.0"


def conda_bin() -> Path:
    """The folder with etcd, kube-apiserver, kubectl, postgres, pulumi, traefik and the rest of PROGRAMS."""
    return conda("programs", PROGRAMS, "Installing Kubernetes, Pulumi, Traefik and PostgreSQL") / "bin"


def go_bin(module: str) -> Path:
    """The folder with the programs of one Go module. A module that GO_MAINS does not list is its own main package."""
    source, mains = GO_SOURCES / module, GO_MAINS.get(module, (".",))
    flags = (*GO_FLAGS, *GO_TAGS.get(module, ()))
    files = sorted(path for path in source.rglob("*") if path.is_file())

    def build(folder: Path) -> None:
        work = shutil.copytree(source, folder / "src")
        if module == "plugins":
            _trim_kubernetes_sdk(work)
        if module == "monitoring":
            _copy_alertmanager(work)
        _go(["build", *flags, "-o", f"{folder / 'bin'}/", *mains], work)

    pins = [*GO, *flags, KUBERNETES_SDK, *mains, *(file.read_text() for file in files)]
    return cached(module, pins, build, f"Building {module} with Go (minutes, the first time only)") / "bin"


def kueue_chart() -> Path:
    """Kueue's own Helm chart, which comes with the Go module that its manager is built from."""
    go_mod = (GO_SOURCES / "kueue" / "go.mod").read_text()

    def build(folder: Path) -> None:
        module = "@".join(go_mod.partition("require")[2].split())
        _copy_module(module, "charts/kueue", folder / "kueue")

    return cached("kueue-chart", [go_mod], build, "Fetching Kueue's chart") / "kueue"


def kuberay_chart() -> Path:
    """KubeRay's own Helm chart, which is in the parent of the operator's Go module."""

    def build(folder: Path) -> None:
        _copy_module(KUBERAY_CHART, "helm-chart/kuberay-operator", folder / "kuberay-operator")

    return cached("kuberay-chart", [KUBERAY_CHART], build, "Fetching KubeRay's chart") / "kuberay-operator"


def terraform_provider(name: str) -> Path:
    return next(conda_bin().parent.glob(f"plugins/*/hashicorp/{name}/*/*/terraform-provider-{name}_*"))


def pypi_venv(name: str, requirements: Sequence[str], python: Path | None = None) -> Path:
    """The `bin` folder of a virtual environment with these pinned requirements. `python` defaults to this Python."""

    def build(folder: Path) -> None:
        uv = [sys.executable, "-m", "uv", "--quiet"]
        run_step([*uv, "venv", "--python", python or sys.executable, "venv"], folder)
        run_step([*uv, "pip", "install", "--compile-bytecode", "--python", "venv/bin/python", *requirements], folder)

    pins = [str(python or sys.base_prefix), sys.version, *requirements]
    return cached(name, pins, build, f"Installing {name} from PyPI") / "venv" / "bin"


def conda(name: str, specs: Sequence[str], activity: str) -> Path:
    """The prefix of a conda environment with these packages from conda-forge."""

    def build(folder: Path) -> None:
        import rattler  # Slow to import, and not needed once the cache is warm.

        async def install() -> None:
            records = await rattler.solve(["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect())
            await rattler.install(records, folder, show_progress=False)

        try:
            asyncio.run(install())
        except Exception as error:  # rattler's errors have no common base class.
            raise SandboxError(f"Could not install {', '.join(specs)} from conda-forge: {error}") from error

    return cached(name, specs, build, activity)


def _go(arguments: Sequence[str], cwd: Path) -> str:
    go = conda("go", GO, "Installing Go") / "bin" / "go"
    inherited = {name: value for name, value in os.environ.items() if name not in ("GOROOT", "GOOS", "GOARCH")}
    settings = {"CGO_ENABLED": "0", "GOGC": "400", "GOTOOLCHAIN": "local", "GOWORK": "off"}
    return run_step([go, *arguments], cwd, inherited | settings)


def _copy_module(module: str, part: str, target: Path) -> None:
    source = Path(json.loads(_go(["mod", "download", "-json", module], target.parent))["Dir"]) / part
    shutil.copytree(source, target, copy_function=shutil.copyfile)
    for folder in (target, *filter(Path.is_dir, target.rglob("*"))):
        folder.chmod(0o755)  # Go's module cache is read-only.


def _trim_kubernetes_sdk(work: Path) -> None:
    """One file of the SDK imports 62 huge packages and triples the build. Only yaml.v2 and helm.v4 need it."""
    _copy_module(KUBERNETES_SDK, ".", work / "sdk")
    (work / "kinds.go.in").replace(work / "sdk/go/kubernetes/yaml/v2/kinds.go")


def _copy_alertmanager(work: Path) -> None:
    """Alertmanager embeds the built files of its web page, which its Go module lacks. Its API needs none of them."""
    _copy_module(ALERTMANAGER, ".", work.parent / "alertmanager")
    page = (work.parent / "alertmanager").rename(work / "alertmanager") / "ui/app/dist/elm"
    page.mkdir(parents=True)
    (page / "index.html").write_text("This build of Alertmanager has no web page.\n")
