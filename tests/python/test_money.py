"""Rates and savings leave out what cannot be judged, and count only what the desk can do."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from sandbox import Sandbox
from story import Story, at, export, reports, steady


def decide(story, actions, is_served=False):
    """Give these ids their actions and approve the rest, then work out the daily figures."""
    rows = story.transactions().reset_index()
    decisions = rows[["arrival_order", "transaction_id"]].assign(
        action=[actions.get(id, "approve") for id in rows.transaction_id], expected_loss=rows.amount
    )
    story.sandbox.keep("int_chosen_costs").given(
        int_new_decisions=None, model_ledger=None, decision_ledger=None
    )
    if is_served:
        story.sandbox.given(served_ledger=decisions.assign(load_number=1))
    else:
        story.sandbox.given(decision_ledger=decisions.assign(split="live"))
    return story.run("int_decided_transactions", "daily_performance").set_index("occurred_on")


def test_served_declines_are_left_out_of_every_rate(demo, tmp_path):
    declines = [(f"d{n}", 1.5, 100, f"a{n}", int(n < 2)) for n in range(10)]
    reviews = [(f"r{n}", 2.5, 100, f"a{n}", int(n < 1)) for n in range(4)]
    story = Story(demo, tmp_path).load(export(declines + reviews + steady(0, 40)))
    actions = {row[0]: "decline" for row in declines} | {row[0]: "review" for row in reviews}
    daily = decide(story, actions, is_served=True)
    day = daily.loc[at(1)]
    assert np.isnan(day.alert_precision)
    assert (day.declined, day.unjudged_alerts, day.known_frauds, day.net_savings) == (10, 10, 2, 0)
    january = story.sandbox.run("monthly_summary").iloc[0]
    assert (january.alert_precision, january.frauds, january.fraud_rate) == (0.25, 3, 1 / (4 + 4 * 31))
    assert story.sandbox.run("int_mature_transactions").is_fraud.sum() == 1
    assert not daily.is_backtest.any() and not january.is_backtest


def test_a_young_month_shows_the_frauds_known_so_far_and_no_rate(demo, tmp_path):
    frauds = [(f"f{n}", 34.9 + n / 20, 10, "y", "") for n in range(105)]
    feed = reports(*((row[0], 1, row[1] + 0.01) for row in frauds))
    story = Story(demo, tmp_path).load(export(steady(0, 41) + frauds), feed)
    daily = decide(story, {})
    january, february = (row for _, row in story.sandbox.run("monthly_summary").iterrows())
    assert (january.is_mature, january.frauds, january.fraud_basis_points) == (True, 0, 0)
    assert (february.is_mature, february.frauds, february.fraud_amount) == (False, 105, 1050)
    outcomes = ["fraud_basis_points", "frauds_missed", "fraud_amount_lost", "total_cost", "net_savings"]
    assert february[["fraud_rate", *outcomes]].isna().all()
    assert daily.known_frauds.sum() == 105 and daily[outcomes][daily.young_frauds > 0].isna().all(axis=None)
    assert daily.is_backtest.all() and february.is_backtest
    assert story.run("rejected_rows", "data_summary").known_frauds[0] == 105


def test_early_reports_alone_do_not_make_a_busy_new_counterparty_look_compromised(demo, tmp_path):
    new_shop = [(f"n{n}", 28 + n / 500, 5, f"new {n}", "") for n in range(400)]
    old_shop = [(f"o{n}", 12 + n / 50, 5, f"old {n}", int(n % 100 == 0)) for n in range(400)]
    feed = reports(*((f"n{n}", 1, 28.7) for n in range(4)))
    story = Story(demo, tmp_path).load(export(new_shop + old_shop), feed)
    story.run()
    story.sandbox.change("int_labelled_transactions", "counterparty_id = account_id[:3]")
    assert story.sandbox.run("compromised_counterparties").empty


def test_savings_count_the_declines_and_the_accounts_that_the_desk_has_room_for(demo, tmp_path):
    frauds = [(f"f{n}", 1.5, 1000 - n, f"a{n}", 1) for n in range(150)]
    others = [("same account", 1.6, 7, "a0", 1), ("declined", 1.5, 1, "b", 1), ("next day", 2.5, 1, "c", 1)]
    story = Story(demo, tmp_path).load(export(frauds + others + steady(0, 20)))
    daily = decide(story, {row[0]: "review" for row in frauds + others} | {"declined": "decline"})
    day, stopped = daily.loc[at(1)], sum(range(901, 1001)) + 7 + 1
    assert (day.reviewed, day.reviews_over_capacity, day.frauds_caught, day.frauds_missed) == (
        151,
        50,
        102,
        50,
    )
    assert (day.fraud_amount_stopped, day.net_savings) == (stopped, stopped + 102 * (15 - 5))
    assert daily.frauds_caught[at(2)] == 1


def test_a_rules_savings_count_the_share_of_its_hits_that_the_desk_has_room_for(demo):
    rows = """
        select range as arrival_order, 'a' || range as account_id, 90 as amount, true as is_fraud,
            true as is_judged, date '2024-01-01' as occurred_on, 'p' as policy_version
        from range(400)
    """
    sandbox = Sandbox(demo).keep("int_chosen_costs", "int_mature_transactions")
    sandbox.given(
        int_decided_transactions=rows,
        int_features="select range as arrival_order, 900 as km_from_last_place from range(400)",
        policy_ledger="select 'p' as policy_version",
    )
    rule = sandbox.run("rule_backtest").set_index("rule_name").loc["distant_jump"]
    assert (rule.hits, rule.net_savings) == (400, 100 * (90 + 15 - 5))


def test_old_alerts_do_not_push_todays_out_of_the_queue(demo, tmp_path):
    old = [(f"o{n}", 1 + n / 200, 5000, f"a{n}", "") for n in range(150)]
    story = Story(demo, tmp_path).load(export([*old, *steady(700, 710), ("today", 709.5, 3, "b", "")]))
    decide(story, {row[0]: "review" for row in old} | {"today": "review"})
    assert list(story.sandbox.given(decision_reasons=None).run("review_queue").transaction_id) == ["today"]


def test_the_demo_is_a_backtest_in_every_mart_of_decisions(demo):
    for mart in ["decisions", "daily_performance", "monthly_summary"]:
        assert demo.query(f"select bool_and(is_backtest) from {mart}").squeeze()


def trials(demo, amounts):
    """The trial's result for `amounts`, by trial, version and day. Each version catches one fraud a day."""
    trial, version, day = np.indices(amounts.shape).reshape(3, -1)
    # Only the two versions of a trial have days in common.
    scored = pd.DataFrame(
        {
            "arrival_order": np.arange(len(day)),
            "base_version": 2 * trial + version + 1,
            "occurred_local_at": np.datetime64("2030-01-01", "s") + (trial * 60 + day).astype("m8[D]"),
            "amount": amounts.ravel(),
        }
    )
    thresholds = f"""
        select * replace (unnest(range(1, {2 * len(amounts) + 1})) as model_version)
        from built.main_fraud.int_model_thresholds where model_version = 1
    """
    sandbox = Sandbox(demo).keep("int_chosen_costs")
    sandbox.given(
        int_scored_transactions=scored.assign(
            is_fraud=True, is_judged=True, split="live", is_in_turn=True, fraud_probability=1.0
        ),
        int_model_thresholds=thresholds,
        int_standing_models=f"""
            select model_version, model_version as base_version, timestamp '2029-01-01' as trained_at
            from ({thresholds})
        """,
        int_clock="select timestamp '9000-01-01' as mature_through_at",
    )
    return sandbox.run("int_challenges")


