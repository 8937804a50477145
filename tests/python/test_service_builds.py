"""The service decides as a build does, and the next build keeps what it decided."""

import json
import shutil
from datetime import datetime, timedelta
from types import SimpleNamespace

import duckdb
import pandas as pd
import pyarrow.parquet as pq
import pytest

from fraud_warehouse.service import bundle
from fraud_warehouse.service.decider import Decider
from fraud_warehouse.store import Store
from harness import Warehouse, public_data
from loader import Loader
from sandbox import Sandbox
from serving import (
    ask,
    assert_as_built,
    bodies,
    command,
    demo_day,
    published,
    republish,
    service,
    stored_decisions,
)

BLOCK = "insert into list_entries (list_name, entity, entity_id) values ('block', 'account', '{}')"


@pytest.fixture(scope="module")
def day(demo, tmp_path_factory):
    """The demo's next day, served: the first rows one by one, and the rest as they would come under load."""
    folder = published(demo, tmp_path_factory.mktemp("day"))
    table = demo_day(90)
    pq.write_table(table, folder / "day.parquet")
    store = Store(folder)
    decider = Decider(folder, store)
    rows = [body for _, body in bodies(folder / "day.parquet", decider.bundle.layout)]
    for row in rows[:20]:
        ask(decider, store, row)
    for start in range(20, len(rows), 32):
        ask(decider, store, *rows[start : start + 32])
    store.close()
    return SimpleNamespace(folder=folder, rows=rows, decider=decider, labels=table.to_pandas().is_fraud)


def test_the_next_day_is_decided_as_a_build_decides_it(demo, day, tmp_path):
    batch = demo.copy(tmp_path)
    batch.vars["fraud_demo_days"] = 91
    batch.dbt("run", "-s", "+decisions +decision_reasons +transaction_features")

    store = Store(day.folder)
    served = stored_decisions(store)
    assert len(served) == len(day.rows)
    assert_as_built(served, batch)

    seen = pd.DataFrame([json.loads(answer.feature_values) for answer in store.served(0)], served.index)
    built = batch.inspect("from transaction_features").set_index("transaction_id").loc[served.index]
    numbers = built.columns.drop(["channel", "merchant_category", "occurred_on"])
    pd.testing.assert_frame_equal(seen[numbers].astype(float), built[numbers].astype(float), rtol=1e-9)


@pytest.fixture(scope="module")
def loaded(demo, day, tmp_path_factory):
    """A build that gets the day from the service and from its file at once, under another policy."""
    warehouse = demo.copy(tmp_path_factory.mktemp("loaded"))
    store, folder = Store(warehouse.folder), warehouse.folder
    honest = [row for row, is_fraud in zip(day.rows, day.labels, strict=True) if not is_fraud]
    declined, cleared = honest[-2:]
    republish(folder, ";".join(BLOCK.format(row["account_id"]) for row in honest[-2:]))
    decider = Decider(folder, store, day.decider)
    store.add(list(Store(day.folder).served(0))[: day.rows.index(declined)])
    ask(decider, store, declined, cleared)
    republish(
        folder,
        "delete from models; update policies set model_version = null; "
        "update deciding_models set champion_version = null",
    )
    far_ahead = day.rows[0] | {"transaction_id": "by rules alone", "occurred_at": "2025-04-07 12:00:00"}
    ask(Decider(folder, store, day.decider), store, far_ahead)

    warehouse.labels = folder / "labels.csv"
    warehouse.labels.write_text(f"transaction_id,is_fraud\n{cleared['transaction_id']},0\n")
    warehouse.vars |= {"fraud_demo_days": 91, "fraud_threshold": "half"}
    # The service is in the middle of writing while the build reads.
    store.connection.execute("delete from answers")
    warehouse.build()
    store.connection.rollback()
    warehouse.declined, warehouse.cleared, warehouse.store = declined, cleared, store
    return warehouse


