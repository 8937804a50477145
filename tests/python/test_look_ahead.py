"""No feature knows a label before the team did, and no stray row moves "now"."""

import random

import pandas as pd
import pytest

from fraud_warehouse.refusal import Refusal
from loader import Loader, layout
from sandbox import FEATURES, Sandbox
from story import Story, at, export, reports, steady


@pytest.mark.parametrize("first_label", [0, ""])
def test_a_label_that_a_later_export_changes_is_known_from_that_export(demo, tmp_path, first_label):
    story = Story(demo, tmp_path).load(export([("a", 0, 50, "x", first_label), *steady(0, 31)]))
    january = story.run(*FEATURES)
    story.load(export([("a", 0, 50, "x", 1), *steady(0, 60)]))
    row = story.transactions().loc["a"]
    assert (row.is_fraud, row.label_known_at) == (True, at(59.85))
    pd.testing.assert_frame_equal(story.run(*FEATURES)[: len(january)], january)


def test_a_report_with_no_date_is_known_from_its_load_unless_it_came_with_its_transaction(demo, tmp_path):
    story = Story(demo, tmp_path).load(export(steady(0, 31)), reports(("s0", 1, None)))
    story.load(labels=reports(("s0", 1, None), ("s1", 1, None)))
    assert list(story.transactions().label_known_at[["s0", "s1"]]) == [at(7.1), at(30.85)]


@pytest.mark.parametrize(
    ("again", "is_fraud"),
    [(("a", 0, 55, "x", 1), True), (("a", 0.01, 50, "y", 1), True), (("a", 3, 9, "y", 1), False)],
    ids=["another amount", "another time and account", "another payment under the same id"],
)
def test_a_row_that_is_exported_again_with_other_contents_still_brings_its_label(
    demo, tmp_path, again, is_fraud
):
    story = Story(demo, tmp_path).load(export([("a", 0, 50, "x", 0), *steady(0, 20)])).load(export([again]))
    row = story.transactions().loc["a"]
    assert (row.amount, row.is_fraud) == (50, is_fraud)
    assert list(story.run("rejected_rows").reason_kind) == ["conflict"]


@pytest.mark.parametrize("seed", [0, 1, 2, *(pytest.param(n, marks=pytest.mark.slow) for n in range(3, 8))])
def test_no_feature_uses_a_label_before_it_was_known_in_any_order_of_loads(demo, tmp_path, seed):
    rng = random.Random(seed)
    rows = [(f"t{n}", n / 4 + rng.random() / 5, rng.randint(1, 99), rng.choice("xyz")) for n in range(140)]
    weeks = [rows[start : start + 28] for start in range(0, 140, 28)]
    steps = [("days", week) for week in weeks]
    steps += [("again", rng.sample(rows, 25)) for _ in range(3)]
    steps += [(kind, rng.sample(rows, 8)) for kind in ["dated", "dated", "undated", "undated"]]
    rng.shuffle(steps)
    steps.insert(0, ("days", rows[:12]))

    # The earliest day on which the team can have heard that each row was a fraud.
    story, today, loaded, heard = Story(demo, tmp_path), 0, set(), {}
    for kind, chosen in steps:
        labels = {row: int(rng.random() < 0.3) for row in chosen}
        if kind == "dated":
            days = {row: row[1] + rng.uniform(0, 12) for row in chosen}
            story.load(labels=reports(*((row[0], labels[row], days[row]) for row in chosen)))
        else:
            today = max(today, *(row[1] for row in chosen)) if kind != "undated" else today
            days = {row: max(row[1] + 7, today if row in loaded else 0) for row in chosen}
            if kind == "undated":
                story.load(labels=reports(*((row[0], labels[row], None) for row in chosen)))
            else:
                story.load(export((*row, labels[row]) for row in chosen))
                loaded |= set(chosen)
        heard |= {row: min(days[row], heard.get(row, 99)) for row in chosen if labels[row]}

    features = story.run(*FEATURES).set_index("transaction_id")
    assert len(features) == len(rows) and features.account_known_frauds_30d.max() > 0
    for id, day, _, account in rows:
        known = [row for row, since in heard.items() if row[3] == account and at(since) < at(day)]
        assert features.account_known_frauds_30d[id] <= len(known)
        if pd.notna(seconds := features.account_seconds_since_fraud[id]):
            assert at(day) - pd.Timedelta(seconds=seconds) in [at(row[1]) for row in known]


