import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from sklearn.metrics import average_precision_score
from xgboost import XGBClassifier

from fraud_warehouse.demo import simulate

SIGNALS = [f"v{number}" for number in range(1, 29)]


def days(first, last, rows=40_000, **settings):
    return simulate(rows=rows, first_day=first, last_day=last, **{"new_fraud_day": 70, **settings})


@pytest.fixture(scope="module")
def half_year():
    frame = days(0, 180, new_fraud_day=90).to_pandas()
    return frame.assign(day=(frame.occurred_at - pd.Timestamp("2025-01-01")).dt.days)


def test_a_day_is_the_same_whichever_range_asks_for_it():
    assert days(66, 74).equals(pa.concat_tables([days(66, 71), days(71, 71), days(71, 74)]))
    assert days(0, 3).equals(days(0, 3, new_fraud_day=3))
    assert not days(0, 3).equals(days(0, 3, seed=1))


@pytest.mark.parametrize("rows", [5_000, 40_000])
def test_ninety_days_hold_the_rows_asked_for_in_time_order(rows):
    frame = days(0, 90, rows).to_pandas()
    assert len(frame) == frame.transaction_id.nunique() == rows
    assert frame.occurred_at.is_monotonic_increasing
    assert 0.003 < frame.is_fraud.mean() < 0.008
    assert frame.is_fraud.equals(frame.fraud_kind.notna())


def test_the_old_kinds_recur_and_the_scam_starts_on_its_day(half_year):
    seen = half_year.groupby("fraud_kind").day.agg(["min", "max"])
    assert 90 <= seen.loc["wallet_scam", "min"] < 95
    old = seen.drop("wallet_scam")
    assert len(old) == 4
    assert (old["min"] < 30).all() and (old["max"] > 150).all()


def test_no_single_column_gives_the_label_away(half_year):
    for name in [*SIGNALS, "amount"]:
        for sign in (1, -1):
            assert average_precision_score(half_year.is_fraud, sign * half_year[name]) < 0.6
    for name in ("channel", "merchant_category", "place"):
        assert half_year.groupby(name).is_fraud.mean().max() < 0.05


def test_only_a_retrained_model_catches_the_scam(half_year):
    inputs = half_year[[*SIGNALS, "amount"]]

    def scores(trained_until):
        known = half_year.day < trained_until
        model = XGBClassifier(
            n_estimators=100, max_depth=4, learning_rate=0.1, colsample_bytree=0.5, n_jobs=1
        )
        return model.fit(inputs[known], half_year.is_fraud[known]).predict_proba(inputs)[:, 1]

    old, new = scores(60), scores(120)
    before = half_year.day.between(60, 89)
    scams = (half_year.fraud_kind == "wallet_scam") & (half_year.day >= 120)
    assert 0.5 < average_precision_score(half_year.is_fraud[before], old[before]) < 0.9
    assert np.mean(old[scams] > 0.1) < 0.1
    assert np.mean(new[scams] > 0.1) > 0.6
