"""Refits learn a new fraud, and refuse labels that are broken."""

import numpy as np
import pandas as pd
import pytest
import yaml

from boards import drawn
from fraud_warehouse.demo import START, simulate
from fraud_warehouse.ml.guard import guard_failure
from fraud_warehouse.ml.training import _guarded
from fraud_warehouse.relations import to_rows
from harness import PROJECT
from sandbox import Sandbox
from story import Story, at, export, reports, steady

DECIDING = ["-s", "+monitoring_alerts", "+model_versions", "--resource-type", "model", "seed"]


@pytest.mark.slow
def test_flipped_labels_leave_the_champion_and_true_ones_teach_it_the_new_fraud(demo, tmp_path):
    warehouse = demo.copy(tmp_path / "warehouse")
    truth = simulate(rows=40_000, first_day=62, last_day=104, new_fraud_day=80).to_pandas()

    def build(**variables):
        warehouse.vars |= variables
        warehouse.dbt("build", *DECIDING)
        return warehouse.inspect("from model_versions order by all").set_index("model_version").status

    flipped = truth[truth.occurred_at < START + np.timedelta64(90, "D")].sample(frac=0.1, random_state=0)
    warehouse.labels = tmp_path / "labels.csv"
    # They are dated before the champion was trained, as if it had known them.
    flipped = flipped.assign(
        is_fraud=~flipped.is_fraud, reported_at=flipped.occurred_at + np.timedelta64(1, "D")
    )
    flipped[["transaction_id", "is_fraud", "reported_at"]].to_csv(warehouse.labels, index=False)
    assert build(fraud_demo_days=97).to_dict() == {1: "retired", 2: "champion", 3: "rejected"}
    alert = warehouse.inspect("from monitoring_alerts where alert_kind = 'refit_rejected'").squeeze()
    assert alert.is_current and "look safe" in alert.advice

    (load,) = warehouse.inspect("select load_id from stg_loads where load_kind = 'labels'").load_id
    assert build(fraud_revoke=[load]).to_dict() == {1: "retired", 2: "retired", 4: "champion"}
    # The week whose labels come next has too few frauds to show a small fall, so all of them are missed.
    with warehouse.connect(read_only=False) as connection:
        connection.execute("update decision_ledger set action = 'approve' where model_version = 2")
    warehouse.vars["fraud_demo_days"] = 103
    assert "Training model version 5 (recall fell)" in warehouse.build()
    decided = warehouse.inspect("from int_decided_transactions where model_version = 4").merge(
        truth[truth.fraud_kind == "wallet_scam"].transaction_id
    )
    assert len(decided) >= 5 and decided.is_alert.mean() > 0.5
    boards = drawn(warehouse, "health", "models")
    assert (
        "4 retired refit of 1 31 Mar 2025" in boards["health"] and "Version 5, its refit" in boards["models"]
    )


def weeks(change):
    """Ten weeks at 1% fraud, of which a model sees four fifths. `change` alters the last, which is new."""
    rng = np.random.default_rng(0)
    day = rng.uniform(0, 70, 70_000)
    chance = np.where(rng.random(len(day)) < 0.009, 0.9, 0.002)
    rows = pd.DataFrame(
        {
            "occurred_at": pd.Timestamp("2024-01-01") + pd.to_timedelta(day, "D"),
            "is_fraud": rng.random(len(day)) < chance,
            "is_new": day > 63,
            "earlier": chance,
            "score": chance + rng.uniform(0, 0.001, len(day)),
        }
    ).assign(weight=1.0, exposure=1.0)
    last = rows[rows.is_new].copy()
    rows.loc[last.index] = last.assign(**change(last, rng.random(len(last))))
    return rows.assign(score=rows.score.where(rng.random(len(rows)) < 0.2))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        pytest.param(lambda rows, draw: {}, None, id="as usual"),
        pytest.param(
            lambda rows, draw: {"is_fraud": rows.is_fraud | (draw < 0.1), "score": rows.score + (draw < 0.1)},
            None,
            id="an attack of ten times the usual fraud",
        ),
        pytest.param(
            lambda rows, draw: {"earlier": rows.earlier.mask(draw < 0.1, 0.9)}, None, id="an attack has ended"
        ),
        pytest.param(
            lambda rows, draw: {"is_fraud": rows.is_fraud & (draw < 0.1), "exposure": 0.1},
            None,
            id="most reports are still to come",
        ),
        pytest.param(
            lambda rows, draw: {"is_fraud": rows.is_fraud ^ (draw < 0.1)}, "look safe", id="flipped"
        ),
        pytest.param(lambda rows, draw: {"is_fraud": ~rows.is_fraud}, "look safe", id="inverted"),
        pytest.param(lambda rows, draw: {"is_fraud": False}, "only 0%", id="all zero"),
        pytest.param(
            lambda rows, draw: {"is_fraud": False, "is_new": False}, None, id="all zero, and confirmed"
        ),
        pytest.param(
            lambda rows, draw: {"is_fraud": (draw < 0.05)}, "look safe", id="joined to the wrong rows"
        ),
    ],
)
def test_the_guard_tells_new_fraud_from_broken_labels(change, message):
    failure = guard_failure(weeks(change))
    assert failure is None if message is None else message in failure and "2024-03-04" in failure


