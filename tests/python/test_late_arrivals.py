"""A team's own layout with a feed of frauds alone, late rows, and too few frauds for a model."""

import numpy as np
import pandas as pd
import pytest

from boards import drawn
from harness import Warehouse, assert_features_are_as_if_built_at_once, copy_project

LAYOUT = {
    "id": "id",
    "time": "at",
    "time_zone": "America/New_York",
    "amount": "sum",
    "account": "card",
    "shared": ["phone"],
    "categories": ["select"],
    "label_delay_days": 5,
    "labels_list_frauds_only": True,
}
ODD_TEXT = "o'; drop table x; --{{ 1 }}"


@pytest.fixture(scope="module")
def team(tmp_path_factory):
    folder = tmp_path_factory.mktemp("team")
    rng = np.random.default_rng(0)
    rows = pd.DataFrame(
        {
            "id": [f"t{day}-{hour}" for day, hour in np.ndindex(60, 24)],
            "at": pd.date_range("2024-02-01", periods=60 * 24, freq="h", tz="UTC"),
            "sum": rng.integers(1, 9999, 60 * 24) / 100,
            "card": [f"00{card}" for card in rng.integers(20, size=60 * 24)],
            "phone": rng.integers(300, size=60 * 24),
            "select": rng.choice(["web", "shop", ODD_TEXT], 60 * 24),
        }
    )
    rows = rows[~rows["at"].dt.tz_convert(LAYOUT["time_zone"]).dt.day_of_year.isin([87, 89])]
    project = copy_project(folder / "project")
    for seed, lines in {
        "rules": "odd,,live,0,review,\n",
        "rule_conditions": f"odd,select,=,{ODD_TEXT}\n",
        "list_entries": "block,account,007,,\nallow,account,007,,\nallow,account,008,,\nblock,account,9,,\n",
    }.items():
        with (project / "seeds" / f"{seed}.csv").open("a") as file:
            file.write(lines)
    inbox, labels = folder / "inbox", folder / "labels"
    warehouse = Warehouse(
        folder / "warehouse", "team", inbox, labels, project, fraud_layouts={"team": LAYOUT}
    )
    inbox.mkdir()
    labels.mkdir()

    def deliver(name, part, reports):
        part.to_csv(inbox / name, index=False)
        (labels / name).write_text("transaction_id,is_fraud,reported_at\n" + reports)

    is_late = rows.id.str.startswith("t44-")
    is_first = rows.index < 1200
    deliver("1.csv", rows[is_first & ~is_late], "t3-0,1,2024-02-06T00:00Z\nt30-0,1,2024-03-14T00:00Z\n")
    warehouse.dbt("build", "-s", "+int_features", "--resource-type", "model", "seed")
    deliver("2.csv", rows[~is_first], "t44-0,1,2024-03-18T00:00Z\nt30-0,0,2024-03-19T00:00Z\n")
    faulty = pd.concat([rows[is_late], rows[:1].assign(id="bad", sum="oops")])
    deliver("3.csv", faulty, "".join(f"{id},1,2024-03-21T00:00Z\n" for id in ["t48-0", "ch_1", "ch_2"]))
    warehouse.log = warehouse.build()
    warehouse.rows = rows.set_index("id")
    return warehouse


def test_late_rows_and_labels_rebuild_features_from_their_day(team):
    assert "Computing features from 2024-03-16." in team.log
    assert_features_are_as_if_built_at_once(team)


def test_silence_is_legitimate_only_as_far_as_the_feed_has_got(team):
    rows = team.query("from transactions").set_index("transaction_id")
    assert set(rows.index[rows.is_fraud.fillna(False)]) == {"t3-0", "t44-0", "t48-0"}
    assert not rows.is_fraud["t30-0"]
    assert (rows.is_mature == (rows.occurred_at <= "2024-03-16")).all()
    assert set(rows.index[rows.is_fraud.notna() & ~rows.is_mature]) == {"t48-0"}
    assert rows.label_known_at["t10-0"] == pd.Timestamp("2024-03-14")


def test_hours_are_on_the_local_clock_across_daylight_saving(team):
    hours = team.query("from transaction_features").set_index("transaction_id").hour_of_day
    assert (hours["t0-12"], hours["t59-12"]) == (7, 8)


def test_without_a_model_lists_and_rules_decide_provisionally_and_the_log_says_why(team):
    assert "No model decides: training takes 50 mature frauds" in team.log
    decisions = team.query("from decisions").set_index("transaction_id").join(team.rows)
    assert decisions.is_provisional.all() and decisions.fraud_probability.isna().all()
    assert set(decisions.action[decisions.card == "007"]) == {"decline"}
    assert set(decisions.action[decisions.card == "008"]) == {"approve"}
    others = decisions[~decisions.card.isin(["007", "008"])]
    assert (others.action == np.where(others["select"] == ODD_TEXT, "review", "approve")).all()


def test_health_shows_faulty_rows_unmatched_labels_and_each_missing_day_with_no_model(team):
    boards = drawn(team)
    for said in [
        'sum "oops" is not a number',
        "Labels match no transaction 2 of 3 in 3.csv",
        "27 Mar 2024 A day is missing 0 transactions, usually 24",
        "29 Mar 2024 A day is missing",
    ]:
        assert said in boards["health"]
    assert "Labels that match no transaction: 2" in boards["overview"]
    assert "No model decides" in boards["models"]
