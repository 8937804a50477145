import numpy as np
import pandas as pd
import pytest
from scipy import stats

from harness import public_data
from sandbox import Sandbox

REFERENCE_KEYS = {
    "cohens_d_ranking": ["signal_name"],
    "cost_scenarios": ["scenario", "cost_model"],
    "data_summary": ["transactions"],
    "fraud_by_amount_bucket": ["bucket_order"],
    "fraud_by_hour": ["hour_of_day"],
    "fraud_timeline": ["hour_start"],
    "hotspot_zones": ["zone"],
    "hypothesis_tests": ["test_name"],
    "micro_amounts": ["amount"],
    "signal_histogram": ["bin_center"],
    "signal_profile": ["signal_name", "is_fraud"],
    "signal_thresholds": ["cost_model", "threshold"],
}
SIGNALS = [*(f"v{number}" for number in range(1, 29)), "amount"]


def mart(warehouse, name):
    return warehouse.query(f"from {name}")


@pytest.fixture(scope="module")
def mature(demo):
    labels = "select arrival_order, is_fraud from int_mature_transactions"
    return demo.inspect(f"from stg_transactions join ({labels}) using (arrival_order)")


def test_every_reference_table_is_checked():
    assert {path.stem for path in public_data("../reference").glob("*.csv")} == set(REFERENCE_KEYS)


@pytest.mark.parametrize(("name", "key"), REFERENCE_KEYS.items())
def test_the_ulb_marts_equal_the_reference(ulb, name, key):
    expected = pd.read_csv(public_data("../reference") / f"{name}.csv")
    found = mart(ulb, name)
    if name in ("signal_histogram", "signal_thresholds"):
        assert set(found.signal_name) == {"v14", "amount"}
        found = found[found.signal_name == "v14"]
    if name == "fraud_timeline":
        expected["hour_start"] = pd.to_datetime(expected.hour_start)
    found, expected = (
        frame[expected.columns].sort_values(key, ignore_index=True) for frame in (found, expected)
    )
    if name == "hypothesis_tests":
        assert list(found.pop("p_value")) == pytest.approx(
            list(expected.pop("p_value")), rel=1e-3, abs=1e-300
        )
    pd.testing.assert_frame_equal(found, expected, check_dtype=False, rtol=1e-6, atol=1e-12)


def test_the_best_v14_threshold_on_ulb(ulb):
    best = mart(ulb, "signal_thresholds").query("is_best and signal_name == 'v14' and cost_model == 'flat'")
    assert [(row.threshold, round(row.net_savings)) for row in best.itertuples()] == [(-4.5, 35_701)]


def test_the_summary_says_what_the_data_are(ulb, demo):
    for warehouse, expected in ((ulb, ["ulb", False]), (demo, ["demo", True])):
        assert list(mart(warehouse, "data_summary").loc[0, ["layout_name", "is_simulated"]]) == expected
    assert not mart(ulb, "signal_profile").is_sampled.any()


def test_ks_statistics_and_p_values_equal_scipys(demo, mature):
    fraud, legit = mature[mature.is_fraud], mature[~mature.is_fraud]
    for row in mart(demo, "cohens_d_ranking").itertuples():
        distance = stats.ks_2samp(fraud[row.signal_name], legit[row.signal_name], method="asymp").statistic
        scaled = distance * np.sqrt(len(fraud) * len(legit) / len(mature))
        assert row.ks_statistic == pytest.approx(distance, rel=1e-12)
        assert row.ks_p_value == pytest.approx(stats.kstwobign.sf(scaled), rel=1e-4, abs=1e-300)


def test_the_ks_statistic_is_exact_with_many_frauds_ties_and_an_outlier(demo):
    rng = np.random.default_rng(0)
    is_fraud = rng.random(20_000) < 0.4
    values = rng.normal(size=(3, len(is_fraud))) + 0.02 * is_fraud
    values[1], values[2, 0] = values[1].round(1), 1e6
    rows = pd.concat(
        pd.DataFrame({"signal_order": order, "is_fraud": is_fraud, "signal_value": each})
        for order, each in enumerate(values, 1)
    )
    found = Sandbox(demo).given(int_sampled_values=rows).run("int_signal_distances").ks_statistic
    expected = [stats.ks_2samp(each[is_fraud], each[~is_fraud], method="asymp").statistic for each in values]
    assert list(found) == pytest.approx(expected, rel=1e-12)


