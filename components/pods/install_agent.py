"""Installs ClearML's agent and kubectl into a folder. ClearML's own image for this has Python 3.6 and kubectl 1.24."""

import argparse
import hashlib
import platform
import subprocess
import sys
import urllib.request
from pathlib import Path

RELEASES = "https://dl.k8s.io/release"


def install_kubectl(folder: Path, minor: str, releases: str = RELEASES) -> None:
    architecture = "arm64" if platform.machine() == "aarch64" else "amd64"
    url = f"{releases}/v{minor}.0/bin/linux/{architecture}/kubectl"
    with urllib.request.urlopen(url, timeout=60) as program, urllib.request.urlopen(f"{url}.sha256", timeout=60) as sum:
        content, expected = program.read(), sum.read().split()[0].decode()
    if hashlib.sha256(content).hexdigest() != expected:
        sys.exit(f"{url} does not match its checksum.")
    folder.mkdir(exist_ok=True)
    (folder / "kubectl").write_bytes(content)
    (folder / "kubectl").chmod(0o755)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", required=True, type=Path)
    parser.add_argument("--requirements", required=True)
    parser.add_argument("--kubernetes", required=True, help="the cluster's minor version")
    args = parser.parse_args()
    options = ["--no-cache-dir", "--no-deps", "--upgrade", f"--target={args.into}"]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, "-r", args.requirements], check=True)
    install_kubectl(args.into / "bin", args.kubernetes)


if __name__ == "__main__":
    main()
