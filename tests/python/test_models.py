import numpy as np
import pytest
from scipy.special import expit
from sklearn.ensemble import IsolationForest

from fraud_warehouse.ml.booster import fit_sigmoid
from fraud_warehouse.ml.fitted import FittedModel
from fraud_warehouse.ml.fitting import chance_p_value, fit
from fraud_warehouse.ml.matrix import Split, to_matrix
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


def test_only_a_real_signal_beats_chance():
    assert chance_p_value(fit(split(0), split(1), RECIPE), split(1)) < 1e-10
    assert chance_p_value(fit(split(0, lean=0), split(1, lean=0), RECIPE), split(1, lean=0)) > 0.001


def test_calibration_undoes_the_sampling_of_legitimate_rows():
    rng = np.random.default_rng(0)
    margin = rng.normal(size=400_000)
    is_fraud = rng.random(len(margin)) < expit(2 * margin - 6)
    kept = is_fraud | (rng.random(len(margin)) < 0.1)
    fitted = fit_sigmoid(margin[kept], is_fraud[kept], np.where(is_fraud[kept], 1.0, 10.0))
    assert fitted == pytest.approx((2, -6), abs=0.1)


def test_a_misspelt_parameter_is_refused():
    with pytest.raises(Refusal, match="max_dept"):
        fit(split(0), split(1), RECIPE | {"parameters": {"max_dept": 3}})


def test_contributions_add_up_to_the_raw_score_and_the_largest_are_the_reasons(demo):
    with demo.connect() as connection:
        model = FittedModel.from_row(connection.sql("from model_ledger").to_arrow_table().to_pylist()[0])
        alerts = connection.sql(
            """
            select features.*, raw_score from features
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
