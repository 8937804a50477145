"""The policy fits the desk, prices a decline, and measures its declines on a holdout."""

import numpy as np
import pandas as pd
import pytest

from sandbox import Sandbox
from story import Story, at, export, steady

COSTS = {
    "missed_fraud_fee": 15,
    "missed_amount_share": 1,
    "false_alarm_cost": 15,
    "review_cost": 5,
    "declined_amount_share": 0,
}


def decide(demo, rows, **policy):
    rows = rows.assign(
        arrival_order=np.arange(len(rows)), transaction_id=lambda rows: "t" + rows.index.astype(str)
    )
    hits = rows.drop(columns="fraud_probability").assign(load_number=1)
    policy = COSTS | {"model_version": 1, "decline_probability": 0.8, "rule_threshold": 2} | policy
    sandbox = Sandbox(demo).given(
        int_policies=pd.DataFrame([policy]),
        int_deciding_models="select 1 as champion_version",
        int_assigned_versions="select 1 as newest_version, 1 as load_number, 1 as model_version",
        prediction_ledger=rows[["arrival_order", "fraud_probability"]].assign(model_version=1),
        int_undecided_rows=hits[["arrival_order", "load_number"]],
        int_features=hits.drop(columns="load_number"),
        list_entries=None,
    )
    return sandbox.run("int_decision_policy")


@pytest.mark.parametrize(
    ("probability", "amount", "policy", "action", "decided_by"),
    [
        (0.5, 100, {}, "review", "model"),  # a review gains 45
        (0.5, 100, {"review_bar": 44}, "review", "model"),
        (0.5, 100, {"review_bar": 45}, "monitor", "desk_full"),
        (0.85, 4000, {}, "decline", "model"),
        (0.85, 4000, {"declined_amount_share": 0.3}, "review", "model"),  # a decline would risk 180
        (0.85, 4000, {"declined_amount_share": 0.3, "review_bar": 181}, "decline", "model"),
        (0.999, 4000, {"declined_amount_share": 0.3}, "decline", "model"),
        (0.79, 4000, {"review_bar": 1e9}, "monitor", "desk_full"),
        (
            0.3,
            4000,
            {"declined_amount_share": 1, "decline_probability": 0.2, "review_bar": 1e9},
            "monitor",
            "desk_full",
        ),
    ],
)
def test_an_alert_is_reviewed_declined_or_let_through_by_what_it_gains(
    demo, probability, amount, policy, action, decided_by
):
    row = decide(
        demo, pd.DataFrame({"fraud_probability": [probability], "amount": amount}), **policy
    ).squeeze()
    assert (row.action, row.decided_by) == (action, decided_by)


def test_the_holdout_lets_a_share_of_the_declines_through_and_records_it(demo):
    rows = decide(
        demo, pd.DataFrame({"fraud_probability": [0.9, 0.5] * 4000, "amount": 100}), decline_holdout=0.05
    )
    held = rows[rows.holdout_probability.notna()]
    assert len(held) == pytest.approx(200, abs=45)
    columns = ["action", "decided_by", "fraud_probability", "holdout_probability"]
    assert held[columns].drop_duplicates().to_numpy().tolist() == [["approve", "holdout", 0.9, 0.05]]


@pytest.mark.parametrize(
    ("earlier", "own", "bar"), [(100, 100, None), (300, 50, 0.5 * 1200 - 5), (50, 300, 0.5 * 1200 - 5)]
)
def test_the_bar_rises_until_the_accounts_of_a_day_fit_the_desk(demo, earlier, own, bar):
    """So many accounts are alerted, twice each, by the earlier versions and by the refit itself."""
    payments = "range // 2 as account_id, 1001 + range // 2 as amount, timestamp '2024-01-01' as occurred_at"
    scores = "select 1 as model_version, range as arrival_order, 0.5 as fraud_probability"
    sandbox = Sandbox(demo).given(
        int_labelled_transactions=f"select range as arrival_order, {payments} from range(600)",
        int_tuning_rows=f"{scores}, {payments} from range({2 * earlier})",
        rehearsal_ledger=f"{scores} from range({2 * own})",
        int_model_thresholds=pd.DataFrame([COSTS | {"model_version": 1}]),
        int_unpaid_transactions=None,
    )
    assert list(sandbox.run("int_review_bars").review_bar) == ([bar] if bar else [])


def test_the_capacity_curve_agrees_with_the_decisions_where_the_desk_has_room(demo):
    curve = demo.query("from review_capacity_curve order by review_capacity")
    days = demo.query("from daily_performance where judged_transactions > 0")
    current = curve[curve.is_current].squeeze()
    assert current.net_savings == pytest.approx(days.net_savings.sum())
    assert current.frauds_caught == days.frauds_caught.sum()
    assert curve.reviews_per_day[0] == 0 and curve.reviews_per_day.is_monotonic_increasing
    assert {50, 200} <= set(curve.review_capacity) and curve.frauds_caught[0] < current.frauds_caught


def served(demo, folder, holdouts):
    """The service declines 36 payments at 0.9, and lets through these others, each with its label."""
    rows = [(f"d{n}", 1.5, 100, f"a{n}", 0) for n in range(36)]
    rows += [(f"h{n}", 1.5, 100, f"b{n}", label) for n, label in enumerate(holdouts)]
    story = Story(demo, folder).load(export(rows + steady(0, 20)))
    decisions = story.transactions().reset_index()[["arrival_order", "transaction_id"]]
    kind = decisions.transaction_id.str[0]
    decisions = decisions.assign(
        load_number=1,
        action=np.where(kind == "d", "decline", "approve"),
        decided_by=kind.map({"d": "model", "h": "holdout", "s": "no_doubt"}),
        fraud_probability=np.where(kind == "s", 0.01, 0.9),
        holdout_probability=np.where(kind == "h", 0.1, None),
    )
    story.sandbox.keep("int_chosen_costs").given(
        int_new_decisions=None, model_ledger=None, decision_ledger=None, served_ledger=decisions
    )
    day = story.run("int_decided_transactions", "daily_performance").set_index("occurred_on").loc[at(1)]
    return story, day


def test_without_a_holdout_the_precision_of_served_declines_is_called_an_estimate(demo, tmp_path):
    story, day = served(demo, tmp_path, [])
    month = story.sandbox.run("monthly_summary").squeeze()
    for period in (day, month):
        assert (period.decline_precision, period.decline_precision_basis) == (pytest.approx(0.9), "estimate")


def test_a_holdout_payment_stands_for_the_declines_like_it(demo, tmp_path):
    story, day = served(demo, tmp_path, [1, 1, 1, 0])
    assert (day.decline_precision, day.decline_precision_basis) == (0.75, "holdout")
    assert (day.frauds_caught, day.false_alarms, day.frauds_missed, day.fraud_amount_lost) == (27, 9, 3, 300)
    assert day.net_savings == 27 * 110 - 9 * 20
    learned = story.sandbox.run("int_report_delays", "int_learning_labels")
    assert learned.holdout_weight.groupby(learned.transaction_id.str[0]).mean().to_dict() == {"h": 10, "s": 1}
