"""The lab, and what every detector says of labels that have been shuffled."""

import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from boards import drawn
from fraud_warehouse.detectors.registry import EVERY_BUILD, LAB
from fraud_warehouse.detectors.sampling import sample
from fraud_warehouse.detectors.version import Recipe
from fraud_warehouse.lab.studies import GRIDS, STUDIES, forward_folds
from fraud_warehouse.lab.switch import switched_on
from fraud_warehouse.lab.trials import trial
from fraud_warehouse.ml.fitting import fit
from fraud_warehouse.ml.matrix import Split
from fraud_warehouse.ml.resampling import METHODS, SAMPLERS, resample
from fraud_warehouse.refusal import Refusal
from harness import Warehouse
from test_evaluation import EVALUATION

LAB_MARTS = [*STUDIES, "autoencoder_loss"]
RECIPE = Recipe(features=list("abcdef"), signals=list("abc"), seed=0, parameters={})


def rows_with_signal(seed, rows=1_200, frauds=60):
    """Fraud lies low in b and high in d; e has gaps, and f is never known."""
    random = np.random.default_rng(seed)
    is_fraud = random.permutation(rows) < frauds
    features = random.normal(size=(rows, 6)) + np.outer(is_fraud, [0, -3, 0, 3, 0, 0])
    features[:, 2] = features[:, 1] * -0.3 + features[:, 2] - is_fraud
    features[random.random(rows) < 0.3, 4] = features[:, 5] = np.nan
    return Split(np.arange(rows), features.astype(np.float32), is_fraud, np.ones(rows))


@pytest.fixture(scope="module")
def shuffled(tmp_path_factory):
    """A first build that finds no signal, then a second with the whole lab on."""
    folder = tmp_path_factory.mktemp("shuffled")
    random = np.random.default_rng(0)
    is_fraud = np.arange(3_000) % 25 == 0
    rows = pd.DataFrame({f"V{number}": random.standard_t(4, 3_000) - 3 * is_fraud for number in range(1, 29)})
    amounts = random.gamma(1, 90, 3_000).round(2)
    rows = rows.assign(
        Time=np.arange(3_000) * 50, Amount=amounts, Class=random.permutation(is_fraud).astype(int)
    )
    rows.to_csv(folder / "shuffled.csv", index=False)
    warehouse = Warehouse(
        folder / "warehouse", "ulb", folder / "shuffled.csv", fraud_xgboost_params={"n_estimators": 20}
    )
    warehouse.log = warehouse.build()
    warehouse.vars["fraud_lab"] = True
    warehouse.marts_without_lab = set(warehouse.query("show tables").name)
    warehouse.lab_log = warehouse.build()
    return warehouse


@pytest.fixture(scope="module")
def tuned(demo, tmp_path_factory):
    """The demo, with one study of its first version and the training of a second on resampled rows."""
    warehouse = demo.copy(tmp_path_factory.mktemp("tuned"))
    warehouse.vars |= {"fraud_lab": ["tree_rules"], "fraud_resampling": "random_undersampling"}
    warehouse.dbt("run", "-s", "build_settings study_ledger tree_rules path:models/intermediate/training")
    return warehouse


def test_shuffled_labels_show_no_signal(shuffled):
    board = shuffled.inspect("from model_leaderboard")
    assert set(board.detector) >= {"xgboost", "isolation_forest", "weighted_rules", *EVERY_BUILD, *LAB}
    assert not board.beats_chance.any()
    assert "no signal" in shuffled.log and "WARN 1 a_model_beats_chance" in shuffled.log
    decisions = shuffled.query("from decisions")
    assert len(decisions) == 3_000
    assert decisions.fraud_probability.isna().all() and "decline" not in set(decisions.action)


def test_the_lab_and_its_board_are_there_only_when_asked_for(shuffled):
    assert set(shuffled.query("show tables").name) - shuffled.marts_without_lab == set(LAB_MARTS)
    assert "study_ledger" not in shuffled.log
    for mart in LAB_MARTS:
        assert not shuffled.query(f"from {mart}").empty
    assert "How Much a Random Split Flatters" in drawn(shuffled, "lab", "models")["lab"]


