import pandas as pd
import pytest

from sandbox import Sandbox

START = pd.Timestamp("2024-01-01")


def plan_for(demo, days, fraud_every):
    """The split, in days from the start, of 100 evenly spaced rows a day with labels seven days late."""
    rows = f"""
        select range as arrival_order, 1 as load_number, range % {fraud_every} = 0 as is_fraud,
            timestamp '{START}' + interval 864 second * range as occurred_at
        from range({days * 100})
    """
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
    assert plan_for(demo, days, fraud_every) == pytest.approx(starts, abs=0.011)