def test_a_young_row_counts_by_the_share_of_fraud_that_is_reported_at_its_age(demo, tmp_path):
    old = [(f"f{n}", 1 + n, 5, "y", "") for n in range(8)]
    feed = reports(*((f"f{n}", 1, 1 + n + (1.5 if n < 2 else 5.5)) for n in range(8)), ("young", 1, 29.5))
    story = Story(demo, tmp_path).load(export([*steady(0, 30), *old, ("young", 23.5, 5, "y", "")]), feed)
    rows = story.run("int_report_delays", "int_learning_labels").set_index("transaction_id")
    age = (at(29.85) - rows.occurred_at).dt.days[~rows.is_fraud]
    by_age = rows.exposure.groupby(age).mean()
    assert by_age.index.min() == 2 and by_age[[2, 5, 6, 7]].to_list() == pytest.approx([2 / 9, 2 / 9, 1, 1])
    assert (rows.is_fraud["young"], rows.exposure["young"]) == (True, 1)


@pytest.mark.parametrize(
    ("days_ago", "has_fallen", "alarmed", "digest", "because"),
    [
        (6, False, False, "old", None),
        (7, False, False, "old", "scheduled"),
        (1, True, False, "old", "recall fell"),
        (1, True, True, "old", None),
        (3, True, True, "old", "recall fell"),
        (9, True, False, None, None),
        (-90, False, False, "old", "first refit"),
    ],
)
def test_a_refit_is_due_weekly_or_when_recall_falls_if_there_are_new_labels(
    demo, days_ago, has_fallen, alarmed, digest, because
):
    sandbox = Sandbox(demo).keep("int_clock", "int_learning_labels", "stg_loads", "promotion_ledger")
    sandbox.keep("model_ledger")
    sandbox.given(
        int_training_plan="select * exclude (trained_because) from built.main_fraud.int_training_plan",
        int_recent_recall=f"select {has_fallen} as has_fallen",
        int_earlier_models=f"""
            select model_version, refit_of, is_refit, can_decide,
                trained_at - to_days({days_ago}) as trained_at,
                if({alarmed}, 'recall fell', 'scheduled') as trained_because,
                {f"'{digest}'" if digest else "labels_digest"} as labels_digest
            from built.main_fraud.int_standing_models
        """,
    )
    assert sandbox.run("int_refit_plan").trained_because.fillna("").squeeze() == (because or "")


def test_the_declared_columns_of_the_ledger_hold_all_that_a_refit_reads_of_the_last_version(demo):
    """A host project with its own schema names sees only these."""
    (source,) = yaml.safe_load((PROJECT / "models/sources.yml").read_text())["sources"]
    (ledger,) = (table for table in source["tables"] if table["name"] == "model_ledger")
    with demo.connect() as connection:
        last = connection.table("model_ledger").select(*(column["name"] for column in ledger["columns"]))
        _, last = sorted(to_rows(last), key=lambda row: row["model_version"])
        rows = connection.sql("from int_refit_rows").to_arrow_table()
    assert _guarded(last, last, rows)["guard_failure"] is None
