"""`ml-platform rules`."""

from pathlib import Path

import click
import yaml

from ..services import monitoring
from ..services.monitoring.rules import format_rules
from ..services.monitoring.scraping import build_cluster_jobs
from . import stack_file


@click.command("rules")
@stack_file.file_argument
@click.option("--scrape-configs", is_flag=True, help="Print the scrape jobs that the rules need instead.")
def run(file: Path, scrape_configs: bool) -> int:
    """Print the stack's Prometheus rules, for a lab that runs its own Prometheus.

    FILE is a stack file, such as Pulumi.prod.yaml. It may have `monitoring.enabled: false`.
    """
    _, plan = stack_file.load_or_exit(file, show_warnings=False)
    if scrape_configs:
        print(yaml.safe_dump({"scrape_configs": build_cluster_jobs(plan)}, sort_keys=False), end="")
    else:
        print(format_rules(monitoring.SERVICE.config_in(plan.stack), plan), end="")
    return 0
