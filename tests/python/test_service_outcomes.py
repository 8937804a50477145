"""Outcomes count at once, last, and reach the next build."""

import json
import sqlite3
from datetime import datetime
from types import SimpleNamespace

import pytest

from fraud_warehouse import store as stores
from fraud_warehouse.demo.shop.merchant import FIVE_MONTHS
from fraud_warehouse.service.decider import Decider, Request
from fraud_warehouse.store import Store
from loader import Loader
from serving import ask, demo_day, published, republish, shop_day

BLOCKED = "insert into list_entries (list_name, entity, entity_id) values ('block', 'account', 'thief')"


(NEXT_ROW,) = shop_day(FIVE_MONTHS)[:1].to_pylist()


def attempt(name, time="12:00:00", account=None):
    return Request(
        json.dumps(NEXT_ROW | {"id": name, "Time": time, "Device": "tested", "Customer ID": account}).encode()
    )


def told(name, outcome):
    return Request(json.dumps({"transaction_id": name, "outcome": outcome}).encode(), is_outcome=True)


def started(folder):
    store = Store(folder)
    decider = Decider(folder, store)

    def failures(name):
        decider.answer(store, [attempt(name)])
        return json.loads(store.by_id(name).feature_values)["device_failures_1h"]

    return SimpleNamespace(
        store=store,
        decider=decider,
        send=lambda *requests: decider.answer(store, requests),
        failures=failures,
    )


def test_an_outcome_counts_in_the_next_request_once_and_after_a_restart(shop, tmp_path):
    live = started(published(shop, tmp_path))
    assert live.failures("a") == 0
    answers = [*live.send(told("a", "failed"), told("a", "failed")), *live.send(told("a", " Failed"))]
    assert [answer.is_repeat for answer in answers] == [False, True, True]
    assert live.failures("b") == 1
    live = started(tmp_path)
    assert live.failures("c") == 1
    live.send(told("a", "paid"))
    assert live.failures("d") == started(tmp_path).failures("e") == 0

    refused = live.send(
        told("unknown", "paid"), told("a", "lost"), told(None, "paid"), told("\ud800", "paid")
    )
    assert [(each.status, *each.fields) for each in refused] == [
        (404, "transaction_id"), (422, "outcome"), (422, "transaction_id"), (422, "transaction_id"),
    ]  # fmt: skip


def test_an_outcome_that_cannot_be_stored_does_not_count(shop, tmp_path):
    live = started(published(shop, tmp_path))
    live.send(attempt("a"))
    live.store.connection.execute(
        "create trigger broken before insert on outcomes begin select raise(fail, ''); end"
    )
    with pytest.raises(sqlite3.Error):
        live.send(told("a", "failed"), attempt("b"))
    assert live.failures("c") == 0 and live.store.by_id("b") is None
    assert json.loads(live.store.by_id("c").feature_values)["device_transactions_1h"] == 1


def test_requests_that_wait_together_get_what_they_would_have_got_one_by_one(shop, tmp_path):
    requests = [
        *[
            attempt("a"),
            told("b", "failed"),
            attempt("b", account="thief"),
            attempt("c"),
            told("a", "failed"),
        ],
        *[attempt("a"), attempt("earlier", "11:59:00"), attempt("d"), told("b", "paid"), attempt("e")],
    ]
    seen = []
    for name, groups in [("together", [requests]), ("alone", [[request] for request in requests])]:
        folder = published(shop, tmp_path / name)
        # Here a decline counts as a failure too, so that one decision changes what the next sees.
        replaced = "replace(manifest, 'payment_outcome = ''failed''', 'payment_outcome <> ''paid''')"
        republish(folder, f"{BLOCKED}; update manifest set manifest = {replaced}")
        live = started(folder)
        answers = [vars(answer) for group in groups for answer in live.send(*group)]
        seen.append(
            (answers, {each.row["transaction_id"]: each.feature_values for each in live.store.served(0)})
        )
    assert seen[0] == seen[1]
    failures = {name: json.loads(text)["device_failures_1h"] for name, text in seen[0][1].items()}
    assert failures == {"a": 0, "b": 0, "c": 1, "earlier": 0, "d": 2, "e": 1}


@pytest.mark.slow
def test_builds_load_outcomes_that_come_before_or_after_their_decisions_were_loaded(shop, tmp_path):
    warehouse = shop.copy(tmp_path)
    republish(tmp_path, BLOCKED)
    live = started(tmp_path)
    live.send(
        *map(attempt, ["early", "late", "mended", "silent"]),
        told("early", "failed"),
        told("mended", "failed"),
    )
    live.send(*(attempt(name, account="thief") for name in ["declined", "overridden", "refused"]))
    outcomes = (
        "select transaction_id, outcome from transactions where device_id = 'tested' and outcome <> 'paid'"
    )

    warehouse.build()
    expected = dict.fromkeys(["declined", "overridden", "refused"], "blocked") | dict.fromkeys(
        ["early", "mended"], "failed"
    )
    assert dict(warehouse.query(outcomes).values) == expected
    live.send(
        told("late", "failed"),
        told("mended", "blocked"),
        told("overridden", "paid"),
        told("refused", "failed"),
    )
    live = started(tmp_path)
    assert live.failures("before the build") == 3
    live.store.forget(live.decider.bundle.served_through, datetime(2100, 1, 1), 100)
    assert live.store.by_id("late") and not live.store.by_id("early")

    warehouse.build()
    del expected["overridden"]
    assert dict(warehouse.query(outcomes).values) == expected | {
        "late": "failed",
        "mended": "blocked",
        "refused": "failed",
    }
    audit = warehouse.query("from load_audit where file_name = 'the service' order by load_number")
    assert audit[["rows_loaded", "rows_already_known", "rows_rejected"]].values.tolist() == [
        [7, 0, 0],
        [1, 4, 0],
    ]
    assert started(tmp_path).failures("after the build") == 3


def test_a_layout_without_outcomes_loads_them_from_a_store_that_a_release_wrote(demo, tmp_path):
    loader = Loader(tmp_path, "demo")
    loader.vars |= {"fraud_demo_rows": 900, "fraud_demo_days": 1}
    loader.load()
    folder = published(demo, tmp_path / "warehouse")
    live = started(folder)
    row = demo_day(90)[:1].to_pylist()[0]
    ask(live.decider, live.store, row | {"occurred_at": str(row["occurred_at"])})
    live.store.connection.execute("drop table outcomes")
    live.store.close()
    before = (folder / stores.FILE).read_bytes()
    (first,) = loader.load()
    assert (folder / stores.FILE).read_bytes() == before

    started(folder).send(told(row["transaction_id"], "failed"))
    (later,) = loader.load()
    assert (first["payment_outcome"], later["payment_outcome"]) == (None, "failed")
    assert first["content_digest"] == later["content_digest"] and loader.load() == []
