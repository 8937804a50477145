"""A small run on a standalone master with two workers. benchmarks/spark.py runs and compares whole builds."""

import csv
import multiprocessing
import shutil
from concurrent.futures import ProcessPoolExecutor

import pandas as pd
import pytest

import spark_driver
from cluster import cluster
from harness import SMALL_BOOSTER, Warehouse, copy_project

AWKWARD = "O'Brien \\' \\n 100%s ${env:HOME} `é`"
NO_TESTS = ["--exclude-resource-type", "test", "--exclude-resource-type", "unit_test"]
AS_THE_DEMO = {"fraud_demo_rows": 40_000} | SMALL_BOOSTER

pytestmark = [pytest.mark.spark, pytest.mark.skipif(not shutil.which("java"), reason="Spark needs Java")]


@pytest.fixture(scope="module")
def on_spark(tmp_path_factory):
    """Calls a function of spark_driver, once 89 days are loaded and a second build has added the 90th."""
    folder = tmp_path_factory.mktemp("spark")
    project = copy_project(folder / "project")
    with (project / "seeds/list_entries.csv").open("a", encoding="utf-8", newline="") as file:
        csv.writer(file).writerow(["block", "account", AWKWARD, "", ""])

    with cluster(folder / "cluster") as settings:
        environment = Warehouse(folder / "warehouse").environment() | settings
        fresh = multiprocessing.get_context("spawn")
        with ProcessPoolExecutor(1, fresh, spark_driver.start, (project, environment)) as driver:

            def call(function, *arguments, **keywords):
                return driver.submit(function, *arguments, **keywords).result()

            call.folder = folder

            def build(models, days):
                return call(
                    spark_driver.dbt, "build", "-s", models, *NO_TESTS, **AS_THE_DEMO, fraud_demo_days=days
                )

            assert build("+int_features", 89) == []
            # What a build leaves that is killed before the metastore learns of its files.
            (features,) = folder.glob("*/spark/tables/main_fraud.db/int_features")
            shutil.copytree(features / "feature_date=2025-03-30", features / "feature_date=2025-03-31")
            assert build("+decision_ledger fraud_by_hour resource_type:seed", 90) == []
            yield call


@pytest.mark.parametrize(
    "sql",
    [
        "select * from main_fraud.int_features order by transaction_id",
        "select * from main_fraud.fraud_by_hour order by hour_of_day",
        """select transaction_id, split, fraud_probability, anomaly_score
        from main_fraud.prediction_ledger join main_fraud.int_features using (arrival_order)
        order by transaction_id""",
        "select transaction_id, action, decided_by, model_version from main_fraud.decision_ledger order by 1",
    ],
    ids=["int_features", "analysis", "scores", "decisions"],
)
def test_two_builds_on_spark_equal_one_on_duckdb(on_spark, demo, sql):
    with demo.connect() as connection:
        expected = connection.sql(sql).to_arrow_table()
    # The last day came as a load of its own, and so has other keys.
    actual, expected = (
        rows.to_pandas().drop(columns=["arrival_order", "_day_digest"], errors="ignore")
        for rows in [on_spark(spark_driver.query, sql), expected]
    )
    assert len(expected) >= 24
    pd.testing.assert_frame_equal(actual, expected, rtol=1e-9, atol=1e-9)


def test_the_second_build_appended_one_day_and_both_workers_took_part(on_spark):
    days = "select count(distinct to_date(occurred_at)) as days from main_fraud.transaction_ledger"
    assert on_spark(spark_driver.query, f"{days} group by ledger_append_id order by days")[0].to_pylist() == [
        1,
        89,
    ]
    for worker in ["worker1", "worker2"]:
        assert "Finished task" in next((on_spark.folder / "cluster" / worker).glob("*/*/stderr")).read_text()


def test_a_seed_keeps_its_text_and_its_blanks(on_spark):
    entries = on_spark(spark_driver.query, "select entity_id, layouts from main_fraud.list_entries")
    assert entries.to_pylist() == [{"entity_id": AWKWARD, "layouts": None}]


def test_a_mistyped_number_in_a_seed_is_refused(on_spark):
    with (on_spark.folder / "project/seeds/amount_buckets.csv").open("a") as file:
        file.write('huge,"10,5"\n')
    (error,) = on_spark(spark_driver.dbt, "seed", "-s", "amount_buckets", **AS_THE_DEMO, fraud_demo_days=90)
    assert "The column lower_edge of the seed amount_buckets takes a double, not 10,5" in error


def test_a_published_view_has_its_rows_and_comments(on_spark):
    mart = {"name": "entries", "relation": "main_fraud.list_entries", "description": AWKWARD}
    mart["columns"] = dict.fromkeys(["list_name", "entity", "entity_id", "layouts", "note"], AWKWARD)
    for _ in range(3):
        on_spark(spark_driver.publish, [mart])
    assert on_spark(spark_driver.query, "select entity_id from main_fraud_marts.entries")[0].to_pylist() == [
        AWKWARD
    ]
    assert set(on_spark(spark_driver.query, "describe main_fraud_marts.entries")["comment"].to_pylist()) == {
        AWKWARD
    }
    assert len(list(on_spark.folder.glob("*/spark/tables/main_fraud_marts.files/*"))) == 2


def test_spark_can_plan_every_model_and_test(on_spark, demo):
    with demo.connect() as connection:
        columns = connection.sql("""
            select table_name, list((column_name, data_type) order by column_index)
            from duckdb_columns() where schema_name = 'main_fraud' group by table_name
        """).fetchall()
    assert (
        on_spark(
            spark_driver.dbt,
            "compile",
            "--exclude",
            "resource_type:unit_test",
            **AS_THE_DEMO,
            fraud_demo_days=90,
        )
        == []
    )
    faults, checked = on_spark(spark_driver.unportable, dict(columns))
    assert faults == {}
    assert checked > 200


def test_tables_in_another_folder_are_refused_as_a_moved_warehouse(on_spark):
    on_spark(spark_driver.query, f"create schema moved_fraud location '{on_spark.folder / 'elsewhere'}'")
    profiles = on_spark.folder / "project/profiles.yml"
    shipped = profiles.read_text()
    profiles.write_text(shipped.replace("schema: main", "schema: moved"))
    (error,) = on_spark(spark_driver.dbt, "seed", "-s", "cost_models")
    profiles.write_text(shipped)
    assert "cannot be moved or copied" in error
