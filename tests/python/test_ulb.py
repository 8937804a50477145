"""The whole build on the real ULB file."""

import pytest
from sklearn.metrics import average_precision_score


def test_the_last_fifth_is_test_and_is_ranked_well(ulb):
    test = ulb.query("from predictions where split = 'test'")
    assert (len(test), test.is_fraud.sum()) == (pytest.approx(284_807 / 5, abs=5), 75)
    assert average_precision_score(test.is_fraud, test.fraud_probability) >= 0.77


def test_decisions_save_more_than_the_v14_threshold_chosen_on_validation(ulb):
    rows = ulb.query(
        """
        select split, v14, action in ('review', 'decline') as is_alert,
            if(is_fraud, decisions.amount + 15, -15) - 5 as saving
        from decisions join transaction_features using (transaction_id)
        """
    )
    validation, test = rows[rows.split == "validation"], rows[rows.split == "test"]
    threshold = validation.groupby("v14").saving.sum().cumsum().idxmax()
    saved = test.saving[test.is_alert].sum()
    assert saved > test.saving[test.v14 <= threshold].sum() > 0
    assert ulb.query("select sum(net_savings) from daily_performance").squeeze() == pytest.approx(saved)


def test_the_shipped_rules_cost_more_than_they_save_and_so_decide_nothing(ulb):
    weighted = ulb.query("from rule_backtest where rule_name = 'weighted_sum'").squeeze()
    assert (weighted.frauds_caught, weighted.frauds_missed, weighted.false_alarms) == (374, 118, 2617)
    assert weighted.net_savings < 0
    assert ulb.query("select count(rules_fired) from decisions").squeeze() == 0
