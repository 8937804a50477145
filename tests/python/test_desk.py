"""The desk's marts on the demo, against plain recomputations."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from sandbox import Sandbox


def test_the_model_alerts_exactly_when_the_expected_loss_exceeds_the_cost(demo):
    rows = demo.query("from decisions where rules_fired is null")
    p = rows.fraud_probability
    assert (rows.action.isin(["review", "decline"]) == (p * (15 + rows.amount) > (1 - p) * 15 + 5)).all()
    assert set(rows.decided_by) == {"model", "near_alert", "anomaly_score", "no_doubt"}


@pytest.mark.parametrize(
    ("labels", "declines_from"),
    [
        pytest.param([True] * 19, None, id="under 20 alerts"),
        pytest.param([True] * 20, 0.80, id="20 right"),
        pytest.param([True] * 19 + [False], None, id="the Wilson bound falls short"),
        pytest.param([True] * 30 + [False] * 9, 0.69, id="as far down as the bound holds"),
    ],
)
def test_declining_takes_proven_precision(demo, labels, declines_from):
    scored = pd.DataFrame({"is_fraud": labels, "fraud_probability": 0.99 - np.arange(len(labels)) / 100})
    sandbox = Sandbox(demo).keep("int_chosen_costs", "int_validation_thresholds")
    sandbox.given(int_tuning_rows=scored.assign(model_version=1, amount=100, is_judged=True))
    threshold = sandbox.run("int_model_thresholds").decline_probability[0]
    assert threshold == pytest.approx(declines_from or np.nan, nan_ok=True)


def test_the_queue_holds_the_unlabelled_alerts_by_expected_loss(demo):
    alerts = demo.query("from decisions where action in ('review', 'decline') and is_fraud is null")
    expected = alerts.groupby("account_id").expected_loss.sum().sort_values(ascending=False)
    queue = demo.query("from review_queue")
    assert len(queue) > 5
    assert list(queue.account_id) == list(expected.index)
    assert list(queue.expected_loss) == pytest.approx(list(expected))


def test_the_queue_stops_at_capacity_and_does_not_lump_alerts_without_an_account(demo):
    alerts = """
        select range as arrival_order, 't' || range as transaction_id, range as amount, true as is_alert,
            'live' as split, timestamp '2030-01-01' as occurred_at
        from range(150)
    """
    sandbox = Sandbox(demo).keep("decision_reasons", "int_clock")
    queue = sandbox.given(int_decided_transactions=alerts).run("review_queue")
    assert list(queue.amount) == list(range(149, 49, -1))


def test_daily_performance_equals_scikit_learn_with_ties(demo):
    rows = demo.inspect(
        "select * replace (round(fraud_probability, 2) as fraud_probability) from int_decided_transactions"
    )
    daily = (
        Sandbox(demo).keep("int_chosen_costs").given(int_decided_transactions=rows).run("daily_performance")
    )
    judged = rows[rows.is_mature & (rows.split == "test")].astype({"is_fraud": bool})
    days = [
        (day, part) for day, part in judged.groupby(judged.occurred_at.dt.normalize()) if part.is_fraud.any()
    ]
    assert len(days) > 7
    for day, part in days:
        actual = daily[daily.occurred_on == day].squeeze()
        scores = part.is_fraud, part.fraud_probability
        assert actual.average_precision == pytest.approx(average_precision_score(*scores))
        assert actual.roc_auc == pytest.approx(roc_auc_score(*scores))
    assert daily.tail(6)[["net_savings", "frauds_missed", "alert_precision"]].isna().all(axis=None)


def test_a_backtest_counts_hits_money_and_rows_it_could_not_judge(demo):
    rows = demo.query(
        """
        from decisions join (select transaction_id, km_from_last_place as km from transaction_features)
        using (transaction_id) where is_mature
        """
    ).astype({"is_fraud": bool})
    hits = rows[rows.km > 500]
    actual = demo.query("from rule_backtest where rule_name = 'distant_jump'").squeeze()
    assert (actual.hits, actual.rows_not_judged) == (len(hits), rows.km.isna().sum())
    assert hits.groupby(hits.occurred_at.dt.date).size().max() < 100
    assert actual.net_savings == pytest.approx(np.where(hits.is_fraud, hits.amount + 10, -20).sum())


def test_monitoring_finds_each_kind_of_trouble_on_its_day(demo):
    day = pd.date_range("2030-01-01", periods=60).to_series().reset_index(drop=True)
    steady = {"transactions": 200, "reviewed": 8, "declined": 2, "false_alarms": 2, "frauds_missed": 2}
    daily = pd.DataFrame({"occurred_on": day, "is_mature": True, "frauds_caught": 8} | steady)

    def alerts():
        sandbox = Sandbox(demo).given(
            int_clock=pd.DataFrame(
                {"first_occurred_at": day[:1], "now_at": day[59], "mature_through_at": day[59]}
            ),
            int_days=daily[["occurred_on", "transactions"]].query("transactions > 0"),
            int_labelled_transactions=None,
            scheme_ratios=None,
            daily_performance=daily.query("transactions > 0").eval(
                "alert_rate = (reviewed + declined) / transactions"
            ),
            **dict.fromkeys(["feature_drift", "stg_label_reports", "label_maturity"]),
            **dict.fromkeys(["int_standing_models", "int_deciding_models"]),
        )
        return sandbox.run("monitoring_alerts").groupby("alert_kind").occurred_on.min().to_dict()

    assert alerts() == {}
    daily.loc[20, "transactions"], daily.loc[25, "transactions"], daily.loc[30, "reviewed"] = 0, 90, 50
    daily.loc[50, "false_alarms"], daily.loc[55, "frauds_missed"] = 80, 80
    assert alerts() == {
        "missing_day": day[20],
        "volume_fall": day[25],
        "alert_spike": day[30],
        "precision_fall": day[50],
        "recall_fall": day[55],
    }


def test_a_decision_outlives_its_load_if_another_file_brought_the_same_row(demo):
    rows = "select 't' as transaction_id, 'same' as content_digest"
    sandbox = Sandbox(demo).keep("int_standing_models")
    sandbox.given(
        stg_loads="select 'cut short' as load_id, false as is_active",
        transaction_ledger=f"{rows}, 'cut short' as load_id, 1 as arrival_order",
        stg_readable_rows=f"{rows}, 2 as arrival_order",
        int_undecided_rows="select 2 as arrival_order",
        decision_ledger="select 1 as arrival_order, 'decline' as action, 1 as model_version",
        int_decision_policy="select unnest([2, 3]) as arrival_order, 'approve' as action",
    )
    assert list(sandbox.run("int_new_decisions").action) == ["decline", "approve"]
