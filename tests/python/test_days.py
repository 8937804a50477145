"""What is kept by day equals what is made at once, and what is served."""

import json
import random
import shutil
from types import SimpleNamespace

import duckdb
import pandas as pd
import pyarrow.csv
import pytest

from fraud_warehouse.database_files import COPIED_BYTES, Table, copy_ahead, write_database
from fraud_warehouse.service import bundle
from fraud_warehouse.store import Store
from harness import assert_same_marts, copy_project
from merchant import LATER, Merchant, payment
from sandbox import Sandbox
from serving import assert_as_built, command, published, service, shop_day, stored_decisions

CARD_TESTING_DAY = 170


@pytest.fixture(scope="module")
def later(shop, tmp_path_factory):
    """The shop on the eve of a day of card testing, and after it."""
    daily = shop.copy(tmp_path_factory.mktemp("daily"))
    daily.vars |= {"fraud_shop_days": CARD_TESTING_DAY, "fraud_published_rows": 20_000}
    daily.build()
    before = SimpleNamespace(folder=published(daily, tmp_path_factory.mktemp("before")))
    daily.vars["fraud_shop_days"] += 1
    return SimpleNamespace(before=before, log=daily.build(), after=daily)


@pytest.mark.slow
def test_a_replay_of_the_shop_is_decided_as_a_build_decides_it(later, tmp_path):
    batch, day = later.after, shop_day(CARD_TESTING_DAY)
    pyarrow.csv.write_csv(day, tmp_path / "day.csv")
    with service(published(later.before, tmp_path)) as client:
        result = command("replay", tmp_path / "day.csv", "--url", client.base_url)
        assert 'fraud_outcomes_total{outcome="failed"}' in client.get("/metrics").text
        assert "/outcomes" in client.get("/openapi.json").json()["paths"]
    assert result.returncode == 0, result.stdout + result.stderr

    store = Store(tmp_path)
    served = stored_decisions(store)
    assert len(served) == len(day)
    seen = pd.DataFrame([json.loads(answer.feature_values) for answer in store.served(0)], served.index)
    built = batch.query("from transaction_features").set_index("transaction_id").loc[served.index]
    assert seen.device_failures_1d.max() > 100

    # Only the build has the day's own disputes, and the labels that follow from them.
    relabelled = batch.inspect(f"""
        select transaction_id from stg_transactions where account_id in (
            select account_id from stg_transactions inner join int_label_history using (arrival_order)
            where known_at >= '{day["Date"][0]}'
        )
    """).transaction_id
    alike = served.index.difference(relabelled)
    assert len(alike) > 0.95 * len(served)
    for name, kind in batch.query("select feature_name, feature_kind from feature_catalog").values:
        rows = alike if kind == "label" else served.index
        if kind != "text":
            pd.testing.assert_series_equal(
                *(each[name][rows].astype(float) for each in (seen, built)), rtol=1e-9
            )
    assert_as_built(served.loc[alike], batch)
    assert served.reasons[alike].map(len).max() == 5


def openings(warehouse):
    with duckdb.connect(warehouse.folder / bundle.FILE, read_only=True) as file:
        return file.sql("from openings order by all").df()


@pytest.mark.slow
def test_more_days_of_late_disputes_and_refunds_give_the_marts_of_a_full_refresh(later, tmp_path):
    daily, log = later.after, later.log
    assert "Computing features from" in log
    days = daily.inspect("from int_published_days")
    before = daily.inspect("from publications order by published_at").day_digests.iloc[-2].split()
    assert len(days) / 2 < days.day_digest.isin(before).sum() < len(days)
    assert not daily.inspect("from int_decision_days").is_published.all()

    afresh = daily.copy(tmp_path / "afresh")
    afresh.marts.unlink()
    (afresh.folder / bundle.FILE).unlink()
    afresh.build("--full-refresh")
    assert_same_marts(daily, afresh)
    kept, made = (openings(each) for each in (daily, afresh))
    assert kept.equals(made) and {"06-30", "07-31", "08-01"} < set(kept["_period"].dt.strftime("%m-%d"))


@pytest.mark.slow
def test_a_build_tests_a_day_until_it_is_published_and_dbt_test_always_does(demo, tmp_path):
    warehouse, selected = demo.copy(tmp_path), ["-s", "build_settings", "labelled_transactions_key"]
    with warehouse.connect(read_only=False) as connection:
        connection.execute("insert into int_labelled_transactions from int_labelled_transactions limit 1")
    assert "PASS labelled_transactions_key" in warehouse.build(*selected)
    assert "FAIL 1 labelled_transactions_key" in warehouse.dbt("test", *selected, succeeds=False)

    with warehouse.connect(read_only=False) as connection:
        connection.execute("update int_days set day_digest = md5(day_digest)")
    assert "FAIL 1 labelled_transactions_key" in warehouse.build(*selected, succeeds=False)


@pytest.mark.slow
def test_row_groups_are_merged_only_where_days_are_small(demo, tmp_path):
    project = copy_project(tmp_path / "project")
    (project / "models/merges.sql").write_text("select current_setting('max_vacuum_tasks') > 0 as is_merging")
    warehouse = demo.copy(tmp_path / "warehouse")
    warehouse.project = project
    for transactions, is_merging in [(100_000, True), (130_000, False)]:
        with warehouse.connect(read_only=False) as connection:
            connection.execute(f"update int_days set transactions = {transactions}")
        warehouse.build("-s", "merges")
        assert warehouse.inspect("from merges").squeeze() == is_merging