def test_hypothesis_tests_equal_scipys(demo, mature):
    label, amount = mature.is_fraud, mature.amount
    night, micro = ~mature.occurred_local_at.dt.hour.between(6, 21), amount < 1
    found = mart(demo, "hypothesis_tests").set_index("test_name")
    for name, result in {
        "night_fraud_rate_higher": stats.mannwhitneyu(
            1 * label[night], 1 * label[~night], alternative="greater"
        ),
        "micro_fraud_rate_higher": stats.mannwhitneyu(
            1 * label[micro], 1 * label[~micro], alternative="greater"
        ),
        "amount_ranks_differ": stats.mannwhitneyu(amount[label], amount[~label]),
        "amount_means_differ": stats.f_oneway(amount[label], amount[~label]),
    }.items():
        assert list(found.loc[name, ["statistic", "p_value"]]) == pytest.approx(
            list(result), rel=1e-4, abs=1e-300
        )


def test_correlations_and_segments_equal_pandas(demo, mature):
    pairs, matrix = mart(demo, "signal_correlations"), mature[SIGNALS].corr()
    assert len(pairs) == 29 * 28 // 2
    assert list(pairs.correlation) == pytest.approx(
        [matrix.at[row.x_signal, row.y_signal] for row in pairs.itertuples()]
    )

    channels = mart(demo, "fraud_by_segment").query("segment_name == 'channel'").set_index("segment_value")
    lift = mature.groupby("channel").is_fraud.mean() / mature.is_fraud.mean()
    assert channels.lift.to_dict() == pytest.approx(lift.to_dict())


def test_the_scatter_is_bounded_and_its_weights_add_up(demo, mature):
    points = mart(demo, "signal_scatter").groupby("is_fraud").transactions_represented
    assert list(points.size()) == [2000, mature.is_fraud.sum()]
    assert list(points.sum()) == pytest.approx([(~mature.is_fraud).sum(), mature.is_fraud.sum()])


@pytest.fixture(scope="module")
def resampled(demo, tmp_path_factory):
    """One run for two things: a small sample, and a seed that names an unknown signal."""
    warehouse = demo.copy(tmp_path_factory.mktemp("resampled"))
    warehouse.vars["fraud_distribution_rows"] = 5000
    with warehouse.connect(read_only=False) as connection:
        connection.execute("update signal_sweeps set signal_name = 'v41' where signal_name = 'v14'")
    models = "int_analysis_days int_daily_signals int_distribution_sample int_swept_values"
    models += " signal_profile cohens_d_ranking signal_correlations"
    warehouse.log = warehouse.dbt("run", "--select", models, succeeds=False)
    return warehouse


def test_a_seed_that_names_an_unknown_signal_is_explained(resampled):
    assert "The seed signal_sweeps names the signal 'v41', which the layout demo lacks" in resampled.log


def test_sampling_legitimate_rows_is_declared_and_biases_nothing(demo, resampled):
    def both(name, key):
        return (
            warehouse.inspect(f"from {name}").set_index(key).sort_index() for warehouse in (demo, resampled)
        )

    whole, sampled = both("signal_profile", ["is_fraud", "signal_name"])
    assert sampled.transactions.equals(whole.transactions)
    assert sampled.loc[False].is_sampled.all() and not sampled.loc[True].is_sampled.any()
    assert sampled.loc[False].rows_used.between(4700, 5300).all()

    whole, sampled = both("cohens_d_ranking", "signal_name")
    for column in ("cohens_d", "overall_d", "correlation", "ks_statistic"):
        assert sampled.at["v14", column] == pytest.approx(whole.at["v14", column], rel=0.1)

    whole, sampled = both("signal_correlations", ["x_signal", "y_signal"])
    assert sampled.is_sampled.all()
    assert (sampled.correlation - whole.correlation).abs().mean() < 0.03