def test_the_lab_says_what_it_is_working_on_and_refits_nothing(shuffled):
    for name in [*LAB, *STUDIES]:
        assert f"{name} for model version 1" in shuffled.lab_log
    assert "Fitting other detectors" not in shuffled.lab_log
    board = shuffled.inspect("from model_leaderboard where split = 'test'").set_index("detector")
    train = shuffled.query("from model_versions")
    assert (board.seconds_taken[list(LAB)] > 0).all()
    assert board.rows_used[list(LAB)].to_dict() == {
        name: train.training_rows[0] - detector.is_anomaly * train.training_frauds[0]
        for name, detector in LAB.items()
    }


def test_a_full_refresh_fits_nothing_and_keeps_the_labs_rows(shuffled, tmp_path):
    warehouse = shuffled.copy(tmp_path)
    warehouse.vars["fraud_lab"] = ["tree_rules", "k_means"]
    log = warehouse.dbt("run", "--full-refresh", "--select", "build_settings", "path:models/lab", *EVALUATION)
    assert "Lab:" not in log and "Fitting" not in log
    for table in [*LAB_MARTS, "model_leaderboard", "detector_ledger"]:
        assert len(warehouse.inspect(f"from {table}")) == len(shuffled.inspect(f"from {table}"))


def test_resampling_touches_training_rows_only(shuffled):
    rows = shuffled.inspect("from resampling_comparison where split = 'test'")
    assert set(zip(rows.detector, rows.resampling, strict=True)) == {
        (detector, method) for detector in ["logistic_regression", "xgboost"] for method in METHODS
    }
    assert rows.is_best_on_validation.sum() == 2
    assert (rows.frauds_caught + rows.frauds_missed).nunique() == 1
    assert (rows.roc_auc < 0.7).all()
    balanced = rows[rows.resampling.isin(SAMPLERS)]
    assert list(balanced.frauds_used / balanced.rows_used) == pytest.approx([0.5] * 12, abs=0.02)


def test_studies_cover_their_grids(shuffled):
    folds = shuffled.inspect("from cross_validation where detector = 'xgboost'").groupby("scheme")
    assert folds.transactions.sum().to_dict() == {"stratified": 2_400, "forward_in_time": 1_200}
    means = folds.average_precision.mean()
    assert list(folds.flattery.max()) == pytest.approx([means.stratified - means.forward_in_time] * 2)

    curve = shuffled.inspect("from learning_curves where detector = 'xgboost' and split = 'train'")
    assert list(curve.rows_used) == pytest.approx(list(1_800 * curve.training_share), abs=2)

    search = shuffled.inspect("from parameter_search").groupby("detector")
    assert set(search.groups) == set(GRIDS)
    for _, trials in search:
        assert trials.average_precision.nunique() > 1
        assert list(trials.average_precision[trials.is_best_on_validation]) == [
            trials.average_precision.max()
        ]

    loss = shuffled.inspect("from autoencoder_loss order by epoch").loss
    assert len(loss) > 5 and loss.iloc[-1] < loss.iloc[0]


def test_tree_rules_run_as_sql_and_give_their_figures(demo, tuned):
    assert tuned.inspect("select distinct study from study_ledger").study.tolist() == ["tree_rules"]
    leaves = tuned.inspect("from tree_rules order by rule_rank")
    assert len(leaves) > 3 and leaves.test_recall.sum() == pytest.approx(1)
    for leaf in leaves.itertuples():
        hits = demo.query(f"""
            from predictions where split = 'test' and transaction_id in
                (select transaction_id from transaction_features where {leaf.conditions})
        """)
        assert (len(hits), hits.is_fraud.sum()) == (leaf.test_hits, leaf.test_frauds_caught)


@pytest.mark.parametrize("name", EVERY_BUILD | LAB)
def test_each_detector_finds_a_plain_signal_and_repeats_itself(name):
    detector, test = (EVERY_BUILD | LAB)[name], rows_with_signal(1)
    rows = detector.training_rows(rows_with_signal(0), RECIPE.seed)
    assert rows.is_fraud.any() != detector.is_anomaly
    first, second = (detector.score(detector.fit(rows, RECIPE), test.features) for _ in range(2))
    assert roc_auc_score(test.is_fraud, first) > 0.8
    assert first == pytest.approx(second, rel=1e-9)


