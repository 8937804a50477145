"""The evaluation's compiled SQL, run on made-up scores and held to scikit-learn, SciPy and a bootstrap."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom, mannwhitneyu
from sklearn import metrics

from fraud_warehouse.ml.chance import chance_p_value, chance_tests
from sandbox import Sandbox

STEPS = [
    *["int_detector_alerts", "int_desk_places", "int_desk_alerts", "int_score_steps", "int_detector_metrics"],
    *["int_chance_tests", "model_leaderboard", "threshold_curves", "score_distribution"],
]
CAPACITY = 100
Z = 1.959964


def made_up(seed, rows=3_000, fraud_rate=0.04, lift=2.5, splits=("validation", "test"), burst=3):
    """Rows whose accounts have `burst` transactions each, alike in label and partly in score."""
    random = np.random.default_rng(seed)
    accounts = rows * len(splits) // burst
    account = np.repeat(np.arange(accounts), burst)
    is_fraud = (random.random(accounts) < fraud_rate)[account]
    shared = lift * is_fraud + 0.8 * random.normal(size=accounts)[account]
    return pd.DataFrame(
        {
            "split": np.repeat(splits, rows),
            "arrival_order": np.arange(len(account)),
            "weight": 1.0,
            "is_fraud": is_fraud,
            "amount": random.gamma(2, 40, len(account)).round(2),
            "occurred_on": pd.Timestamp("2026-01-01")
            + pd.to_timedelta(random.integers(3, size=len(account)), "D"),
            "has_account": True,
            "account_key": account,
            "xgboost": shared + 0.6 * random.normal(size=len(account)),
            "isolation_forest": shared + 1.2 * random.normal(size=len(account)),
            "never_alert": 0.0,
        }
    )


def tied(rows):
    return rows.assign(xgboost=(rows.xgboost * 2).round() / 2, isolation_forest=rows.isolation_forest.round())


def lucky(rows):
    """No signal, but one fraud is among the three rows that a rule hits and that XGBoost puts first."""
    hits = [*rows.index[rows.is_fraud][:1], *rows.index[~rows.is_fraud][:2]]
    rows.loc[hits, "xgboost"] = 9
    return rows.assign(isolation_forest=rows.index.isin(hits).astype(float), amount=500.0)


CASES = {
    "distinct": made_up(1),
    "tied": tied(made_up(2)),
    "sampled": tied(made_up(3)).assign(weight=lambda rows: np.where(rows.is_fraud, 1, 3.0)),
    "no_fraud_in_test": made_up(4).assign(is_fraud=lambda rows: rows.is_fraud & (rows.split == "validation")),
    "only_fraud_in_test": made_up(5).assign(is_fraud=lambda rows: rows.is_fraud | (rows.split == "test")),
    "no_alerts": made_up(6, lift=-3),
    "perfect": made_up(7).assign(xgboost=lambda rows: rows.xgboost + 99 * rows.is_fraud),
    "weak_xgboost": made_up(8).assign(isolation_forest=lambda rows: rows.xgboost + 9 * rows.is_fraud),
    "lucky": lucky(made_up(9, fraud_rate=0.01, lift=0, burst=1)),
}
VERSION = {name: number for number, name in enumerate(CASES, start=1)}
DETECTORS = ["xgboost", "isolation_forest", "never_alert"]


def trained_version(number, rows):
    validation = rows[rows.split == "validation"]
    p_value = chance_p_value(validation.xgboost.to_numpy(), validation.is_fraud.to_numpy())
    verdict = {"chance_p_value": p_value, "beats_chance": p_value < 0.001}
    return {"model_version": number, "training_rows": 0, "training_seconds": 0} | verdict


@pytest.fixture(scope="module")
def evaluate(demo, tmp_path_factory):
    """Give each frame a model version of its own, and run the models that follow int_detector_scores."""
    nodes = json.loads((demo.folder / "target" / "manifest.json").read_text())["nodes"]
    with demo.copy(tmp_path_factory.mktemp("scores")).connect(read_only=False) as database:
        database.execute("drop view int_detector_scores; drop view int_desk_alerts")

        def run(frames):
            wide = pd.concat(rows.assign(model_version=number) for number, rows in enumerate(frames, start=1))
            scores = wide.melt(wide.columns.drop(DETECTORS), DETECTORS, "detector", "score")
            database.register("scores", scores[["model_version", *scores.columns.drop("model_version")]])
            trained = pd.DataFrame(map(trained_version, range(1, len(frames) + 1), frames))
            database.register("trained", trained)
            database.execute("""
                create or replace table int_detector_scores as from scores;
                create or replace table int_detector_plan as select *, '' as evaluation_digest from trained
            """)
            for step in STEPS:
                sql = nodes[f"model.fraud_warehouse.{step}"]["compiled_code"]
                if step == "int_chance_tests":
                    database.register(
                        "tested", chance_tests(*map(database.table, ["int_score_steps", "trained"]))
                    )
                    sql = "from tested"
                database.execute(f"create or replace table {step} as {sql}")
            return {mart: database.sql(f"from {mart}").df() for mart in STEPS[-3:]}

        yield run


@pytest.fixture(scope="module")
def marts(evaluate):
    return evaluate(list(CASES.values()))


def rows_of(mart, case, detector, split="test"):
    return mart[(mart.model_version == VERSION[case]) & (mart.detector == detector) & (mart.split == split)]


def entry(marts, case, detector, split="test"):
    (row,) = rows_of(marts["model_leaderboard"], case, detector, split).itertuples()
    return row


def savings(rows):
    """What alerting on each row saves under the by_amount costs."""
    return rows.weight * np.where(rows.is_fraud, 15 + rows.amount - 5, -20)


def within_capacity(rows, detector):
    """What alerting on each row saves, where each day the desk works down the accounts' highest scores."""
    shares = pd.Series(1.0, rows.index)
    for _, day in rows.groupby("occurred_on"):
        accounts = day.groupby("account_key").agg(score=(detector, "max"), weight=("weight", "min"))
        room = CAPACITY
        for score, cases in accounts.groupby("score").weight.sum()[::-1].items():
            if cases >= room:
                shares[day.index] = (day[detector] > score) + (day[detector] == score) * room / cases
                break
            room -= cases
    return savings(rows) * shares


