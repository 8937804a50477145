import numpy as np
import pytest
import xgboost
from scipy.special import expit
from sklearn.ensemble import IsolationForest

from fraud_warehouse.ml.booster import fit_sigmoid, make_booster
from fraud_warehouse.ml.chance import chance_p_value
from fraud_warehouse.ml.fitted import FittedModel
from fraud_warehouse.ml.fitting import fit
from fraud_warehouse.ml.matrix import Split, to_matrix
from fraud_warehouse.ml.shap import FEW_ROWS, shap_values
from fraud_warehouse.refusal import Refusal

RECIPE = {"seed": 0, "parameters": {"n_estimators": 30}, "features": ["a", "b", "c"], "resampling": "none"}


def split(seed, lean=2.0):
    rng = np.random.default_rng(seed)
    is_fraud = rng.random(3000) < 0.03
    features = (rng.normal(size=(3000, 3)) + lean * is_fraud[:, None]).astype(np.float32)
    return Split(np.arange(3000), features, is_fraud, np.ones(3000))


def test_a_stored_model_scores_as_it_did_and_its_forest_as_scikit_learn_does():
    train, validation = split(0), split(1)
    model = fit(train, validation, RECIPE)
    stored = FittedModel.from_row(model.to_row())
    rows = validation.features
    assert (stored.probability(stored.raw_score(rows)) == model.probability(model.raw_score(rows))).all()
    forest = IsolationForest(random_state=0).fit(train.features[~train.is_fraud])
    assert stored.anomaly_score(rows) == pytest.approx(-forest.score_samples(rows), abs=1e-6)


def awkward_rows(rows, limits):
    """Rows with gaps, and with values at, just under and just over the limits of some trees."""
    rng = np.random.default_rng(2)
    limits = np.float32(limits)
    near = [limits, np.nextafter(limits, np.inf), np.nextafter(limits, -np.inf), np.full_like(limits, np.nan)]
    return rng.choice(np.concatenate(near), size=(rows, 3))


def test_the_forest_turns_as_scikit_learn_does_at_its_limits_and_takes_a_gap_for_the_median():
    train = split(0)
    legitimate = train.features[~train.is_fraud]
    forest = IsolationForest(random_state=0).fit(legitimate)
    rows = awkward_rows(5000, np.concatenate([tree.tree_.threshold[:3] for tree in forest.estimators_]))
    expected = -forest.score_samples(np.where(np.isnan(rows), np.median(legitimate, axis=0), rows))
    assert fit(train, split(1), RECIPE).anomaly_score(rows) == pytest.approx(expected, abs=1e-6)


def test_a_forest_of_rows_that_are_all_alike_scores_a_half():
    alike = Split(np.arange(100), np.ones((100, 3), np.float32), np.arange(100) < 10, np.ones(100))
    assert fit(alike, split(1), RECIPE).anomaly_score(split(1).features) == pytest.approx(0.5, abs=1e-6)


@pytest.mark.parametrize(
    "parameters",
    [
        {},
        {"max_depth": 9, "min_child_weight": 0},
        {"num_parallel_tree": 3},
        {"booster": "dart", "rate_drop": 0.3},
        {"gamma": 5},  # prunes the trees, some to a single leaf
        {"gamma": 1e9},
    ],
    ids=str,
)
def test_grouped_shap_values_equal_those_of_each_row(parameters):
    train = split(0)
    train.features[::7, 0] = np.nan
    train.features[np.flatnonzero(train.is_fraud)[::2], 1] = np.nan
    classifier = make_booster(0, {"n_estimators": 12, "learning_rate": 0.5} | parameters)
    booster = classifier.fit(train.features, train.is_fraud).get_booster()
    rows = awkward_rows(FEW_ROWS, [0, *booster.trees_to_dataframe()["Split"].dropna()])
    expected = booster.predict(xgboost.DMatrix(rows), pred_contribs=True)
    np.testing.assert_allclose(shap_values(booster, rows), expected, rtol=0, atol=1e-6)


def test_only_a_real_signal_beats_chance():
    def p_value(lean):
        validation = split(1, lean)
        scores = fit(split(0, lean), validation, RECIPE).raw_score(validation.features)
        return chance_p_value(scores, validation.is_fraud)

    assert p_value(2) < 1e-10 and p_value(0) > 0.001


def test_calibration_undoes_the_sampling_of_legitimate_rows():
    rng = np.random.default_rng(0)
    margin = rng.normal(size=400_000)
    is_fraud = rng.random(len(margin)) < expit(2 * margin - 6)
    kept = is_fraud | (rng.random(len(margin)) < 0.1)
    fitted = fit_sigmoid(margin[kept], is_fraud[kept], np.where(is_fraud[kept], 1.0, 10.0))
    assert fitted == pytest.approx((2, -6), abs=0.1)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"max_dept": 3}, "names max_dept"),
        ({"early_stopping_rounds": 10}, "cannot set early_stopping_rounds"),
        ({"eta": 0.1, "learning_rate": 0.2}, "under two of its names"),
        ({"max_depth": "deep"}, "cannot train with .*max_depth"),
        ({"n_estimators": "many"}, "cannot train with .*n_estimators"),
    ],
)
def test_a_parameter_that_cannot_work_is_refused(parameters, message):
    with pytest.raises(Refusal, match=message):
        fit(split(0), split(1), RECIPE | {"parameters": parameters})


def test_xgboosts_own_name_for_a_parameter_replaces_our_default():
    assert make_booster(0, {"eta": 0.3}).get_params() == make_booster(0, {"learning_rate": 0.3}).get_params()


def test_contributions_add_up_to_the_raw_score_and_the_largest_are_the_reasons(demo):
    with demo.connect() as connection:
        model = FittedModel.from_row(connection.sql("from model_ledger").to_arrow_table().to_pylist()[0])
        alerts = connection.sql(
            """
            select features.*, raw_score from int_features as features
            join prediction_ledger using (arrival_order) join decision_ledger using (arrival_order)
            where action in ('review', 'decline') order by features.transaction_id
            """
        ).to_arrow_table()
    contributions = model.contributions(to_matrix(alerts, model.feature_names))
    assert contributions.sum(axis=1) == pytest.approx(alerts["raw_score"].to_numpy(), abs=1e-4)

    first = demo.query("from decision_reasons where reason_rank = 1 order by transaction_id")
    assert len(first) == alerts.num_rows > 50
    assert first.contribution.to_numpy() == pytest.approx(contributions[:, :-1].max(axis=1))
    seen = [alerts[name][row].as_py() for row, name in enumerate(first.feature_name)]
    assert first.feature_value.to_numpy() == pytest.approx(np.array(seen, dtype=float), nan_ok=True)