def test_a_day_keeps_its_digest_of_labels_only_while_its_labels_stay_the_same(shop, tmp_path):
    merchant = Merchant(shop, tmp_path)
    days = [payment(f"p{day}", day + 0.5) for day in range(8)]
    steps = [
        {"payments": days + LATER, "disputes": [("p0", 61, "du 0", "fraudulent", "open")]},
        # The feed passes days 1 to 4 in silence, and then turns out to have passed day 1 sooner.
        {"disputes": [("later 0", 65, "du 1", "other", "open")]},
        {"disputes": [("later 1", 61.7, "du 2", "other", "open")]},
        {"payments": [payment("p3", 3.5, status="failed"), payment("p6", 6.5, label=1), payment("late", 2)]},
        {"verdicts": [("p7", 9, 1, "ann")]},
    ]
    before, changed = {}, []
    for step in steps:
        history = merchant.gets(**step).run("int_label_history")
        digests = merchant.run("int_label_days").set_index("occurred_on").day_digest
        now = {digest: history[history.day_digest == digest].to_csv(index=False) for digest in digests}
        assert all(before.get(digest, labels) == labels for digest, labels in now.items())
        changed.append([day.day - 1 for day in digests.index[~digests.isin(before)] if day.month == 1])
        before = now
    assert changed[1:] == [[1, 2, 3, 4, 5], [1], [2, 3, 6], [7]]


def test_more_days_lower_the_sampled_share_and_leave_earlier_days_as_they_were_drawn(demo):
    def plan(days):
        rows = f"""
            select date '2025-01-01' + range::int as occurred_on, range::text as day_digest from range({days})
        """
        volumes = f"select *, 400000 as row_count, true as is_judged, false as is_fraud from ({rows})"
        sandbox = Sandbox(demo).given(int_days=rows, int_daily_volumes=volumes)
        return sandbox.connection.sql(f"from ({sandbox.sql['int_analysis_days']}) order by occurred_on").df()

    few, many = plan(2), plan(7)
    assert list(many.day_digest[:2]) == list(few.day_digest)
    assert list(1 / many.kept_share) == [1, 2, 4, 4, 4, 8, 8]
    assert list(many.sample_share) == pytest.approx([3 / 28] * 7)


@pytest.fixture
def publish(tmp_path):
    """Publishes the days of (day, value, digest) rows, and returns the values that the file then has."""
    session, last = duckdb.connect(), tmp_path / "marts.duckdb"

    def publish(*rows, select="select occurred_on, value from rows"):
        session.execute("create or replace table rows (occurred_on date, value int, digest text)")
        session.executemany("insert into rows values (date '2025-01-01' + ?::int, ?, ?)", rows)
        tables = {"long": Table(select, "select occurred_on, digest from rows")}
        write_database(session, tables, tmp_path / "new.duckdb", last, tmp_path / "days.json")
        (tmp_path / "new.duckdb").replace(last)
        with duckdb.connect(last, read_only=True) as file:
            return [value for (value,) in file.sql("select value from long order by occurred_on").fetchall()]

    publish(*((day, 0, "a") for day in range(5)))
    return publish


SAME_DIGESTS = [(day, 1, "a") for day in range(5)]


def test_a_copy_made_ahead_is_the_whole_file(tmp_path):
    content = random.Random(0).randbytes(COPIED_BYTES + 4096)
    (tmp_path / "marts.duckdb").write_bytes(content)
    copy_ahead(tmp_path / "marts.duckdb")
    assert (tmp_path / ".next.marts.duckdb").read_bytes() == content


def test_only_the_days_whose_digests_changed_are_copied_again(publish):
    assert publish(*SAME_DIGESTS[1:4], (4, 2, "b"), (5, 3, "a")) == [0, 0, 0, 2, 3]


def test_a_copy_that_was_made_ahead_is_used_only_if_it_is_of_the_last_file(publish, tmp_path):
    copy_ahead(tmp_path / "marts.duckdb")
    (copy,) = tmp_path.glob(".*.duckdb")
    shutil.copy2(copy, tmp_path / "stale")
    inode = copy.stat().st_ino
    assert publish(*SAME_DIGESTS[:4], (4, 2, "b")) == [0, 0, 0, 0, 2]
    assert (tmp_path / "marts.duckdb").stat().st_ino == inode

    (tmp_path / "stale").replace(copy)
    assert publish(*SAME_DIGESTS[:4], (4, 3, "b")) == [0, 0, 0, 0, 2]
    assert not copy.exists()


def test_other_columns_are_written_afresh(publish):
    assert publish(*SAME_DIGESTS, select="select occurred_on, value, digest from rows") == [1] * 5


def test_a_file_that_a_tool_wrote_to_is_written_afresh(publish, tmp_path):
    with duckdb.connect(tmp_path / "marts.duckdb") as file:
        file.execute("update long set value = 9")
    assert publish(*SAME_DIGESTS) == [1] * 5
