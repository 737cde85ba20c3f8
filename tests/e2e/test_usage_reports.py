"""`ml-platform usage` against a real Prometheus that holds more than a year of stored series.

Each month of 2025 has the data of one test. tests/e2e/test_usage.py shows that the rules record such series.
"""

import csv
import io
import json
import os
import subprocess
from datetime import timedelta

import pytest

from ml_platform.cli.main import main
from tests.e2e.browser import find_chromium, playwright_bin
from tests.e2e.stored_usage import History, make_up_lab, moment, serving

HOUR = timedelta(hours=1)
ODD_NAMES = ['=HYPERLINK("x")', " @sum", "<script>document.title='run'</script>", 'a,"b"\nc\x1b[2J', "{{ 7 * 7 }}"]
LOOK_AT_THE_PAGE = """
import json, sys
from playwright.sync_api import sync_playwright

chromium, url, picture = sys.argv[1:]
with sync_playwright() as playwright:
    offline = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"]
    page = playwright.chromium.launch(executable_path=chromium, args=offline).new_page()
    page.set_viewport_size({"width": 1024, "height": 950})
    loaded, errors = [], []
    page.on("request", lambda request: loaded.append(request.url))
    page.on("console", lambda message: errors.append(message.text))
    page.goto(url)
    page.screenshot(path=picture)
    rows = [row.locator("td").all_inner_texts() for row in page.locator("tr:has(td)").all()]
    bars = page.locator("svg rect:has(title)").evaluate_all("all => all.map(r => [r.textContent, r.getBBox().height])")
    scripts = page.locator("script").count()
    print(json.dumps({"loaded": loaded, "errors": errors, "rows": rows, "bars": bars, "scripts": scripts}))
"""


def span(start, hours):
    return moment(start), moment(start) + hours * HOUR


def build_history():
    history = History(interval=HOUR)
    history.record(moment("2025-01-01T00:00"), moment("2026-03-01T00:00"))

    # Six hours in January and eighteen in February. Another job has waited for three hours and never started.
    over_midnight = span("2025-01-31T18:00", 24)
    history.nodes(*over_midnight, usd=8, idle_usd=2, idle_gpus=1)
    history.job(
        "job/a", *over_midnight, usd=4, gpus=2, busy=0.75, waited=2 * HOUR, team="vision", person="researcher-1"
    )
    history.job("task/b", *over_midnight, usd=2, gpus=1, busy=0, borrowed=1, team="language")
    history.job("job/c", *span("2025-02-03T00:00", 0), usd=0, waited=3 * HOUR, team="vision", person="researcher-1")

    history.lose(*span("2025-03-04T22:00", 5))
    history.lose(*span("2025-03-31T23:00", 1))

    history.nodes(*span("2025-04-01T00:00", 2), usd=8)
    history.job("job/silent", *span("2025-04-01T00:00", 2), usd=8, gpus=4, team="vision")
    history.nodes(*span("2025-04-02T00:00", 3), usd=0, instance_type="g9.xlarge", price="none")
    history.nodes(*span("2025-04-03T00:00", 1), usd=1, idle_usd=1, instance_type="r5.large", price="on-demand-for-spot")

    history.add(
        "unused_reservation_gpu_seconds", 3600, *span("2025-04-04T00:00", 1), group="new", reservation="on-demand"
    )

    may = span("2025-05-01T00:00", 31 * 24)
    history.add("unused_reservation_usd", 1, *may, group="held", reservation="on-demand")
    history.add("unused_reservation_gpu_seconds", 3600, *may, group="held", reservation="on-demand")
    history.add("unused_reservation_usd", 10, *may, group="block", reservation="block")
    history.nodes(*span("2025-05-10T12:00", 2), usd=10, idle_usd=10, group="block")

    history.nodes(*span("2025-06-01T00:00", 1), usd=len(ODD_NAMES))
    for name in ODD_NAMES:
        history.job(name, *span("2025-06-01T00:00", 1), usd=1, gpus=1, busy=1, team=name, person=name)

    for day, name in ((1, "old-name"), (20, "new-name")):
        history.nodes(*span(f"2025-07-{day:02}T00:00", 1), usd=3)
        history.job("job/x", *span(f"2025-07-{day:02}T00:00", 1), usd=3, team=name, namespace="team-old-name")

    history.nodes(*span("2025-08-01T00:00", 1), usd=5)
    return history


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with serving(build_history().store(tmp_path_factory.mktemp("usage") / "data")) as address:
        yield address


@pytest.fixture
def usage(url, capsys):
    def run(*options, exit_code=0):
        assert main(["usage", "--prometheus", url, *options]) == exit_code
        return capsys.readouterr()

    return run


