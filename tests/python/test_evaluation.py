"""The evaluation marts of real builds."""

import json

import numpy as np
import pytest
from sklearn import metrics

EVALUATION = ["path:models/intermediate/evaluation", "path:models/marts/evaluation"]
EVERY_BUILD = {
    *["xgboost", "isolation_forest", "either_alerts", "both_alert", "logistic_regression", "random_forest"],
    *["weighted_rules", "best_signal", "never_alert", "always_alert"],
}
KEPT = ["model_leaderboard", "threshold_curves", "threshold_choices", "calibration", "score_distribution"]


@pytest.mark.parametrize("name", ["demo", "ulb"])
@pytest.mark.parametrize("split", ["validation", "test"])
def test_leaderboard_equals_scikit_learn_on_predictions(name, split, request):
    warehouse = request.getfixturevalue(name)
    rows = warehouse.query(f"from predictions where split = '{split}'")
    board = warehouse.query(f"from model_leaderboard where split = '{split}'").set_index("detector")
    assert set(board.index) == EVERY_BUILD
    assert set(board.alerts + board.frauds_missed + board.legitimate_passed) == {len(rows)}
    assert set(board.index[~board.beats_chance]) == set(board.index[board.roc_auc == 0.5])
    for detector, score in [("xgboost", rows.fraud_probability), ("isolation_forest", rows.anomaly_score)]:
        expected = [
            metrics.average_precision_score(rows.is_fraud, score),
            metrics.roc_auc_score(rows.is_fraud, score),
        ]
        assert list(board.loc[detector, ["average_precision", "roc_auc"]]) == pytest.approx(
            expected, rel=1e-9
        )
    gate = warehouse.query("from model_versions order by all").chance_p_value[0]
    assert board.chance_p_value["xgboost"] == pytest.approx(gate, rel=1e-5, abs=0)


def test_the_best_signal_is_chosen_on_train(demo):
    rows = demo.query(
        "from transaction_features join predictions using (transaction_id) "
        "join model_versions using (model_version)"
    )
    train = rows[(rows.split == "train") & (rows.occurred_at >= rows.train_starts_at)]
    test = rows[rows.split == "test"]
    name, sign = max(
        ((name, sign) for name in ["amount", *(f"v{number}" for number in range(1, 29))] for sign in (1, -1)),
        key=lambda choice: metrics.average_precision_score(train.is_fraud, choice[1] * train[choice[0]]),
    )
    (row,) = demo.query(
        "from model_leaderboard where detector = 'best_signal' and split = 'test'"
    ).itertuples()
    assert (row.signal_name, row.signal_direction) == (name, {1: "high", -1: "low"}[sign])
    assert row.rows_used == len(train)
    assert row.average_precision == pytest.approx(
        metrics.average_precision_score(test.is_fraud, sign * test[name])
    )


def test_thresholds_are_chosen_on_validation_and_reported_on_test(demo):
    validation, test = (
        demo.query(f"from predictions where split = '{split}'") for split in ["validation", "test"]
    )
    choices = demo.query("from threshold_choices where split = 'test'").set_index("threshold_choice")

    def saved(rows, alert):
        return np.where(rows.is_fraud, rows.amount + 10, -20)[alert].sum()

    merits = {
        "best_f1": lambda alert: metrics.f1_score(validation.is_fraud, alert),
        "best_f2": lambda alert: metrics.fbeta_score(validation.is_fraud, alert, beta=2),
        "least_cost": lambda alert: saved(validation, alert),
    }
    candidates = sorted(validation.fraud_probability[validation.is_fraud], reverse=True)
    probability = test.fraud_probability
    alerts = {
        "half": probability >= 0.5,
        "amount_aware": probability * (15 + test.amount) > 5 + 15 * (1 - probability),
    }
    for name, merit in merits.items():
        alerts[name] = probability >= max(
            candidates, key=lambda cut: merit(validation.fraud_probability >= cut)
        )
    assert choices.alerts.to_dict() == {name: alert.sum() for name, alert in alerts.items()}
    assert choices.net_savings.to_dict() == pytest.approx(
        {name: saved(test, alert) for name, alert in alerts.items()}
    )
    assert list(choices.index[choices.is_in_use]) == ["amount_aware"]
    board = demo.query("from model_leaderboard where detector = 'xgboost' and split = 'test'")
    assert board.net_savings[0] == pytest.approx(choices.net_savings["least_cost"])


