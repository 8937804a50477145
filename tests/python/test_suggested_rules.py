import io

import numpy as np
import pandas as pd
import pytest

from fraud_warehouse.rule_mining import rules_of
from harness import copy_project

SUGGESTING = ["-s", "int_let_through+1", "int_mining_rows+2", "--resource-type", "model"]


def payments():
    rng = np.random.default_rng(0)
    rows = pd.DataFrame(rng.normal(size=(4000, 5)), columns=list("abcde"))
    rows["country"] = rng.choice(["US", "BR", "=cmd()", None], len(rows))
    is_fraud = rows.country.isin(["BR", "=cmd()"]) & (rows.a > 2)
    return rows.assign(_period_frauds=30, _case_id=rows.index, _is_fraud=is_fraud, _weight=1.0)


def test_a_planted_pattern_is_found_and_text_that_is_not_plain_is_never_named():
    conditions = [condition for rule in rules_of(payments()) for condition in rule]
    assert (conditions[0].feature_name, conditions[0].operator, conditions[0].value) == ("a", ">=", "2")
    assert {each.value for each in conditions if each.feature_name == "country"} <= {"BR"}


def test_one_busy_account_makes_no_rule():
    rows = payments()
    assert list(rules_of(rows.assign(_case_id=rows["_case_id"].mask(rows["_is_fraud"], -1)))) == []


def test_a_suggestion_pasted_into_the_seeds_fires_on_the_payments_of_its_backtest(shop, tmp_path):
    rule = shop.query("from suggested_rules order by net_savings desc").iloc[0]
    warehouse = shop.copy(tmp_path / "warehouse")
    warehouse.project = copy_project(tmp_path / "project")
    for seed, rows in [("rules", rule.rules_row), ("rule_conditions", rule.rule_conditions_rows)]:
        with (warehouse.project / f"seeds/{seed}.csv").open("a") as file:
            file.write(rows + "\n")
    days = ["int_decision_days", "int_decided_transactions", "int_daily_rule_hits"]
    warehouse.dbt("build", "-s", "rules", "rule_conditions", *days, "rule_backtest")
    pasted = warehouse.inspect(f"from rule_backtest where rule_name = '{rule.rule_name}'").squeeze()
    assert pasted.frauds_caught + pasted.young_frauds_caught >= rule.frauds_caught

    conditions = pd.read_csv(io.StringIO(rule.rule_conditions_rows), header=None, dtype=str).to_numpy()
    hits = warehouse.inspect(f"""
        select payments.is_fraud
        from int_let_through as payments join int_features as features using (arrival_order)
        where payments.occurred_at > '{rule.mined_through_at}'
            and {" and ".join(f"features.{name} {sign} '{value}'" for _, name, sign, value in conditions)}
    """)
    assert (len(hits), hits.is_fraud.sum()) == (rule.hits, rule.frauds_caught)


@pytest.mark.parametrize("seed", range(2))
def test_with_shuffled_labels_there_are_none(shop, tmp_path, seed):
    warehouse = shop.copy(tmp_path)
    with warehouse.connect(read_only=False) as connection:
        rows = connection.sql("select arrival_order, is_fraud from int_decided_transactions order by 1").df()
        connection.register(
            "shuffled", rows.assign(is_fraud=rows.is_fraud.sample(frac=1, random_state=seed).array)
        )
        connection.execute("""
            update int_decided_transactions as held set is_fraud = shuffled.is_fraud is true
            from shuffled where held.arrival_order = shuffled.arrival_order
        """)
    warehouse.dbt("build", *SUGGESTING)
    assert len(warehouse.inspect("from int_mining_periods")) > 1
    assert warehouse.inspect("from suggested_rules").empty
