"""A faulty rule stops the build and is named."""

import json
import subprocess
import sys

from harness import PROJECT

FAULTS = {
    "update rule_conditions set feature_name = 'amuont'": "Rule 'velocity' names the feature 'amuont'",
    "update rule_conditions set operator = '=>'": "Rule 'velocity' has the operator '=>'",
    "update rule_conditions set value = '1,000'": "Rule 'velocity' compares",
    "update rule_conditions set value = '1) or (1=1'": "Rule 'velocity' compares",
    "update rule_conditions set feature_name = 'channel', operator = '!=', value = 'Merchant Category'": (
        "Write merchant_category to compare it with that feature"
    ),
    "update rules set status = 'on'": "Rule 'velocity' needs the status",
    "update rules set forced_action = 'block'": "Rule 'velocity' can force only",
    "delete from rule_conditions": "Rule 'velocity' has no row in rule_conditions",
    "delete from rules": "names the rule 'velocity', which is not in the rules seed",
}

# One process compiles every case, since starting dbt takes far longer than compiling.
COMPILE_EACH = """
import json, sys, duckdb
from dbt.cli.main import dbtRunner
runner = dbtRunner(manifest=dbtRunner().invoke(["parse", "-q", "--vars", sys.argv[2]]).result)
seeds = duckdb.connect(sys.argv[1])
seeds.execute("use main_fraud; create table r as from rules; create table c as from rule_conditions")
for fault in json.loads(sys.argv[3]):
    seeds.execute("create or replace table rules as from r")
    seeds.execute("create or replace table rule_conditions as from c")
    seeds.execute(fault + " where rule_name = 'velocity'")
    result = runner.invoke(["compile", "--log-level", "none", "--no-write-json", "-s", "int_policies"])
    print(json.dumps(str(result.exception)))
"""


def test_each_fault_names_its_rule(demo, tmp_path):
    warehouse = demo.copy(tmp_path)
    arguments = [tmp_path / "warehouse.duckdb", json.dumps(demo.vars), json.dumps(list(FAULTS))]
    output = subprocess.check_output(
        [sys.executable, "-c", COMPILE_EACH, *arguments], cwd=PROJECT, env=warehouse.environment(), text=True
    )
    for message, expected in zip(output.splitlines(), FAULTS.values(), strict=True):
        assert expected in message


def test_every_shipped_rule_is_in_shadow(demo):
    assert set(demo.query("from rule_backtest").status) == {"shadow", "combined"}
    assert demo.query("select count(rules_fired) from decisions").squeeze() == 0
