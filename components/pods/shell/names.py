"""The names that the shell's server shares with `ml-platform shell`."""

SSH_PORT = 2222
READY_FILE = "ready"
"""Made in the working directory once the server listens."""
JUPYTER_COMMAND = "ml-platform-jupyter"
"""An SSH command that the server answers itself, with JupyterLab's port and token as JSON."""

SERVER_PACKAGES = ("asyncssh==2.25.0", "psutil==7.2.2")
JUPYTER_PACKAGE = "jupyterlab==4.7.0"