def best_threshold(rows, detector):
    rows = rows[rows.split == "validation"]
    saved = savings(rows).groupby(rows[detector]).sum().sort_index(ascending=False).cumsum()
    return saved.idxmax() if saved.max() > 0 and detector != "never_alert" else np.nan


def same(expected):
    return pytest.approx(expected, rel=1e-9, abs=1e-9, nan_ok=True)


@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::sklearn.exceptions.UndefinedMetricWarning")
@pytest.mark.parametrize("detector", [*DETECTORS, "either_alerts", "both_alert"])
@pytest.mark.parametrize("case", CASES)
def test_figures_equal_scikit_learns(marts, case, detector):
    rows = CASES[case]
    parts = [rows[name] >= best_threshold(rows, name) for name in DETECTORS[:2]]
    rows = rows.assign(either_alerts=1.0 * (parts[0] | parts[1]), both_alert=1.0 * (parts[0] & parts[1]))
    threshold = best_threshold(rows, detector) if detector in DETECTORS else 1
    rows = rows[rows.split == "test"]
    truth, score, alert, weighted = (
        rows.is_fraud,
        rows[detector],
        rows[detector] >= threshold,
        {"sample_weight": rows.weight},
    )
    undefined = weighted | {"zero_division": np.nan}
    false_rate, recall, _ = metrics.roc_curve(truth, score, drop_intermediate=False, **weighted)
    passed, false_alarms, missed, caught = metrics.confusion_matrix(
        truth, alert, labels=[False, True], **weighted
    ).ravel()
    expected = {
        "average_precision": metrics.average_precision_score(truth, score, **weighted),
        "roc_auc": metrics.roc_auc_score(truth, score, **weighted),
        "gini": 2 * metrics.roc_auc_score(truth, score, **weighted) - 1,
        "recall_at_1_percent_fpr": recall[false_rate <= 0.01].max() if truth.nunique() == 2 else np.nan,
        "threshold": threshold,
        "alerts": caught + false_alarms,
        "frauds_caught": caught,
        "frauds_missed": missed,
        "false_alarms": false_alarms,
        "legitimate_passed": passed,
        "accuracy": metrics.accuracy_score(truth, alert, **weighted),
        "alert_precision": metrics.precision_score(truth, alert, **undefined),
        "fraud_recall": metrics.recall_score(truth, alert, **undefined),
        "f1": metrics.f1_score(truth, alert, **undefined),
        "f2": metrics.fbeta_score(truth, alert, beta=2, **undefined),
        "mcc": metrics.matthews_corrcoef(truth, alert, **weighted),
        "net_savings": within_capacity(rows, detector)[alert].sum(),
        "total_cost": (15 + rows.amount[truth]).sum() - within_capacity(rows, detector)[alert].sum(),
        "sample_weight": rows.weight.max(),
    }
    row = entry(marts, case, detector)
    assert {name: getattr(row, name) for name in expected} == same(expected)


