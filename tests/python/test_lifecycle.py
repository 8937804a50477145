"""A small demo played forward, with a new kind of fraud from day 90 and a better recipe from day 110."""

import json
from types import SimpleNamespace

import pytest

from harness import SMALL_BOOSTER, Warehouse, assert_features_are_as_if_built_at_once
from test_docs import QUERIES

# Analyses, evaluation and tests play no part in this story, and would triple its time.
DESK = [
    "-s",
    "+model_versions",
    "+model_comparison",
    "+monitoring_alerts",
    "--resource-type",
    "model",
    "seed",
]
WEAK = {"n_estimators": 2, "max_depth": 1}
LABELS = "is_fraud, label_known_at, fraud_loss, is_mature, is_judged"
DECISIONS = f"select * exclude ({LABELS}, day_digest) from int_decided_transactions"


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    warehouse = Warehouse(
        tmp_path_factory.mktemp("lifecycle"), fraud_demo_rows=30_000, fraud_demo_new_fraud_day=90
    )

    def step(day, **variables):
        warehouse.vars |= {"fraud_demo_days": day} | variables
        warehouse.dbt("build", *DESK)
        decisions = warehouse.inspect(f"{DECISIONS} order by arrival_order")
        return SimpleNamespace(
            decisions=decisions,
            latest=decisions[decisions.load_number == decisions.load_number.max()],
            versions=warehouse.inspect("from model_versions order by all").set_index("model_version"),
            alerts=warehouse.inspect("from monitoring_alerts"),
            drift=warehouse.inspect("from feature_drift"),
            comparison=warehouse.inspect("from model_comparison"),
        )

    return SimpleNamespace(
        warehouse=warehouse,
        steps={
            90: step(90, fraud_xgboost_params=WEAK),
            110: step(110, **SMALL_BOOSTER),
            113: step(113, fraud_challenger_share=0.3),
            147: step(147, fraud_challenger_share=0),
            150: step(150, fraud_model_version=2),
        },
    )


def test_a_stationary_history_raises_no_alert(story):
    calm = story.steps[90]
    assert (calm.drift.rows_compared >= 1000).sum() > 200
    assert calm.alerts.empty


def test_the_new_fraud_raises_one_drift_alert_a_week(story):
    step = story.steps[110]
    alerts = step.alerts[step.alerts.alert_kind == "drift"]
    assert alerts.occurred_on.is_unique and alerts.advice.str.contains("channel").any()
    assert alerts.occurred_on.min().day_of_year > 90
    drifted = step.drift[step.drift.is_drifted].sort_values("importance_rank")
    leading = drifted.groupby("week_ends_on").feature_name.first()
    assert (
        len(drifted) > len(alerts) and alerts.set_index("occurred_on").subject.to_dict() == leading.to_dict()
    )


def test_a_changed_recipe_waits_in_shadow_while_the_champion_is_refitted_on_its_own(story):
    step = story.steps[110]
    assert step.versions[["base_version", "status", "trained_because"]].to_numpy().tolist() == [
        [1, "retired", "first model"],
        [1, "retired", "first refit"],
        [3, "retired", "features or settings changed"],
        [3, "challenger", "first refit"],
        [1, "champion", "scheduled"],
    ]
    recipes = story.warehouse.inspect("select recipe_parameters from model_ledger order by model_version")
    assert json.loads(recipes.recipe_parameters[4]) == WEAK


def test_no_row_is_decided_by_a_refit_that_has_seen_it(story):
    assert set(story.steps[90].decisions.model_version) == {1}
    assert set(story.steps[110].latest.model_version) == {2}
    assert story.steps[110].versions.data_age_days[5] == pytest.approx(7, abs=0.1)


def test_a_build_before_the_week_is_out_trains_nothing(story):
    assert list(story.steps[113].versions.index) == list(story.steps[110].versions.index)


def test_a_share_of_accounts_can_go_to_the_challenger(story):
    by_account = story.steps[113].latest.groupby("account_id").model_version
    assert by_account.nunique().max() == 1 and set(by_account.first()) == {4, 5}
    assert (by_account.first() == 4).mean() == pytest.approx(0.3, abs=0.07)


def test_the_challenger_is_promoted_on_days_after_it_was_trained(story):
    step = story.steps[147]
    assert step.versions.base_version[step.versions.status == "champion"].to_list() == [3]
    assert set(step.latest.model_version) == {4}
    comparison = step.comparison.squeeze()
    assert comparison.extra_daily_savings_low > 0
    assert comparison.first_day > step.versions.trained_at[3]


def test_a_row_is_scored_once_for_each_recipe_however_many_refits_there_are(story):
    scores = (
        "select count(*) from int_scored_transactions where is_in_turn group by base_version, arrival_order"
    )
    assert story.warehouse.inspect(scores).max().squeeze() == 1
    stale = story.warehouse.inspect("from int_scored_transactions where not is_in_turn")
    assert set(stale.arrival_order) == set(story.steps[150].latest.arrival_order)  # of the pinned version


def test_the_manuals_query_compares_the_two_versions(story):
    (sql,) = (query.values[0] for query in QUERIES if "model_comparison" in query.values[0])
    assert story.warehouse.inspect(sql).notna().all(axis=1).any()


def test_one_var_rolls_back(story):
    step = story.steps[150]
    assert list(step.versions.index[step.versions.status != "retired"]) == [2]
    assert set(step.latest.model_version) == {2}


def test_no_earlier_decision_changes(story):
    last = story.steps[150].decisions
    for step in story.steps.values():
        assert last.head(len(step.decisions)).equals(step.decisions)


def test_features_built_step_by_step_equal_those_built_at_once(story):
    assert_features_are_as_if_built_at_once(story.warehouse)
