"""A layout's own aggregates and derived features: at once, day by day and the slow way, and their faults."""

import numpy as np
import pandas as pd
import pytest

from fraud_warehouse.refusal import Refusal
from harness import Warehouse
from loader import Loader, layout
from reference import aggregate
from sandbox import FEATURES, LABELS, ONE_LOAD, Sandbox

START, DAY, DELAY = pd.Timestamp("2024-01-01"), 86400, 2.5
WINDOWS = ["10m", "36h", "3d", "30d"]
AGGREGATES = {
    "tries": {"per": "device", "take": "count", "where": "outcome = 'failed'", "over": [*WINDOWS, "all"]},
    "risks": {"per": "counterparty", "take": "sum", "of": "risk", "over": [*WINDOWS, "all"]},
    "usual": {"per": ["account", "channel"], "take": "mean", "of": "risk", "over": WINDOWS},
    "peak": {"per": "counterparty", "take": "max", "of": "risk", "where": "amount > 1", "over": WINDOWS},
    "previous": {"per": "account", "take": "last", "of": "risk", "over": WINDOWS},
    # Other aggregates' windows start on days that lie inside this one.
    "lone": {"per": ["card", "channel"], "take": "last", "of": "risk", "over": "30d"},
    "cards": {"per": "counterparty", "take": "distinct", "of": "card", "where": "risk > -1", "over": WINDOWS},
    "users": {"per": [], "take": "distinct", "of": "account", "over": "1d"},
    "first": {"per": "channel", "take": "since_first", "where": "risk > 1", "over": [*WINDOWS, "all"]},
    "quiet": {"per": [], "take": "since_last", "of": "device", "over": ["10m", "all"]},
    "lost": {"per": "channel", "take": "sum", "of": "amount", "label": "fraud", "over": WINDOWS},
    "cleared": {"per": [], "take": "since_last", "label": "legitimate", "over": ["10m", "3d"]},
    # In place of a built-in one.
    "device_failures": {"per": "device", "take": "count", "where": "outcome <> 'paid'", "over": "1h"},
}
LAYOUT = {
    **{
        role: role
        for role in ["id", "time", "amount", "account", "counterparty", "device", "outcome", "label"]
    },
    **{"shared": ["card"], "categories": ["channel"], "signals": ["risk"], "label_delay_days": DELAY},
    "aggregates": AGGREGATES,
    "derived": {
        "is_web": "channel = 'channel0' -- a comment",
        "risk_per_try": {"sql": "risk / tries_3d", "description": "Risk for each failed attempt"},
        "log_risk": "ln(risk_per_try)",
    },
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("declared")
    file = folder / "day.csv"
    file.write_text(
        "id,time,amount,account,counterparty,device,outcome,label,card,channel,risk\n"
        "1,2024-01-01 10:00,5,a,c,d,paid,0,x,web,1\n"
    )
    warehouse = Warehouse(folder / "warehouse", "own", file, fraud_layouts={"own": LAYOUT})
    warehouse.build("-s", "+int_features", "feature_catalog", "--resource-type", "model", "seed")
    return warehouse


def history(seed, size=260):
    """Rows that tie, that lie on the edges of windows, that lack keys and values, and that share one hub."""
    rng = np.random.default_rng(seed)

    def pick(prefix, count, hub=0.0):
        names = np.where(rng.random(size) < hub, 0, rng.integers(count, size=size))
        return np.where(rng.random(size) < 0.07, None, [f"{prefix}{name}" for name in names])

    days = rng.choice([*range(20), *range(24, 50)], size)
    seconds = days * DAY + rng.choice([0, 0.5, 599, 600, 600.5, 43200, 86399.5], size)
    rows = pd.DataFrame(
        {
            "arrival_order": rng.permutation(size),
            "transaction_id": [f"t{number}" for number in range(size)],
            "occurred_at": START + pd.to_timedelta(seconds, "s"),
            "has_clock_time": rng.random(size) < 0.95,
            "amount": rng.choice([0, 0.99, 19.99, 1234.56], size),
            "account_id": pick("a", 6),
            "counterparty_id": pick("c", 9, hub=0.6),
            "device_id": pick("d", 5),
            "card": pick("card", 12),
            "channel": pick("channel", 2),
            "risk": np.where(rng.random(size) < 0.1, None, rng.normal(size=size).round(3)).astype(float),
            "file_label": pd.array(rng.choice([True, False, None], size, p=[0.15, 0.7, 0.15]), "boolean"),
            "outcome": rng.choice(["paid", "failed", "blocked"], size, p=[0.6, 0.3, 0.1]),
            "load_number": 1,
        }
    )
    told = rows.sample(size // 4, replace=True, random_state=seed)
    reports = pd.DataFrame(
        {
            "load_number": 1,
            "event_kind": "report",
            "report_order": range(len(told)),
            "transaction_id": told.transaction_id.to_numpy(),
            "is_fraud": rng.random(len(told)) < 0.5,
            "reported_at": told.occurred_at.to_numpy()
            + pd.to_timedelta(rng.integers(72, size=len(told)) / 2, "D"),
        }
    )
    # A fraud that its file marks too is known only from its report, which would undo days long past.
    rows.loc[rows.transaction_id.isin(told.transaction_id) & rows.file_label, "file_label"] = None
    return rows, reports


def features(sandbox, rows, reports, held=None):
    """The features of the days that are due, where `held` is what earlier builds stored."""
    unpaid = rows.loc[rows.outcome != "paid", ["arrival_order", "outcome"]].assign(is_declined=False)
    sandbox.given(
        stg_transactions=rows.drop(columns="outcome"),
        stg_label_reports=reports,
        int_unpaid_transactions=unpaid,
        int_features=held,
        **ONE_LOAD,
    )
    return sandbox.run(*LABELS, *FEATURES)


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_every_aggregate_equals_the_slow_reference(built, seed):
    sandbox = Sandbox(built)
    actual = features(sandbox, *history(seed)).set_index("arrival_order")
    rows, labels = (
        sandbox.connection.table(name).to_arrow_table().to_pylist()
        for name in ["int_feature_inputs", "int_label_history"]
    )
    declared = [
        each for each in layout("own", LAYOUT).declared_features()["aggregates"] if each["name"] in actual
    ]
    assert {each["name"].rpartition("_")[0] for each in declared} >= set(AGGREGATES)
    for declaration in declared:
        expected = [aggregate(declaration, rows, labels, row, DELAY * DAY) for row in rows]
        found = actual.loc[[row["arrival_order"] for row in rows], declaration["name"]]
        np.testing.assert_array_equal(found.astype(float), np.array(expected, float), declaration["name"])
        assert declaration["seconds"] == 600 or len(set(expected)) > 2, declaration["name"]


@pytest.mark.parametrize("seed", [3, pytest.param(4, marks=pytest.mark.slow)])
def test_day_by_day_with_late_rows_and_labels_equals_all_at_once(built, seed):
    rows, reports = history(seed)
    rng, sandbox = np.random.default_rng(seed), Sandbox(built)
    arrives = (rows.occurred_at - START).dt.days + np.where(rng.random(len(rows)) < 0.01, 4, 0)
    held, partial = None, 0
    for day in [19, 24, 33, 34, 35, 41, 42, 49, 60]:
        known = rows[arrives <= day], reports[reports.reported_at < START + pd.Timedelta(days=day + 1)]
        new = features(sandbox, *known, held)
        partial += 0 < len(new) < len(known[0]) / 3
        if held is not None:
            new = pd.concat([held[~(held.feature_date >= new.feature_date.min())], new])
        held = new.sort_values("arrival_order", ignore_index=True)
        pd.testing.assert_frame_equal(held, features(sandbox, *known), check_exact=True, check_dtype=False)
    assert partial >= 4


def test_a_derived_feature_is_null_where_its_sql_has_no_finite_value(built):
    rows = features(Sandbox(built), *history(0))
    expected = rows.risk / rows.tries_3d.astype(float).replace(0, np.nan)
    np.testing.assert_array_equal(rows.risk_per_try, expected)
    np.testing.assert_allclose(rows.log_risk, np.log(expected.where(expected > 0)))
    assert (rows.tries_3d == 0).any() and (expected < 0).any()
    assert set(rows.channel[rows.is_web.fillna(False)]) == {"channel0"}


def test_the_catalogue_follows_from_the_declarations(built):
    catalog = built.inspect("from feature_catalog").set_index("feature_name")
    own = catalog.loc[["tries_10m", "tries_all", "lost_3d", "is_web", "risk_per_try"]]
    assert list(own.feature_kind) == ["history", "lifetime", "label", "row", "history"]
    assert list(own.data_type) == ["bigint", "bigint", "double", "boolean", "double"]
    assert list(own.description) == [
        "The count of earlier transactions of this device where outcome = 'failed' in the last 10m",
        "The count of earlier transactions of this device where outcome = 'failed' over all time",
        "The sum of amount in earlier transactions of this channel known as fraud in the last 3d plus the "
        "label delay",
        "channel = 'channel0' -- a comment",
        "Risk for each failed attempt",
    ]
    assert "outcome <> 'paid'" in catalog.description["device_failures_1h"]
    assert {"device_cards_30d", "card_accounts_1d", "card_failures_1h"} <= set(catalog.index)


def test_a_layout_without_an_account_has_history_for_what_it_has():
    own = {"time": "time", "amount": "amount", "device": "device", "ip_address": "ip", "shared": ["card"]}
    names = set(layout("own", own).declared_features()["features"])
    assert {"ip_address_transactions_1h", "device_cards_1d", "card_seconds_since_first_all"} <= names
    assert not any("account" in name for name in names)


COUNT = {"per": "account", "take": "count", "over": ["1h"]}


@pytest.mark.parametrize(
    ("block", "words"),
    [
        ("count", "must be a block"),
        (COUNT | {"per": "device"}, "`per` must be one of account,"),
        ({"take": "count", "over": "1h"}, r"or \[\] for all transactions"),
        (COUNT | {"take": "median"}, "`take` must be one of count, sum"),
        (COUNT | {"take": "sum"}, "needs `of`"),
        (COUNT | {"take": "sum", "of": "account"}, "gives a VARCHAR, and must give a number"),
        (COUNT | {"over": [60]}, "has 60, and takes windows such as"),
        (COUNT | {"over": []}, "takes windows such as"),
        (COUNT | {"over": ["31d"]}, "longer than the var fraud_horizon_days"),
        (COUNT | {"take": "max", "of": "amount", "over": "all"}, "go over `all`"),
        (COUNT | {"label": "fraud", "over": "all"}, "none with a `label`"),
        (COUNT | {"label": True}, "must be text"),
        (COUNT | {"window": "1h"}, "`window` is not a key"),
        (COUNT | {"where": "is_fraud"}, "known only after the decision"),
        (COUNT | {"where": "file_label"}, "uses file_label, which is none of"),
        (COUNT | {"where": "amount"}, "must give a condition"),
        (COUNT | {"where": "true) or (true"}, "is not one SQL expression"),
    ],
)
def test_a_faulty_aggregate_is_named(tmp_path, block, words):
    with pytest.raises(Refusal, match=f"aggregates.mine.*{words}"):
        Loader(tmp_path, aggregates={"mine": block}).load()


@pytest.mark.parametrize(
    ("derived", "words"),
    [
        ({"mine": "outcome = 'failed'"}, "known only after the decision"),
        ({"mine": "later + 1", "later": "amount"}, "uses later, which is none of"),
        ({"mine": "avg(amount)"}, "cannot run"),
        ({"mine": "random()"}, "cannot run"),
        ({"mine": "lead(amount) over ()"}, "no query, window or clock"),
        ({"mine": "(select count(*) from 'day.csv')"}, "no query, window or clock"),
        ({"mine": "account"}, "must give a number"),
        ({"is_mine": "amount * 2"}, "must give a condition"),
        ({"mine": 5}, "must be SQL in quotes"),
        ({"Mine": "amount"}, "not a lower-case name"),
        ({"amount": "amount * 2"}, "is taken"),
        ({"is_night": "amount > 2"}, "gives two features the name 'is_night'"),
    ],
)
def test_a_faulty_derived_feature_is_named(tmp_path, derived, words):
    with pytest.raises(Refusal, match=words):
        Loader(tmp_path, derived=derived).load()
