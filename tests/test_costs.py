"""The estimates and the EC2 quotas that `check` prints."""

import json
import subprocess
import sys

import pytest

from ml_platform.cli.main import main
from ml_platform.cli.summary import summary
from ml_platform.plan.costs import costs, total, vcpu_quotas
from tests.stacks import NO_SERVICES, SHIPPED, plan

FREE = {"cluster": 0, "natGateway": 0, "loadBalancer": 0, "volume": 0, "databaseStorage": 0}


def test_idle_counts_the_minimum_and_the_ceiling_the_maximum():
    prices = FREE | {"instances": {"m6i.2xlarge": 1, "g5.12xlarge": 10}, "volume": 0.5, "natGateway": 2}
    cost = total(costs(plan(prices=prices, network={"natPerZone": True}, **NO_SERVICES)))
    core, gpu, nat = 730 + 50, 7300 + 50, 2 * 2 * 730
    assert (cost.idle, cost.ceiling) == (core + nat, 4 * core + 4 * gpu + nat)


@pytest.mark.parametrize(("fallback", "hourly"), [(False, 3), (True, 8)])
def test_a_spot_group_costs_its_dearest_type_or_its_fallback(fallback, hourly):
    group = {"instanceType": ["m6i.large", "m5.large"], "max": 2, "spot": True, "onDemandFallback": fallback}
    prices = FREE | {"instances": {"m6i.large": 8, "m5.large": 7}, "spot": {"m6i.large": 2, "m5.large": 3}}
    (cost,) = (each for each in costs(plan(nodeGroups={"cpu": group}, prices=prices)) if each.item == "cpu nodes")
    assert cost.ceiling == 2 * hourly * 730


def test_extended_support_costs_more():
    old = [each.idle for each in costs(plan(cluster={"version": "1.33"})) if each.item.startswith("EKS")]
    assert old == [0.60 * 730]


def test_a_missing_price_is_said():
    unknown = plan(
        instanceTypes={"p9.huge": {"cpu": 96, "memory": "1Ti", "maxPods": 100, "gpu": 8}},
        nodeGroups={"gpu": {"instanceType": "p9.huge"}},
        mlflow={"database": {"type": "rds", "instanceClass": "db.x9.large"}},
    )
    assert total(costs(unknown)).unpriced == ("db.x9.large", "p9.huge")
    assert "No price is known for db.x9.large, p9.huge" in summary(unknown)


def test_quotas_add_up_by_family_and_market():
    groups = {
        "cpu": {"instanceType": "m6i.large", "max": 5, "spot": True, "onDemandFallback": True},
        "l4": {"instanceType": "gr6.4xlarge", "max": 1},
        "h100": {"instanceType": "p5.48xlarge", "max": 2},
    }
    needed = {quota.code: vcpus for quota, vcpus in vcpu_quotas(plan(nodeGroups=groups)).items()}
    # A roll adds two nodes to each of the system group's two zones.
    assert needed == {
        "L-1216C47A": (4 + 2 * 2) * 8 + 5 * 2,
        "L-34B43A08": 5 * 2,
        "L-DB2E81BA": 4 * 48 + 16,
        "L-417A185B": 384,
    }


def test_json_has_the_same_figures_as_the_text(capsys):
    assert main(["check", "--json", str(SHIPPED["prod"])]) == 0
    report = json.loads(capsys.readouterr().out)
    main(["check", str(SHIPPED["prod"])])
    text = capsys.readouterr().out
    assert f"${report['monthlyCost']['ceiling']:,.0f}" in text
    assert report["nodeGroups"]["h100"]["gpus"] == 16
    assert "\x1b" not in text


def test_json_lists_the_problems_of_a_bad_file(capsys, tmp_path):
    (tmp_path / "bad.yaml").write_text(SHIPPED["dev"].read_text().replace("us-west-2\n", "mars\n"))
    assert main(["check", "--json", str(tmp_path / "bad.yaml")]) == 1
    report = json.loads(capsys.readouterr().out)
    assert not report["valid"]
    assert {"path": "aws:region", "value": "mars"}.items() <= report["problems"][0].items()


def test_check_imports_no_pulumi():
    script = "import sys, ml_platform.cli.main as cli; cli.main(sys.argv[1:]); sys.exit('pulumi' in sys.modules)"
    subprocess.run([sys.executable, "-c", script, "check", SHIPPED["prod"]], capture_output=True, check=True)
