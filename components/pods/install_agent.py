"""Installs ClearML's agent and kubectl into a folder. ClearML's own image for this has Python 3.6 and kubectl 1.24."""

import argparse
import hashlib
import http.client
import platform
import subprocess
import sys
import urllib.request
from pathlib import Path

RELEASES = "https://dl.k8s.io/release"


def download(url: str) -> bytes:
    try:
        with urllib.request.urlopen(url, timeout=60) as response:
            content: bytes = response.read()
    except (OSError, http.client.HTTPException) as error:
        sys.exit(f"Could not download {url}: {error}. Set clearml.agents.kubectlMirror to a site that has this file.")
    return content


def install_kubectl(folder: Path, minor: str, releases: str) -> None:
    architecture = "arm64" if platform.machine() == "aarch64" else "amd64"
    url = f"{releases}/v{minor}.0/bin/linux/{architecture}/kubectl"
    content = download(url)
    if not download(f"{url}.sha256").startswith(hashlib.sha256(content).hexdigest().encode()):
        sys.exit(f"{url} does not match its checksum.")
    folder.mkdir(exist_ok=True)
    (folder / "kubectl").write_bytes(content)
    (folder / "kubectl").chmod(0o755)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", required=True, type=Path)
    parser.add_argument("--requirements", required=True)
    parser.add_argument("--kubernetes", required=True, help="the cluster's minor version")
    parser.add_argument("--kubectl-mirror", default=RELEASES, help="a site laid out as the default, %(default)s")
    args = parser.parse_args()
    options = ["--no-cache-dir", "--no-deps", "--upgrade", f"--target={args.into}"]
    if subprocess.call([sys.executable, "-m", "pip", "install", *options, "-r", args.requirements]):
        sys.exit("pip could not install ClearML's agent. Its reason is above.")
    install_kubectl(args.into / "bin", args.kubernetes, args.kubectl_mirror)


if __name__ == "__main__":
    main()
