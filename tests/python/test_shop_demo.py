"""A whole build of the simulated shop, against what its simulation knows."""

import numpy as np
import pandas as pd
import pytest

from fraud_warehouse.demo.shop.files import history
from fraud_warehouse.demo.shop.merchant import FIVE_MONTHS
from sandbox import Sandbox
from shop import final_fraud_amount, planted_attack


@pytest.fixture(scope="module")
def rows(shop):
    truth = history(shop.vars["fraud_shop_orders"], 0, FIVE_MONTHS).drop(columns=["amount", "currency"])
    published = shop.query(
        "from transactions join (select transaction_id, action, split from decisions) using (transaction_id)"
    )
    return truth.merge(published, left_on="id", right_on="transaction_id", validate="1:1", how="left")


def test_every_attempt_is_decided_and_only_paid_ones_count(shop, rows):
    assert (rows.outcome == rows.status.str.lower()).all() and rows.action.notna().all()
    paid, unpaid = rows[rows.outcome == "paid"], rows[rows.outcome != "paid"]
    assert (unpaid.kind == "card_testing").sum() > 500 and unpaid.is_fraud.isna().all()
    assert shop.query("from data_summary").transactions.item() == paid.is_mature.sum()
    assert shop.query("from monthly_summary").amount.sum() == pytest.approx(paid.amount.sum())
    assert shop.query("from daily_performance").transactions.sum() == paid.split.isin(["test", "live"]).sum()
    assert unpaid.action.isin(["review", "decline"]).any()
    assert set(shop.query("from review_queue").transaction_id) <= set(paid.id)


def test_frauds_and_their_losses_are_those_reported_so_far(shop, rows):
    is_disputed = (rows.disputed_at < FIVE_MONTHS) & (rows.reason == "fraudulent")
    is_found = (rows.judged_at < FIVE_MONTHS) & rows.is_called_fraud
    is_fraud = is_disputed | is_found | (rows.warned_at < FIVE_MONTHS)
    assert (rows.is_fraud.fillna(False) == is_fraud).all()
    kept = 1 - rows.refunded_share.where(rows.refunded_at < FIVE_MONTHS, 0)
    loss = (rows.amount * kept)[is_fraud & ~(is_disputed & rows.is_won & (rows.closed_at < FIVE_MONTHS))]
    months = shop.query("from monthly_summary")
    assert months.fraud_loss.sum() == pytest.approx(loss.sum()) != months.fraud_amount.sum()
    done = shop.query("select transaction_id from decisions where not is_backtest").transaction_id
    assert set(done) == set(rows.id[(rows.action == "review") & (rows.judged_at < FIVE_MONTHS)]) != set()


def test_a_rules_young_days_and_failed_attempts_stand_apart(shop, rows):
    fired = shop.query(
        "select transaction_id from decisions where shadow_rules_fired like '%busy_device%'"
    ).transaction_id
    hits = rows[rows.id.isin(fired)]
    rule = shop.query("from rule_backtest where rule_name like '%busy_device%'").squeeze()
    young = hits[~hits.is_mature & (hits.outcome == "paid")]
    assert rule.failed_attempts_hit == (hits.outcome == "failed").sum() > 10 * rule.hits > 0
    assert (rule.young_hits, rule.young_frauds_caught) == (len(young), young.is_fraud.sum())
    assert rule.alert_precision > 0.5


def test_the_forecast_and_the_rise_find_the_attack(shop):
    orders = shop.vars["fraud_shop_orders"]
    first, *_, last = shop.query("from fraud_forecast order by month_start").itertuples()
    assert first.projected_fraud_amount == pytest.approx(first.known_fraud_amount, rel=0.01)
    final = final_fraud_amount(orders, 0)
    assert (
        last.known_fraud_amount < last.projected_fraud_amount_low < final < last.projected_fraud_amount_high
    )
    ranked = shop.query("from segment_changes where change_rank = 1 and weeks_ago = 0")
    assert ranked.segment.item() == planted_attack(orders, 0)


def test_older_weeks_are_seen_at_the_same_age_and_chance_ranks_nothing(shop):
    """Fraud is steady, but most of it takes three weeks to be reported."""
    rng, count, start = np.random.default_rng(0), 3000, pd.Timestamp("2025-01-01")
    day = rng.uniform(0, 140, count)
    known = day + rng.choice([1, 21], count, p=[0.3, 0.7])
    rows = pd.DataFrame(
        {"arrival_order": range(count), "occurred_at": start + pd.to_timedelta(day, "D").round("s")}
    )
    now = start + pd.Timedelta(days=140, seconds=-1)
    sandbox = Sandbox(shop).given(
        int_clock=pd.DataFrame({"first_occurred_at": [start], "last_occurred_at": now, "now_at": now}),
        stg_transactions=rows.assign(
            product=rng.integers(30, size=count), shipping=rng.integers(5, size=count)
        ),
        **dict.fromkeys(["int_features", "int_unpaid_transactions"]),
        int_labelled_transactions=rows.assign(
            transaction_id=rows.arrival_order,
            occurred_local_at=rows.occurred_at,
            amount=5,
            is_fraud=known < 140,
            label_known_at=start + pd.to_timedelta(known, "D").round("s"),
        ),
    )
    changes = sandbox.run("int_weekly_frauds", "int_segment_weeks", "segment_changes")
    everyone = changes.query("segment == 'ip_country = (blank)' and weeks_ago == 0").squeeze()
    assert everyone.frauds == ((day >= 133) & (known < 140)).sum()
    assert everyone.frauds_week_before == ((day >= 126) & (day < 133) & (known < 133)).sum()
    assert changes.week_start.nunique() == 12 and changes.change_rank.isna().all()
