"""The running state gives every aggregate as the slow reference does."""

import random
from datetime import datetime, timedelta
from itertools import product

import duckdb
import pandas as pd
import pyarrow as pa
import pytest

from fraud_warehouse.service.state import timelines
from fraud_warehouse.service.state.declarations import Aggregate, code_sql
from fraud_warehouse.service.state.history import Entry, History
from fraud_warehouse.service.state.openings import openings_sql
from reference import aggregate

START, DAY, DELAY = datetime(2024, 1, 1), 86_400, 43_200
FIRST_HELD_DAY, FIRST_ASKED_DAY, LAST_DAY = 2, 6, 9
OVER_ALL_TIME = ["count", "sum", "since_first", "since_last"]
GRAINS = [["shop"], ["shop", "account"], []]
DECLARED = [
    {"per": per, "take": take, "value": value, "seconds": seconds, "label": label}
    for per in GRAINS
    for takes, values, windows, labels in [
        ([*OVER_ALL_TIME, "mean", "max", "last"], ["units"], [600, 3 * DAY], [None]),
        (["distinct"], ["card", "account"], [600, DAY, 3 * DAY], [None]),
        (OVER_ALL_TIME, ["units"], [None], [None]),
        (["count", "sum", "mean", "since_last"], ["units"], [600, 3 * DAY], ["fraud", "legitimate", "known"]),
    ]
    for take, value, seconds, label in product(takes, values, windows, labels)
]
DECLARED = [each | {"name": " ".join(map(str, each.values()))} for each in DECLARED]
SCHEMA = pa.schema(
    dict.fromkeys(["transaction_id", "content_digest", "shop", "account", "card"], pa.string())
    | {"arrival_order": pa.int64(), "occurred_at": pa.timestamp("us"), "units": pa.int64()}
)


def values(rng):
    """Two of the largest overflow 64 bits."""
    return {"units": rng.choice([None, -5, 1, 199_900, 2**62, 2**62]), "card": rng.choice([None, *"uvwxyz"])}


def transaction(rng, arrival, days):
    """It may tie with others, lie on the edge of their windows and lack keys. Most are of one hub."""
    seconds = rng.choice([0, 0.5, 599, 600, 600.5, 43_200, 43_800, 86_399.5])
    return values(rng) | {
        "transaction_id": f"t{arrival}",
        "arrival_order": arrival,
        "occurred_at": START + timedelta(rng.choice(days), seconds),
        "has_clock_time": rng.random() < 0.9,
        "shop": rng.choice([None, "a", "b", *["hub"] * 6]),
        "account": rng.choice([None, *"abcd"]),
    }


def labels_of(rng, rows):
    for row in rows:
        hours = sorted(rng.sample(range(0, 120, 12), rng.choice([0, 1, 1, 2, 3])))
        moments = [row["occurred_at"] + timedelta(hours=each) for each in hours]
        for known_at, superseded_at in zip(moments, [*moments[1:], None], strict=False):
            yield row | {"is_fraud": rng.random() < 0.4, "known_at": known_at, "superseded_at": superseded_at}


def loaded(session, rows, labels, hub_rows):
    aggregates = list(map(Aggregate.of, DECLARED))
    session.register("rows", pa.Table.from_pylist(rows, SCHEMA))
    session.register("labels", pd.DataFrame(labels))
    held = f"occurred_at >= '{START + timedelta(FIRST_HELD_DAY)}'"
    second = "if(units is null, null, floor(epoch(occurred_at))::bigint)"
    totals = " union all by name ".join(
        f"""select '{",".join(sorted(per))}' as _grain, count(units) as units_count, sum(units) as units_sum,
            min({second}) as units_first, max({second}) as units_last,
            {", ".join([*(f"{code_sql(name)} as {name}" for name in per), "occurred_at::date as _period"])}
        from rows where not {held} group by all"""
        for per in GRAINS
    )
    session.execute(f"""
        create table history as from rows where {held};
        create table label_history as from labels where {held};
        create table openings as {openings_sql(aggregates, totals)}
    """)
    return History(session, aggregates, DELAY, hub_rows)


def entry(session, history, row):
    columns = history.columns
    session.register("one", pa.Table.from_pylist([row], SCHEMA))
    cells = ", ".join(["epoch_us(occurred_at)", "arrival_order", *map(columns.sql.get, columns.values)])
    ((cells, codes),) = session.sql(
        f"select [{cells}], [{', '.join(map(columns.sql.get, columns.keys))}] from one"
    ).fetchall()
    return Entry(
        row["transaction_id"], row["has_clock_time"], cells, dict(zip(columns.keys, codes, strict=True))
    )


@pytest.mark.parametrize("seed, hub_rows", [(0, 0), (1, 3), (2, 20), (3, 70), (4, 1000)])
def test_every_aggregate_equals_the_reference_as_rows_come_change_and_go(seed, hub_rows, monkeypatch):
    monkeypatch.setattr(timelines, "BLOCK", 4)
    rng, session = random.Random(seed), duckdb.connect(config={"threads": 1})
    asked_days = range(FIRST_ASKED_DAY, LAST_DAY + 1)
    rows = [transaction(rng, arrival, range(LAST_DAY)) for arrival in rng.sample(range(100), 100)]
    built, labels = list(rows), list(labels_of(rng, rows))
    history, settled = loaded(session, rows, labels, hub_rows), list(rows)

    for arrival in range(100, 190):
        in_reach = [row for row in rows if row["occurred_at"] >= START + timedelta(FIRST_ASKED_DAY)]
        new = transaction(rng, arrival, asked_days)
        row = rng.choice([new, new, rng.choice(in_reach)])
        # Labels count as the last build left them.
        expected = {
            each["name"]: aggregate(each, built if each["label"] else rows, labels, row, DELAY)
            for each in DECLARED
        }
        assert history.aggregates(entry(session, history, row)) == expected

        # A row that is there already gets other values, as from an outcome.
        changed = row | values(rng)
        rows = [each for each in rows if each is not row] + [changed]
        history.put(entry(session, history, changed))
        if (chance := rng.random()) < 0.1:
            history.undo()
            rows = settled
        elif chance < 0.6:
            history.settle()
            settled = rows
