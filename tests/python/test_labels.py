"""When labels become known, and that a change to them is noticed."""

import pandas as pd
import pytest

from fraud_warehouse.refusal import Refusal
from loader import Loader
from sandbox import LABELS, ONE_LOAD, Sandbox

START = pd.Timestamp("2024-01-01")


def history_of(demo, file_label, reports):
    """(label, day it is known from) for a transaction on day 0, with the demo's delay of 7 days."""
    sandbox = Sandbox(demo).given(int_unpaid_transactions=None, **ONE_LOAD)
    row = f"select 1 as arrival_order, 1 as load_number, 't' as transaction_id, '{START}' as occurred_at"
    sandbox.given(
        stg_transactions=f"{row}, {file_label} as file_label",
        stg_label_reports=pd.DataFrame(
            {
                "report_order": range(len(reports)),
                "load_number": 1,
                "transaction_id": "t",
                "event_kind": "report",
                "is_fraud": [label for label, _ in reports],
                "reported_at": START + pd.to_timedelta([day for _, day in reports], "D"),
            }
        ),
    )
    rows = sandbox.run(*LABELS).sort_values("known_at")
    return list(zip(rows.is_fraud, (rows.known_at - START).dt.days, strict=True))


@pytest.mark.parametrize(
    ("file_label", "reports", "expected"),
    [
        pytest.param(False, [(True, 2)], [(True, 2)], id="the file's 0 does not undo an early report"),
        pytest.param(False, [(True, 25)], [(False, 7), (True, 25)], id="a late chargeback"),
        pytest.param(True, [(True, 25)], [(True, 25)], id="the file's 1 is hindsight"),
        pytest.param(True, [(False, 25)], [(True, 7), (False, 25)], id="a reversal"),
        pytest.param("null", [(True, 19), (False, None)], [(False, 19)], id="an undated reversal"),
        pytest.param("null", [(True, -3)], [(True, 0)], id="a report before its transaction"),
    ],
)
def test_when_a_label_is_known(demo, file_label, reports, expected):
    assert history_of(demo, file_label, reports) == expected


def test_two_labels_flipped_on_one_day_change_its_digest(demo):
    sandbox = Sandbox(demo).keep(
        "stg_transaction_minutes", "stg_loads", "int_unpaid_transactions", "int_label_history"
    )
    before = sandbox.run("int_feature_days")
    first_two = "select arrival_order from int_label_history where not is_fraud order by known_at limit 2"
    sandbox.change("int_label_history", f"is_fraud = true where arrival_order in ({first_two})")
    assert (sandbox.run("int_feature_days").input_digest != before.input_digest).sum() == 1


def test_a_report_with_no_clock_time_counts_from_the_end_of_its_day(tmp_path):
    loader = Loader(tmp_path)
    loader.write("id,time,amount,account,fraud\na,2024-01-01 10:00,5,x,\n")
    labels = tmp_path / "labels.csv"
    labels.write_text("transaction_id,is_fraud,reported_at\na,1,2024-01-01\na,0,2024-01-03 00:00\n")
    reported = [str(row["reported_at"]) for row in loader.load(labels=labels)]
    assert reported == ["2024-01-01 23:59:59", "2024-01-03 00:00:00"]


def test_a_feed_of_frauds_alone_needs_its_dates(tmp_path):
    loader = Loader(tmp_path, labels_list_frauds_only=True)
    loader.write("id,time,amount,account,fraud\na,2024-01-01 10:00,5,x,\n")
    labels = tmp_path / "labels.csv"
    labels.write_text("transaction_id,is_fraud\na,1\n")
    with pytest.raises(Refusal, match="reported_at"):
        loader.load(labels=labels)
