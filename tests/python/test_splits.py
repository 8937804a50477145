import numpy as np
import pandas as pd
import pytest

from sandbox import Sandbox

START = pd.Timestamp("2024-01-01")


def planned(demo, days, is_fraud):
    """The split, in days from the start, of rows on these days with labels seven days late."""
    times = START + pd.to_timedelta(days, "D").round("s")
    rows = pd.DataFrame({"occurred_at": times, "occurred_local_at": times, "is_fraud": is_fraud})
    rows = rows.assign(arrival_order=rows.index, load_number=1, is_judged=True)
    sandbox = Sandbox(demo).given(
        int_mature_transactions=rows,
        int_labelled_transactions=rows,
        int_clock=f"select '{START}' as first_occurred_at",
    )
    plan = sandbox.run("int_split_plan").iloc[0]
    parts = ["train", "validation", "gap", "test"]
    return [(plan[f"{part}_starts_at"] - START) / pd.Timedelta(days=1) for part in parts]


@pytest.mark.parametrize(
    ("days", "fraud_every", "starts"),
    [
        pytest.param(20, 10, [0, 10, 14, 16], id="fifths, with a gap of a tenth of the span"),
        pytest.param(200, 10, [37, 165, 179, 186], id="capped at 14 days, without the warm-up"),
        pytest.param(200, 100, [0, 133, 163, 170], id="longer, to hold 30 frauds"),
        pytest.param(200, 400, [0, 113, 153, 160], id="but never over a fifth"),
    ],
)
def test_split(demo, days, fraud_every, starts):
    numbers = np.arange(days * 100)
    assert planned(demo, numbers / 100, numbers % fraud_every == 0) == pytest.approx(starts, abs=0.011)


@pytest.mark.parametrize(("size", "span", "rate"), [(43, 10, 0.5), (999, 200, 0.5), (2001, 300, 0.1)])
def test_rows_that_tie_are_never_parted(demo, size, span, rate):
    rng = np.random.default_rng(size)
    days, is_fraud = np.r_[0, span, rng.integers(2 * span, size=size - 2) / 2], rng.random(size) < rate

    def start(before, cap_day, most_rows):
        return min(
            day
            for day in days[before]
            if (before & (days >= day)).sum() <= most_rows
            and (day >= cap_day or (before & is_fraud & (days > day)).sum() < 30)
        )

    test = start(days >= 0, span - 13.9, (size + 4) // 5)
    gap = test - min(7, span / 10)
    assert planned(demo, days, is_fraud)[1:] == [start(days < gap, gap - 14, size // 5), gap, test]