@pytest.mark.parametrize(
    ("strays", "late_reports"),
    [
        ([("ahead", 395, 5, "y", 0)], []),
        ([("ahead", 36, 5, "y", 0)], []),
        ([(f"ahead {n}", 395 * (1 + n % 2) + n, 5, "y", 0) for n in range(4)], []),
        ([], [("s0", 1, 395)]),
        ([("ahead", 395, 5, "y", 0)], [("s0", 1, 45)]),
    ],
)
def test_a_few_rows_dated_ahead_mature_nothing_and_raise_an_alert(demo, tmp_path, strays, late_reports):
    story = Story(demo, tmp_path).load(export(steady(0, 30) + strays), reports(*late_reports))
    rows = story.transactions()
    assert story.run("int_clock").now_at[0] == at(29.85)
    assert (rows.is_mature == (rows.occurred_at <= at(22.85))).all()
    assert rows.is_fraud[~rows.is_mature].isna().all()
    assert rows.is_fraud["s0"] == bool(late_reports)
    story.sandbox.given(feature_drift=None, daily_performance=None, scheme_ratios=None)
    story.sandbox.given(int_standing_models=None, int_deciding_models=None)
    alerts = story.run("int_report_delays", "label_maturity", "monitoring_alerts")
    assert alerts.observed[alerts.alert_kind == "dated_ahead"].sum() == len(strays + late_reports)


def test_a_feed_that_resumes_and_chargebacks_that_trickle_in_do_move_now(demo, tmp_path):
    story = Story(demo, tmp_path).load(export(steady(0, 30) + steady(200, 203)))
    assert story.run("int_clock").now_at[0] == at(202.85)
    story.load(labels=reports(("s800", 1, 215), ("s801", 1, 230), ("s802", 1, 231)))
    assert story.run("int_clock").now_at[0] == at(231)


@pytest.mark.parametrize(("late", "share"), [(1, None), (2, None), (5, 0.25)])
def test_a_label_delay_that_misses_over_a_tenth_of_the_fraud_raises_an_alert(demo, tmp_path, late, share):
    feed = reports(*((f"s{n}", 1, 25 if n < late else 6) for n in range(20)))
    story = Story(demo, tmp_path).load(export(steady(0, 60)), feed)
    story.sandbox.given(feature_drift=None, daily_performance=None, scheme_ratios=None)
    story.sandbox.given(int_standing_models=None, int_deciding_models=None)
    alerts = story.run("int_report_delays", "label_maturity", "monitoring_alerts").query(
        "alert_kind == 'short_label_delay'"
    )
    assert list(alerts.observed) == pytest.approx([share] if share else [])


def test_the_label_delay_must_be_stated_wherever_labels_feed_features(tmp_path):
    def load(name, labels=None, **keys):
        loader = Loader(tmp_path / name)
        loader.layout = layout("shop", {"id": "id", "time": "time", "amount": "amount"} | keys)
        loader.write(export(steady(0, 1)))
        return loader.load(labels=labels)

    (tmp_path / "labels.csv").write_text(reports(("s0", 1, 3)))
    for name, keys in {
        "entity": {"label": "fraud", "account": "account"},
        "category": {"label": "fraud", "categories": {"kind": "account"}},
        "feed": {"labels": tmp_path / "labels.csv", "device": "account"},
    }.items():
        with pytest.raises(Refusal, match="it needs `label_delay_days`"):
            load(name, **keys)
    assert len(load("no labels", account="account")) == len(load("no entity", label="fraud")) == 4
    assert layout("paysim")["label_delay_days"] > 0


@pytest.mark.parametrize(("version", "end"), [(1, "test_ends_at"), (2, "data_ends_at")])
def test_history_that_is_loaded_after_training_is_not_live(demo, version, end):
    sandbox = Sandbox(demo).keep(
        "int_labelled_transactions",
        "stg_served_decisions",
        "int_new_decisions",
        "int_clock",
        "int_model_turns",
    )
    # A refit may have learned from young rows.
    later = "select * replace (data_ends_at + interval 3 days as data_ends_at) from built.main_fraud."
    sandbox.given(model_ledger=later + "model_ledger", int_standing_models=later + "int_standing_models")
    # As the ledgers record any row that came after training.
    as_live = f"select * replace ('live' as split, {version} as model_version) from built.main_fraud."
    sandbox.given(
        decision_ledger=as_live + "decision_ledger", prediction_ledger=as_live + "prediction_ledger"
    )
    ends_at = sandbox.connection.sql("from model_ledger order by all").df()[end][version - 1]
    for model in ["int_scored_transactions", "int_decided_transactions"]:
        rows = sandbox.run(model)
        assert set(rows.split[rows.occurred_at <= ends_at]) == {"backfill"}
        assert set(rows.split[rows.occurred_at > ends_at]) == {"live"}
    assert (rows.is_out_of_sample == (rows.split == "live")).all()