def test_a_build_keeps_decisions_as_served_and_doubles_none(loaded, day, demo):
    served = stored_decisions(loaded.store)
    kept = loaded.query("from decisions where is_served").set_index("transaction_id")
    columns = served.columns.drop(["reasons", "is_served"])
    pd.testing.assert_frame_equal(
        *(frame.loc[served.index, columns].astype(object).fillna("") for frame in (served, kept)),
        check_exact=True,
    )
    assert len(kept) == len(served) and not kept.is_provisional.any()
    assert pd.isna(kept.model_version["by rules alone"])
    count = "select count(*) from transactions"
    assert loaded.query(count).squeeze() == demo.query(count).squeeze() + len(day.rows) + 1

    audit = loaded.query("from load_audit where load_kind = 'transactions' order by load_number")
    assert list(audit.rows_loaded[1:]) == [len(served), len(day.rows) + 1 - len(served)]
    assert list(audit.rows_already_known[1:]) == [0, len(served) - 1]

    reasons = loaded.query("from decision_reasons order by reason_rank").groupby("transaction_id")
    for name, own in served.reasons[served.reasons.map(bool)].items():
        found = reasons.get_group(name)[list(own[0])].astype(object)
        assert found.where(found.notna(), None).to_dict("records") == own
    seen = loaded.inspect("select feature_values from served_ledger order by arrival_order").feature_values
    assert list(seen) == [answer.feature_values for answer in loaded.store.served(0)]


def test_the_files_labels_arrive_but_only_a_report_clears_a_declined_payment(loaded, day):
    labels = loaded.inspect("""
        select transaction_id, action, int_label_history.is_fraud from int_decided_transactions
        left join int_label_history using (arrival_order)
        where is_served and transaction_id <> 'by rules alone'
    """).set_index("transaction_id")
    truth = day.labels.set_axis([row["transaction_id"] for row in day.rows]).loc[labels.index]
    unknown = (labels.action == "decline") & ~truth & (labels.index != loaded.cleared["transaction_id"])
    assert (
        unknown[loaded.declined["transaction_id"]]
        and labels.action[loaded.cleared["transaction_id"]] == "decline"
    )
    assert labels.is_fraud[unknown].isna().all()
    assert list(labels.is_fraud[~unknown]) == list(truth[~unknown])


def test_the_new_bundle_counts_served_rows_once_and_the_store_lets_them_go(loaded, day, tmp_path):
    folder = published(loaded, tmp_path)
    store = Store(folder)
    store.add(list(loaded.store.served(0)))
    decider = Decider(folder, store, day.decider)
    assert decider.history.served == {}
    # One row dated six days ahead has not moved the start of what it decides.
    assert decider.span()[0] < datetime(2025, 3, 26)

    before = ask(decider, store, loaded.declined)[0]
    ask(decider, store, loaded.declined | {"transaction_id": "not loaded yet"})
    store.forget(decider.bundle.served_through, datetime(2025, 5, 1), 10_000)
    assert list(stored_decisions(store).index) == ["not loaded yet"]
    assert ask(decider, store, loaded.declined)[0] == before


def test_a_served_decision_stands_when_a_file_came_first_unless_the_contents_differ(demo):
    sandbox = Sandbox(demo).keep(
        "int_labelled_transactions", "decision_ledger", "int_new_decisions", "model_ledger", "int_clock"
    )
    first, other = demo.inspect(
        "select arrival_order from decision_ledger where action = 'approve' limit 2"
    ).arrival_order
    served = pd.DataFrame({"arrival_order": [2**33 + 1, 2**33 + 2], "transaction_id": ["a", "b"]})
    sandbox.given(
        served_ledger=served.assign(action="decline", load_number=2),
        stg_loads="select 'transactions' as load_kind, 2 as load_number, true as is_active",
        **dict.fromkeys(["stg_ledger_lines", "stg_repeated_blocks", "stg_last_loads"]),
        stg_repeated_rows=served[["arrival_order"]].assign(
            first_arrival_order=[first, other], is_conflict=[False, True]
        ),
    )
    sandbox.given(stg_transactions="from built.main_fraud.stg_transactions")
    decided = sandbox.run("stg_served_decisions", "int_decided_transactions").set_index("arrival_order")
    assert decided.index.is_unique and list(decided.action[[first, other]]) == ["decline", "approve"]