@pytest.fixture
def report(usage):
    return lambda *options: json.loads(usage("--format", "json", *options).out)


def pick(report, *keys):
    return [tuple(line[key] for key in keys) for line in report["lines"]]


def look_at(page, picture):
    chromium = find_chromium()
    python = playwright_bin() / "python"
    seen = json.loads(subprocess.check_output([python, "-c", LOOK_AT_THE_PAGE, chromium, page.as_uri(), picture]))
    assert (seen["loaded"], seen["errors"], seen["scripts"]) == ([page.as_uri()], [], 0)
    return seen


def test_a_job_that_runs_into_the_next_month_counts_in_each_for_its_hours(report):
    figures = ("gpuHours", "ownGpuHours", "borrowedGpuHours", "usedGpuHours", "jobs", "waitingHours", "usd")
    january = report("--month", "2025-01")
    assert pick(january, "kind", "team", *figures) == [
        ("jobs", "vision", 12, 12, 0, 9, 1, 2, 24),
        ("jobs", "language", 6, 0, 6, 0, 1, 0, 12),
        ("idle", None, 6, None, None, None, None, None, 12),
        ("system", None, 0, None, None, None, None, None, 744),
    ]
    assert (january["total"]["usd"], january["nodesUsd"], january["warnings"]) == (792, 792, [])
    assert pick(report("--month", "2025-02"), "usd") == [(72,), (36,), (36,), (672,)]
    assert pick(report("--from", "2025-01-31T22:00", "--to", "2025-02-01T01:00"), "usd") == [(12,), (6,), (6,), (3,)]


@pytest.mark.parametrize(
    ("by", "expected"),
    [
        ("person", [("researcher-1", 96, 5), (None, 48, 0)]),
        ("group", [("gpu", 144, 2), (None, 0, 3)]),
        ("job", [("job/a", 96, 2), ("task/b", 48, 0), ("job/c", 0, 3)]),
    ],
)
def test_each_grouping_has_the_same_total(report, by, expected):
    grouped = report("--from", "2025-01-01", "--to", "2025-02-28", "--by", by)
    assert pick(grouped, by, "usd", "waitingHours")[:-2] == expected
    assert grouped["total"]["usd"] == 24 * 8 + 59 * 24


def test_the_table_names_its_period_its_total_and_its_prices(usage):
    lines = [" ".join(line.split()) for line in usage("--month", "2025-01", "--by", "person").out.splitlines()]
    assert lines[:10] == [
        "example-lab, 2025-01-01 to 2025-01-31 UTC",
        "",
        "PERSON GPU-HOURS OWN BORROWED USED BUSY JOBS HOURS WAITED COST",
        "researcher-1 12.0 12.0 0.0 9.0 75% 1 2.0 $24.00",
        "(unknown) 6.0 0.0 6.0 0.0 0% 1 0.0 $12.00",
        "Idle nodes: gpu 6.0 - - - - - - $12.00",
        "System nodes: core 0.0 - - - - - - $744.00",
        "Total 24.0 12.0 6.0 9.0 50% 2 2.0 $792.00",
        "",
        "Dollars are AWS's on-demand list prices (us-east-1, 2026-07-20), not the bill.",
    ]


def test_one_team_can_be_reported_alone(report, usage):
    assert pick(report("--month", "2025-02", "--team", "vision", "--by", "job"), "job") == [("job/a",), ("job/c",)]
    assert "`vision`" in usage("--month", "2025-02", "--team", "vison", exit_code=1).err


def test_gaps_are_stated_in_every_format(report, usage):
    assert report("--month", "2025-03")["gaps"] == [
        {"from": "2025-03-04T22:00:00+00:00", "to": "2025-03-05T03:00:00+00:00"},
        {"from": "2025-03-31T23:00:00+00:00", "to": "2025-04-01T00:00:00+00:00"},
    ]
    for format_name, stream in (("table", "out"), ("html", "out"), ("csv", "err")):
        printed = usage("--month", "2025-03", "--format", format_name)
        assert "There is no data for 6.0 h (0.8% of the period)" in getattr(printed, stream)
    (before_monitoring,) = report("--from", "2024-12-30", "--to", "2025-01-02")["gaps"]
    assert before_monitoring == {"from": "2024-12-30T00:00:00+00:00", "to": "2025-01-01T00:00:00+00:00"}


@pytest.mark.parametrize("format_name", ["table", "csv", "json", "html"])
def test_a_period_with_no_data_prints_no_zeros(usage, format_name):
    printed = usage("--month", "2024-06", "--format", format_name, exit_code=1)
    assert printed.out == ""
    assert "has no usage data for 2024-06-01 to 2024-06-30 UTC" in printed.err