def test_the_cases_reach_the_edges_that_they_name(marts):
    assert entry(marts, "no_alerts", "xgboost").alerts == 0
    assert entry(marts, "tied", "either_alerts").alerts > entry(marts, "tied", "both_alert").alerts > 0
    assert np.isnan(entry(marts, "no_fraud_in_test", "xgboost").average_precision_high)
    assert 0.9 < entry(marts, "perfect", "xgboost").average_precision_low < 0.99


@pytest.mark.parametrize("case", ["distinct", "tied"])
def test_precision_at_capacity_is_the_mean_over_ways_to_break_ties(marts, case):
    rows = CASES[case].query("split == 'test'")
    cards = rows.groupby(["occurred_on", "account_key"], as_index=False)[["xgboost", "is_fraud"]].max()
    row = entry(marts, case, "xgboost")
    for cases, figure in [(rows, row.precision_at_capacity), (cards, row.card_precision_at_capacity)]:
        shuffles = (cases.sample(frac=1, random_state=seed) for seed in range(100))
        ranked = (each.sort_values("xgboost", ascending=False, kind="stable") for each in shuffles)
        shares = [each.groupby("occurred_on").head(CAPACITY).is_fraud.mean() for each in ranked]
        assert figure == pytest.approx(np.mean(shares), abs=1e-9 + 4 * np.std(shares) / 10)


@pytest.mark.parametrize("case", ["distinct", "tied", "sampled", "no_alerts", "lucky"])
def test_chance_is_the_mann_whitney_test_on_validation(marts, case):
    rows = CASES[case].query("split == 'validation'")
    expected = mannwhitneyu(
        rows.xgboost[rows.is_fraud], rows.xgboost[~rows.is_fraud], alternative="greater"
    ).pvalue
    row = entry(marts, case, "xgboost")
    assert row.chance_p_value == pytest.approx(expected, rel=1e-5, abs=0)
    assert row.beats_chance == (expected < 0.001)


def test_one_lucky_hit_does_not_beat_chance(marts):
    rows = CASES["lucky"].query("split == 'validation'")
    hits = rows.isolation_forest
    assert mannwhitneyu(hits[rows.is_fraud], hits[~rows.is_fraud], alternative="greater").pvalue < 0.001
    exact = binom.sf(0, 3, rows.is_fraud.mean())
    assert exact < entry(marts, "lucky", "isolation_forest").chance_p_value < 4 * exact
    assert entry(marts, "lucky", "both_alert", "validation").frauds_caught == 1
    assert not marts["model_leaderboard"].query(f"model_version == {VERSION['lucky']}").beats_chance.any()


@pytest.mark.parametrize("case", ["distinct", "tied", "sampled"])
def test_intervals_agree_with_a_bootstrap_of_accounts(marts, case):
    rows = CASES[case].query("split == 'test'")
    booster, forest = (entry(marts, case, name) for name in DETECTORS[:2])
    extra = within_capacity(rows, "isolation_forest") * (rows.isolation_forest >= forest.threshold)
    extra -= within_capacity(rows, "xgboost") * (rows.xgboost >= booster.threshold)
    draws = []
    for counts in np.random.default_rng(0).poisson(size=(400, rows.account_key.max() + 1))[
        :, rows.account_key
    ]:
        first, second = (
            metrics.average_precision_score(
                rows.is_fraud, rows[name], sample_weight=counts * rows.weight + 1e-12
            )
            for name in DETECTORS[:2]
        )
        draws.append([first, second - first, counts @ extra])
    widths = [
        booster.average_precision_high - booster.average_precision_low,
        forest.average_precision_gain_high - forest.average_precision_gain_low,
        forest.extra_savings_high - forest.extra_savings_low,
    ]
    assert widths == pytest.approx(2 * Z * np.std(draws, axis=0), rel=0.1)
    assert forest.average_precision_gain == same(forest.average_precision - booster.average_precision)
    assert forest.extra_savings == same(extra.sum())