@pytest.mark.parametrize(
    ("days", "edge", "looked_at", "is_better"),
    [
        (6, 90, 6, False),
        (10, 90, 7, True),
        (10, 0, 7, False),
        *((7 * n, 99, 7 * n, True) for n in range(2, 9)),
    ],
)
def test_a_challenger_must_win_the_paired_interval_at_a_weekly_look(demo, days, edge, looked_at, is_better):
    amounts = np.random.default_rng(0).uniform(100, 200, (2, days)) + np.array([[0], [edge]])
    result = trials(demo, amounts[None]).squeeze()
    assert (result.days, result.is_challenger_better) == (looked_at, is_better)
    champion, challenger = amounts[:, :looked_at]
    interval = stats.ttest_rel(challenger, champion).confidence_interval(0.99) if days >= 7 else [np.nan] * 2
    actual = [result.extra_daily_savings_low, result.extra_daily_savings_high]
    assert actual == pytest.approx(list(interval), abs=0.02, nan_ok=True)


def test_an_equally_good_challenger_wins_at_most_one_trial_in_forty(demo):
    amounts = np.random.default_rng(0).normal(500, 50, (6000, 2, 60))
    winners = set()
    # The last day of each week, the first of the next, and a day after the last look.
    for days in [7, 8, *range(14, 57, 7), 60]:
        result = trials(demo, amounts[:, :, :days])
        assert len(result) == len(amounts) and set(result.days) == {min(days - days % 7, 56)}
        winners |= set(result.challenger_version[result.is_challenger_better])
    assert 0.01 < len(winners) / len(amounts) <= 0.025
