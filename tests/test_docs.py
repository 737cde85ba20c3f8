"""Checks the manual against the code: its stack files, links, worked examples and offline commands.

tests/e2e/test_manual.py runs the commands that need a cluster.
"""

import ast
import re
import shlex
import shutil
import subprocess

import pytest
import yaml
from kubernetes_validate import validate

from ml_platform.cli.main import main
from ml_platform.config.parse import deep_merge
from ml_platform.config.problems import InvalidStackError
from ml_platform.config.reader import SEALED, settings
from ml_platform.manifests.names import GPU
from ml_platform.stack import plan_stack, read_settings, settings_from_bytes
from tests import manual
from tests.stacks import ROOT, SHIPPED

YAML_BLOCKS = manual.blocks("yaml")
PYTHON_BLOCKS = manual.blocks("python")
RESEARCHERS_PAGES = ["docs/researchers.md", "docs/submit.md", "docs/shell.md", "docs/status.md", "docs/jobs.md"]


def stack_file_on(page):
    """The one complete stack file that the page shows."""
    (text,) = (text for place, text in YAML_BLOCKS.items() if place.startswith(page) and text.startswith("config:"))
    return text


def anchors_of(text):
    """The anchors that GitHub gives to the headings of a page."""
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("place", YAML_BLOCKS)
def test_each_yaml_block_is_accepted(place, tmp_path):
    """A block is a Kubernetes object, a whole stack file, or a snippet that must suit the prod or the dev stack."""
    text = YAML_BLOCKS[place]
    written = yaml.safe_load(text)
    if "apiVersion" in written:
        validate(written, "1.36", strict=True)
        return
    if "config" in written:
        stack_file = tmp_path / "Pulumi.docs.yaml"
        stack_file.write_text(text)
        assert main(["check", str(stack_file)]) == 0
        return
    secret_names = re.findall(r"(?:passwordSecret|uriSecret|slackSecret|heartbeatSecret|_TOKEN): ([\w-]+)", text)
    secret_names += ["sign-on"] if "signOn" in text else []
    snippet = settings(written) | {"secrets": dict.fromkeys(secret_names, SEALED)}
    try:
        plan_stack(deep_merge(read_settings(SHIPPED["prod"]) | {"queues": None}, snippet), "docs")
    except InvalidStackError:
        plan_stack(deep_merge(read_settings(SHIPPED["dev"]), snippet), "docs")


def test_the_teams_of_the_getting_started_page_get_the_queues_that_it_names():
    page = "docs/getting-started.md"
    (teams,) = (text for place, text in YAML_BLOCKS.items() if place.startswith(page) and "teams:" in text)
    lab = plan_stack(settings_from_bytes(stack_file_on(page).encode()) | settings(yaml.safe_load(teams)), "lab")
    names = {queue.name for queue in lab.queues if queue.team}
    assert names == set(re.findall(r"`((?:vision|language)-\w+)`", manual.PAGES[page]))
    assert [team.quotas["gpu"].guaranteed[GPU] for team in lab.teams.values()] == [0, 2]


@pytest.mark.parametrize("place", [place for place in PYTHON_BLOCKS if place.startswith("docs/researchers.md")])
def test_the_researchers_scripts_are_valid_python(place):
    ast.parse(PYTHON_BLOCKS[place])


@pytest.mark.parametrize("page", [*manual.PAGES, "CHANGELOG.md"])
def test_links_lead_somewhere(page):
    file = ROOT / page
    broken = []
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", file.read_text()):
        linked = file.parent / target if target else file
        if not linked.exists() or (anchor and anchor not in anchors_of(linked.read_text())):
            broken.append(f"{target}#{anchor}")
    assert broken == []


@pytest.mark.parametrize("page", manual.PAGES)
def test_the_paths_that_a_page_names_exist(page):
    paths = re.findall(r"(?<![\w/])((?:components|docs|examples|scripts|tests)/[\w./-]*\w)", manual.PAGES[page])
    assert [path for path in paths if not (ROOT / path).exists()] == []


@pytest.mark.parametrize("page", manual.PAGES)
def test_the_make_targets_that_a_page_names_exist(page):
    named = re.findall(r"(?:`|^)make ([a-z0-9-]+)", manual.PAGES[page], re.MULTILINE)
    defined = re.findall(r"^([a-z0-9-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    assert set(named) - set(defined) == set()


def test_the_readme_links_to_every_page():
    linked = re.findall(r"\]\((docs/[\w-]+\.md)\)", manual.PAGES["README.md"])
    assert set(manual.PAGES) - set(linked) == {"README.md"}


@pytest.mark.parametrize("page", RESEARCHERS_PAGES)
def test_a_researcher_needs_neither_pulumi_nor_this_repository(page):
    assert re.findall(r"pulumi |(?:`|^)make |\b(?:components|examples)/", manual.PAGES[page], re.MULTILINE) == []


def test_the_getting_started_lab_has_no_warnings_and_the_queues_that_the_page_names():
    page = "docs/getting-started.md"
    plan = plan_stack(settings_from_bytes(stack_file_on(page).encode()), "lab")
    assert list(plan.problems) == []
    named = set(re.findall(r"\bdefault-[a-z]+", manual.PAGES[page]))
    assert {queue.name for queue in plan.queues} == named | {"services"}


def test_the_table_of_the_worked_quota_example_is_what_the_stack_file_gives():
    page = "docs/scheduling.md"
    plan = plan_stack(settings_from_bytes(stack_file_on(page).encode()), "docs")
    groups = ["t4", "a10g", "h100"]
    assert "| Team | `t4` | `a10g` | `h100` |" in manual.PAGES[page]
    for team in plan.teams.values():
        cells = []
        for group in groups:
            quota = team.quotas.get(group)
            cells.append(f"{quota.guaranteed[GPU]} guaranteed, at most {quota.ceiling[GPU]}" if quota else "no access")
        assert f"| `{team.name}` | {' | '.join(cells)} |" in manual.PAGES[page]


@pytest.mark.parametrize(
    "line", [line for line in manual.commands() if re.match(r"ml-platform (check|diff|init|render) ", line)]
)
def test_the_offline_commands_run(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for file in (*ROOT.glob("Pulumi*.yaml"), ROOT / "examples"):
        (shutil.copytree if file.is_dir() else shutil.copy)(file, file.name)
    for name in ("old.yaml", "new.yaml"):
        shutil.copy(SHIPPED["dev"], name)
    (tmp_path / "Pulumi.lab.yaml").write_text(stack_file_on("docs/getting-started.md"))
    commit = ["-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--allow-empty", "-m", "Edit"]
    for command in (["init", "-b", "main"], ["add", "."], *[commit] * 4):
        subprocess.run(["git", *command], check=True, capture_output=True)
    assert main(shlex.split(line)[1:]) == 0