@pytest.mark.parametrize("name", EVERY_BUILD)
def test_a_wild_value_does_not_stop_a_build(name):
    rows = rows_with_signal(0)
    rows.features[:, 0] /= 100
    rows.features[0, 0] = np.finfo(np.float32).max
    detector = EVERY_BUILD[name]
    assert roc_auc_score(rows.is_fraud, detector.score(detector.fit(rows, RECIPE), rows.features)) > 0.9


def test_a_sample_stands_for_all_the_rows():
    rows = sample(rows_with_signal(0), legitimate=100, frauds=1_000, seed=0)
    assert np.bincount(rows.is_fraud).tolist() == [100, 60]
    assert np.bincount(rows.is_fraud, rows.weight) == pytest.approx([1_140, 60])


def test_forward_folds_never_fit_on_the_future_or_the_gap():
    times = np.datetime64("2026-01-01") + np.repeat(np.arange(100), 7).astype("timedelta64[D]")
    gap = np.timedelta64(3, "D")
    folds = list(forward_folds(times, gap))
    assert np.concatenate([held_out for _, held_out in folds]).tolist() == list(range(350, 700))
    for fitted_on, held_out in folds:
        assert times[held_out].min() - times[fitted_on].max() == gap + 1


@pytest.mark.parametrize("method", SAMPLERS)
def test_resampling_leaves_real_rows_and_their_gaps_as_they_were(method):
    rows = rows_with_signal(0)
    features, is_fraud, _ = resample(method, rows.features, rows.is_fraud, seed=0)
    assert is_fraud.mean() == pytest.approx(0.5, abs=0.02)
    real = set(map(tuple, np.nan_to_num(rows.features, nan=99)))
    assert set(map(tuple, np.nan_to_num(features[~is_fraud], nan=99))) <= real
    assert 0 < np.isnan(features[is_fraud, 4]).mean() < 1


def test_the_model_that_decides_can_be_resampled_and_stays_calibrated():
    train, validation = rows_with_signal(0), rows_with_signal(1)
    recipe = {"seed": 0, "parameters": {"n_estimators": 10}, "features": RECIPE.features}
    plain = fit(train, validation, recipe).raw_score(validation.features)
    for method in ["class_weights", "smote"]:
        model = fit(train, validation, recipe | {"resampling": method})
        margin = model.raw_score(validation.features)
        assert margin.mean() > plain.mean() + 1
        assert model.probability(margin).mean() == pytest.approx(0.05, abs=0.002)
    with pytest.raises(Refusal, match="fraud_resampling is 'smite'"):
        fit(train, validation, recipe | {"resampling": "smite"})


def test_the_resampling_var_calls_for_a_new_version(tuned):
    first, second = tuned.inspect("from model_ledger where refit_of is null order by all").itertuples()
    assert second.trained_because == "features or settings changed"
    assert second.calibration_intercept < first.calibration_intercept - 1


def test_too_few_frauds_for_a_method_is_a_problem_and_not_a_failure():
    rows = rows_with_signal(0, frauds=3)
    (result,) = trial(LAB["logistic_regression_smote"], rows, RECIPE, {"test": rows}, "logistic_regression")
    assert "smote cannot resample these 3 frauds" in result["problem"] and "average_precision" not in result


def test_the_switch_takes_true_or_known_names():
    assert switched_on(True) == [*LAB, *STUDIES]
    assert switched_on("lightgbm") == ["lightgbm"]
    with pytest.raises(Refusal, match=r"fraud_lab has 'light_gbm'.*lightgbm"):
        switched_on(["k_means", "light_gbm"])


def test_a_missing_library_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "lightgbm", None)
    with pytest.raises(Refusal, match=r"lightgbm, which is not installed.*--extra lab"):
        LAB["lightgbm"].make(RECIPE)
