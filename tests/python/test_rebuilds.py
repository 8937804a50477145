"""What building again must not change, and when it must not publish."""

import shutil
import subprocess

import duckdb
import pytest

from harness import Warehouse, assert_same_marts, copy_project

LEDGERS = ["transaction_ledger", "model_ledger", "prediction_ledger", "decision_ledger", "publications"]

OLD_READER = """
import sys, duckdb
connection = duckdb.connect(sys.argv[1], read_only=True)
for request in sys.stdin:
    print(duckdb.__version__, connection.sql("select count(*) from decisions").fetchone()[0], flush=True)
"""


def ledger_sizes(warehouse):
    return [warehouse.inspect(f"select count(*) from {ledger}").squeeze() for ledger in LEDGERS]


def test_a_first_build_raises_no_deprecation_and_publishes_plain_described_tables(demo):
    assert "deprecat" not in demo.log.lower()
    columns = demo.query("from duckdb_columns() where not internal")
    assert set(columns.schema_name) == {"main"}
    assert set(columns.data_type) <= {
        "BIGINT",
        "BOOLEAN",
        "DATE",
        "DOUBLE",
        "INTEGER",
        "TIMESTAMP",
        "VARCHAR",
    }
    assert columns[columns.comment.fillna("") == ""][["table_name", "column_name"]].values.tolist() == []
    assert demo.query("from duckdb_tables() where coalesce(comment, '') = ''").empty


def test_empty_touches_nothing_and_a_full_refresh_brings_back_the_same_marts(demo, tmp_path):
    warehouse = demo.copy(tmp_path)
    published = warehouse.marts.stat()

    warehouse.vars = demo.vars | {"fraud_demo_days": 91}
    warehouse.build("--empty", "--full-refresh")
    assert (warehouse.marts.stat().st_ino, warehouse.marts.stat().st_mtime) == (
        published.st_ino,
        published.st_mtime,
    )
    assert ledger_sizes(warehouse) == ledger_sizes(demo)

    warehouse.vars = demo.vars
    assert "Training" not in warehouse.build("--full-refresh")
    assert warehouse.marts.stat().st_ino != published.st_ino
    assert_same_marts(warehouse, demo)


@pytest.mark.skipif(not shutil.which("uv"), reason="uv fetches DuckDB 1.1")
def test_new_rules_change_no_decision_while_an_old_driver_holds_the_marts_open(demo, tmp_path):
    warehouse = demo.copy(tmp_path / "warehouse")
    warehouse.project = copy_project(tmp_path / "project")
    warehouse.vars = demo.vars | {"fraud_published_rows": 1000, "fraud_publish_parquet": True}
    with (warehouse.project / "seeds/rules.csv").open("a") as rules:
        rules.write("no_big_ones,,live,0,decline,\n")
    with (warehouse.project / "seeds/rule_conditions.csv").open("a") as conditions:
        conditions.write("no_big_ones,amount,>,100\n")

    command = ["uv", "run", "--no-project", "--isolated", "--with=duckdb==1.1.3", "python", "-c", OLD_READER]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen([*command, warehouse.marts], cwd=tmp_path, **pipes) as reader:

        def read():
            reader.stdin.write("\n")
            return reader.stdout.readline().split()

        assert read() == ["1.1.3", "40000"]
        assert "Training" not in warehouse.build()
        assert read() == ["1.1.3", "40000"]

    decisions = "select * exclude (day_digest) from int_decided_transactions order by arrival_order"
    assert warehouse.inspect(decisions).equals(demo.inspect(decisions))
    hits = warehouse.query("select hits from rule_backtest where rule_name = 'no_big_ones'").squeeze()
    assert hits == demo.query("select count(*) from transactions where is_mature and amount > 100").squeeze()

    rows = demo.query("from transactions order by occurred_at desc")
    latest = set(rows.transaction_id[rows.occurred_on >= rows.occurred_on[999]])
    assert len(latest) > 1000
    assert (
        warehouse.query("from warehouse_status").rows_published_from_at[0]
        == rows.occurred_at[len(latest) - 1]
    )
    open_alerts = set(
        demo.query("from decisions where action in ('review', 'decline') and is_fraud is null").transaction_id
    )
    assert open_alerts - latest
    assert set(warehouse.query("from decisions").transaction_id) == latest | open_alerts
    parquet = duckdb.read_parquet(str(warehouse.folder / "parquet/decisions.parquet")).df()
    assert parquet.equals(warehouse.query("from decisions"))


def test_a_failing_test_publishes_nothing_even_when_it_is_left_out(demo, tmp_path):
    warehouse = demo.copy(tmp_path)
    published = warehouse.marts.read_bytes()
    with warehouse.connect(read_only=False) as connection:
        connection.execute("insert into reason_ledger from reason_ledger limit 1")

    output = warehouse.build("-s", "decision_reasons+", succeeds=False)
    assert "FAIL 1 decision_reasons_key" in output
    assert "SKIP relation main_fraud.publications" in output
    # The retry completes that part, which is still not the whole.
    with warehouse.connect(read_only=False) as connection:
        connection.execute(
            "create or replace table decision_reasons as select distinct * from decision_reasons"
        )
    assert "Only a whole `dbt build` publishes" in warehouse.dbt("retry")
    assert warehouse.marts.read_bytes() == published


def test_a_percentage_in_place_of_a_fraction_stops_the_build(tmp_path):
    output = Warehouse(tmp_path, fraud_decline_precision=80).build(succeeds=False)
    assert "fraud_decline_precision is 80. It takes a fraction from 0 to 1" in output
