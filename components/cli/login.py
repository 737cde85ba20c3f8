"""`ml-platform login`: signs a person in, and writes their settings for ClearML's and MLflow's clients."""

import click

from ..login import lab, settings_files


@click.command("login")
@click.argument("address")
@click.option("--no-browser", is_flag=True, help="Print a link to open on any computer, and ask for the code it shows.")
@click.option("--force", is_flag=True, help="Replace existing files without asking. Each is kept as a backup.")
def run(address: str, no_browser: bool, force: bool) -> None:
    """Sign in to a lab, and set up ~/clearml.conf and ~/.mlflow/credentials.

    ADDRESS is the address of the lab's ClearML or MLflow, or the lab's domain if the lab has single sign-on.

    \b
    Example:
      ml-platform login ml.example.com
    """
    login = lab.log_in(address, opens_browser=not no_browser)
    click.echo(f"Signed in as {login.username}.")
    if "clearmlApi" in login.addresses:
        settings_files.set_up_clearml(login, force=force)
    if "mlflow" in login.addresses:
        settings_files.set_up_mlflow(login, force=force)