def test_calibration_bins_the_predictions(demo):
    rows = demo.query("from predictions where split = 'test'")
    bins = demo.query("from calibration where split = 'test' order by bin_order")
    expected = rows.groupby(np.digitize(rows.fraud_probability, bins.bin_low))[
        ["fraud_probability", "is_fraud"]
    ].mean()
    assert bins.transactions.sum() == len(rows)
    assert list(bins.mean_probability) == pytest.approx(list(expected.fraud_probability))
    assert list(bins.fraud_rate) == pytest.approx(list(expected.is_fraud))


def test_feature_importance_is_that_of_the_stored_model(demo):
    import xgboost

    (version,) = demo.inspect("from model_ledger where refit_of is null").itertuples()
    names = json.loads(version.feature_names)
    booster = xgboost.Booster(model_file=bytearray(version.booster))
    rows = demo.inspect("from int_training_rows where split = 'validation'")
    sizes = np.abs(
        booster.predict(xgboost.DMatrix(rows[names].astype(float).to_numpy()), pred_contribs=True)
    )[:, :-1]
    importance = (
        demo.query("from feature_importance where model_version = 1").set_index("feature_name").loc[names]
    )
    assert list(importance.mean_abs_shap) == pytest.approx(sizes.mean(axis=0), rel=0.1, abs=0.002)
    assert list(importance.mean_abs_shap_on_frauds) == pytest.approx(
        sizes[rows.is_fraud].mean(axis=0), rel=1e-4
    )
    gains = booster.get_score(importance_type="total_gain")
    assert importance.gain.idxmax() == names[int(max(gains, key=gains.get)[1:])]
    assert importance.forest_importance.sum() == pytest.approx(1)


def test_versions_in_play_are_evaluated_and_older_ones_are_kept(demo, tmp_path):
    warehouse = demo.copy(tmp_path)

    def marts(where="true"):
        return [warehouse.inspect(f"from {mart} where {where} order by all") for mart in KEPT]

    # A second version, which has taken over, with a later start of test.
    before = marts()
    with warehouse.connect(read_only=False) as database:
        database.execute("""
            insert into int_standing_models
            select * replace (
                3 as model_version, 3 as base_version, test_starts_at + interval 2 day as test_starts_at
            )
            from int_standing_models where not is_refit;
            update int_scoring_versions set model_version = 3 where model_version = 1;
            update int_deciding_models set champion_base_version = 3
        """)
    warehouse.vars |= {"fraud_evaluation_rows": 2_000}
    log = warehouse.dbt("run", "--select", *EVALUATION)
    assert "compare with model version 3" in log and "compare with model version 1" not in log
    assert warehouse.inspect("select distinct model_version from int_score_steps").model_version.tolist() == [
        3
    ]
    assert all(old.equals(new) for old, new in zip(before, marts("model_version = 1"), strict=True))
    board = warehouse.inspect("from model_leaderboard where model_version = 3 and split = 'test'")
    own = warehouse.inspect("""
        select is_fraud from int_mature_transactions, int_standing_models
        where model_version = 3 and occurred_at between test_starts_at and test_ends_at
    """)
    assert set(board.detector) == EVERY_BUILD and (board.sample_weight > 1).all()
    assert set(board.frauds_caught + board.frauds_missed) == {own.is_fraud.sum()}
    assert list(board.false_alarms + board.legitimate_passed) == pytest.approx(
        [(~own.is_fraud).sum()] * 10, rel=0.1
    )

    # That version is taken back, and a late chargeback changes a label.
    with warehouse.connect(read_only=False) as database:
        database.execute("""
            delete from int_standing_models where model_version = 3;
            update int_days set day_digest = md5(day_digest);
            update int_labelled_transactions set is_fraud = true where arrival_order =
                (select min(arrival_order) from int_scored_transactions where split = 'test' and not is_fraud)
        """)
    assert "Fitting" not in warehouse.dbt(
        "run", "--select", "int_score_days", "int_scored_transactions", *EVALUATION
    )
    rows = warehouse.inspect("from int_scored_transactions where split = 'test'")
    (row,) = warehouse.inspect(
        "from model_leaderboard where detector = 'xgboost' and split = 'test'"
    ).itertuples()
    assert row.average_precision == pytest.approx(
        metrics.average_precision_score(rows.is_fraud, rows.fraud_probability)
    )
    assert row.average_precision not in set(before[0].average_precision)
    assert all(mart.empty for mart in marts("model_version = 3"))
    assert warehouse.inspect(
        "select distinct model_version from feature_importance order by all"
    ).model_version.tolist() == [1, 2]