def test_served_rows_load_once_and_not_under_another_layout(demo, day, tmp_path):
    loader = Loader(tmp_path, "demo")
    loader.vars |= {"fraud_demo_rows": 900, "fraud_demo_days": 1}
    loader.load()
    published(demo, tmp_path / "warehouse")
    store, answers = Store(tmp_path / "warehouse"), list(Store(day.folder).served(0))
    store.add(answers[:2])
    assert loader.load(is_dry_run=True) == []
    assert [row["transaction_id"] for row in loader.load()] == [row["transaction_id"] for row in day.rows[:2]]
    assert loader.load() == []
    store.add(answers[2:3])
    store.connection.executescript("update answers set reading = 'other'")
    assert [row["reject_kind"] for row in loader.load()] == ["unreadable"]


def replayed(tmp_path, layout, rows, is_later, **variables):
    """Build the earlier rows, replay the later ones, and compare with a copy that builds them."""
    (tmp_path / "inbox").mkdir()
    earlier, later = tmp_path / "inbox/1.csv", tmp_path / "2.csv"
    duckdb.sql(f"copy (from ({rows}) where not ({is_later})) to '{earlier}'")
    duckdb.sql(f"copy (from ({rows}) where {is_later}) to '{later}'")
    live = Warehouse(tmp_path / "live", layout, tmp_path / "inbox", **variables)
    live.build()
    batch = live.copy(tmp_path / "batch")
    with service(live.folder) as client:
        result = command("replay", later, "--url", client.base_url)
    assert result.returncode == 0, result.stdout + result.stderr
    print(result.stdout)
    shutil.copy(later, tmp_path / "inbox")
    batch.build()
    served = stored_decisions(Store(live.folder))
    assert len(served) == len(later.read_text().splitlines()) - 1
    assert_as_built(served, batch)
    return live, batch


@pytest.mark.exhaustive
def test_a_day_of_the_handbook_is_decided_as_a_build_decides_it(tmp_path):
    rows = f"from '{public_data('handbook.parquet')}' where TX_DATETIME >= '2018-06-15'"
    replayed(tmp_path, "handbook", rows, "TX_DATETIME >= '2018-08-14'")


@pytest.mark.exhaustive
def test_an_hour_of_ulb_is_decided_as_a_build_decides_it_and_keeps_its_repeats(tmp_path):
    file = public_data("creditcard.csv.gz")
    rows = f"from read_csv('{file}', types = {{Time: double}}) where Time < 27 * 3600"
    live, batch = replayed(tmp_path, "ulb", rows, "Time >= 26 * 3600")
    live.build()
    ids = "select transaction_id from transactions order by all"
    assert live.query(ids).equals(batch.query(ids))
    assert live.query(
        "select count(*) from decisions where is_served and transaction_id like '%-2'"
    ).squeeze()


@pytest.mark.exhaustive
def test_cards_a_time_zone_and_no_model(tmp_path):
    start = datetime(2024, 3, 9)  # the clocks go forward on the 10th
    cards = ["4111111111111111", "5555555555554444", "378282246310005"]
    rows = f"""
        select range as id, timestamp '{start}' + interval 7 minute * range as time, 5 + range % 90 as amount,
            {cards}[range % 3 + 1] as card
        from range(300)
    """
    shop = {"id": "id", "time": "time", "amount": "amount", "account": "card", "card_numbers": ["card"]}
    layouts = {"shop": shop | {"time_zone": "America/New_York"}}
    live, _ = replayed(
        tmp_path, "shop", rows, f"time >= '{start + timedelta(hours=24)}'", fraud_layouts=layouts
    )
    for file in [live.folder / "service.log", *(live.folder / bundle.FILE).parent.iterdir()]:
        assert not any(card.encode() in file.read_bytes() for card in cards), file