def test_what_was_not_measured_or_not_priced_is_stated(report):
    april = report("--month", "2025-04")
    assert pick(april, "gpuHours", "usedGpuHours", "utilization")[0] == (8, None, None)
    unpriced, unmeasured, reservation = april["warnings"]
    assert "leave out the unused reservation of new" in reservation
    assert "3.0 node-hours of g9.xlarge" in unpriced
    assert "for 8.0 of the 8.0 GPU-hours" in unmeasured
    assert "Spot nodes of r5.large count at the on-demand price" in april["notes"][0]


def test_a_reservation_counts_always_and_a_capacity_block_on_the_days_that_it_had_a_node(report):
    may = report("--month", "2025-05")
    assert pick(may, "kind", "group", "usd")[1:3] == [
        ("unused-reservation", "held", 744),
        ("unused-reservation", "block", 240),
    ]
    (warning,) = may["warnings"]
    assert "add $7,200.00" in warning
    morning = report("--from", "2025-05-10T00:00", "--to", "2025-05-10T02:00")
    assert ("block", 20) in pick(morning, "group", "usd")


def test_odd_names_stay_text(usage, report, tmp_path):
    june = ("--month", "2025-06", "--by", "job")
    assert {line["job"] for line in report(*june)["lines"]} == {*ODD_NAMES, None}
    assert pick(report(*june, "--team", ODD_NAMES[0]), "job") == [(ODD_NAMES[0],)]
    assert "\x1b" not in usage(*june).out

    rows = list(csv.DictReader(io.StringIO(usage(*june, "--format", "csv").out)))
    shown = [name.replace("\n", "\\n").replace("\x1b", "\\x1b") for name in ODD_NAMES]
    for column in ("team", "person", "job"):
        assert {row[column] for row in rows} == {f"'{shown[0]}", f"'{shown[1]}", *shown[2:], ""}

    usage(*june, "--output", str(tmp_path / "june.html"))
    first_cells = {row[0] for row in look_at(tmp_path / "june.html", tmp_path / "june.png")["rows"]}
    assert {name.strip() for name in shown} <= first_cells


def test_a_renamed_team_has_one_line(report):
    assert pick(report("--month", "2025-07"), "team", "usd")[0] == ("new-name", 6)


def test_lines_that_do_not_add_up_to_the_nodes_are_pointed_out(report):
    (warning,) = report("--month", "2025-08")["warnings"]
    assert "The nodes cost $749.00, but their lines add up to $744.00" in warning


def test_fourteen_months_are_the_sum_of_their_months(report, usage):
    months = [f"{2025 + index // 12}-{index % 12 + 1:02}" for index in range(14)]
    whole = ("--from", "2025-01-01", "--to", "2026-02-28")
    assert report(*whole)["total"]["usd"] == sum(report("--month", month)["total"]["usd"] for month in months)
    assert "<title>Feb 2026, System nodes: $672.00</title>" in usage(*whole, "--format", "html").out


def test_the_page_of_a_busy_month_shows_the_figures_of_the_json(tmp_path, capsys):
    """With ML_PLATFORM_PICTURE=docs/usage.png, this test also renews the README's picture."""
    history = make_up_lab(moment("2026-11-01T00:00"), moment("2026-12-01T00:00"))
    history.lose(moment("2026-11-18T06:00"), moment("2026-11-18T09:30"))
    with serving(history.store(tmp_path / "data")) as url:
        for name in ("report.html", "report.json"):
            assert main(["usage", "--prometheus", url, "--month", "2026-11", "--output", str(tmp_path / name)]) == 0
    total = json.loads((tmp_path / "report.json").read_text())["total"]["usd"]
    seen = look_at(tmp_path / "report.html", os.environ.get("ML_PLATFORM_PICTURE") or tmp_path / "report.png")

    def read_usd(text):
        return float(text.rpartition("$")[2].replace(",", ""))

    names = [row[0] for row in seen["rows"]]
    *lines, shown_total = [read_usd(row[-1]) for row in seen["rows"][: names.index("Total") + 1]]
    assert sum(lines) == pytest.approx(shown_total, abs=1e-6)
    assert shown_total == pytest.approx(total, abs=0.02)
    bars = [(read_usd(tooltip), height) for tooltip, height in seen["bars"] if "$" in tooltip]
    assert sum(usd for usd, _ in bars) == pytest.approx(total, abs=1)
    pixels_per_usd = sum(height for _, height in bars) / total
    assert [height for _, height in bars] == pytest.approx([usd * pixels_per_usd for usd, _ in bars], abs=0.05)
    assert [tooltip for tooltip, _ in seen["bars"] if "$" not in tooltip] == ["Nov 18: no data for 15% of the day"]