def test_intervals_cover_the_truth_about_95_times_in_100(evaluate):
    population = made_up(0, rows=900_000, splits=["test"], fraud_rate=0.1)
    booster, forest = (
        metrics.average_precision_score(population.is_fraud, population[name]) for name in DETECTORS[:2]
    )
    samples = [population[start : start + 900] for start in range(0, 270_000, 900)]
    board = evaluate(samples)["model_leaderboard"].query("detector == 'isolation_forest'")
    assert len(board) == 300
    for figure, truth in [("average_precision", forest), ("average_precision_gain", forest - booster)]:
        assert 0.91 < ((board[f"{figure}_low"] < truth) & (truth < board[f"{figure}_high"])).mean() < 0.985


def test_the_best_detector_is_marked_and_a_real_lead_is_told(marts):
    board = marts["model_leaderboard"]
    best = board[board.is_best_on_validation].groupby("model_version").detector.agg(list)
    assert best[VERSION["perfect"]] == ["xgboost"] * 2
    assert best[VERSION["no_alerts"]] == ["never_alert"] * 2
    assert best[VERSION["weak_xgboost"]] == ["isolation_forest"] * 2
    assert entry(marts, "weak_xgboost", "isolation_forest").beats_xgboost
    assert not board[board.model_version.isin([VERSION["distinct"], VERSION["perfect"]])].beats_xgboost.any()


@pytest.mark.parametrize("case", ["distinct", "tied", "sampled"])
def test_curves_are_a_few_of_scikit_learns_points(marts, case):
    rows = CASES[case].query("split == 'test'")
    curve = rows_of(marts["threshold_curves"], case, "xgboost").query("cost_model == 'by_amount'")
    precision, recall, thresholds = metrics.precision_recall_curve(
        rows.is_fraud, rows.xgboost, sample_weight=rows.weight
    )
    false_rate = metrics.roc_curve(
        rows.is_fraud, rows.xgboost, sample_weight=rows.weight, drop_intermediate=False
    )[0]
    saved = within_capacity(rows, "xgboost").groupby(rows.xgboost).sum()[::-1].cumsum()
    places = np.searchsorted(thresholds, curve.threshold)
    assert 10 < len(curve) <= 200
    assert list(curve.alert_precision) == same(precision[places])
    assert list(curve.fraud_recall) == same(recall[places])
    assert list(curve.false_positive_rate) == same(false_rate[::-1][places])
    assert list(curve.net_savings) == same(list(saved[curve.threshold]))
    assert curve.net_savings.max() == same(saved.max())
    assert list(curve[curve.is_chosen].net_savings) == same([entry(marts, case, "xgboost").net_savings])


def test_score_distribution_is_a_histogram_with_open_ends(marts):
    rows = CASES["distinct"].query("split == 'test'")
    bins = rows_of(marts["score_distribution"], "distinct", "xgboost").sort_values("bin_order")
    edges = [-np.inf, *bins.bin_low[1:], np.inf]
    assert len(bins) > 30
    assert list(bins.frauds) == list(np.histogram(rows.xgboost[rows.is_fraud], edges)[0])
    assert list(bins.legitimate) == list(np.histogram(rows.xgboost[~rows.is_fraud], edges)[0])


def test_rates_of_weighted_rows_end_at_exactly_one(demo):
    rows = """
        select 1 as model_version, 'xgboost' as detector, 'test' as split, range as score,
            range % 9 = 0 as is_fraud, 1.99515e0 as weight
        from range(20000)
    """
    steps = Sandbox(demo).given(int_desk_alerts=rows).run("int_score_steps")
    assert (steps.caught / steps.all_frauds).max() == (steps.false_alarms / steps.all_legitimate).max() == 1
