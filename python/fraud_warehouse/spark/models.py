"""Runs a Python model on Spark, and leaves its rows in a view for a ledger, or in a new table.

Files are read on the driver by the same DuckDB code as on one machine, so ids and rejections are the same.
"""

import atexit
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
from pyspark.sql import DataFrame, SparkSession

from fraud_warehouse.ingest.values import literal
from fraud_warehouse.relations import Model, Session
from fraud_warehouse.spark.relation import SparkRelation


def run(model: Model, make_dbt: Callable[..., Any], view: str, table: str) -> None:
    spark = SparkSession.active()
    dbt = make_dbt(lambda name: SparkRelation(spark.table(name)))
    scratch = folder_of(spark) / ".incoming" / view
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)

    with duckdb.connect(config={"temp_directory": str(scratch), "memory_limit": "4GB"}) as session:
        # Loading transactions also tries the labels, to refuse both or neither. Labels look at their ids.
        ledgers = {dbt.this.identifier, "label_ledger", "transaction_ledger"}
        _show_ledgers(spark, session, dbt.this.schema, ledgers)
        _frame(spark, session, model(dbt, session), scratch / "rows.parquet").createOrReplaceTempView(view)
    if table:
        spark.sql(f"create table {table} like {view} using parquet")
        spark.sql(f"insert into {table} select * from {view}")


def folder_of(spark: SparkSession) -> Path:
    """The folder of Spark's tables, which the driver and the executors share."""
    return Path(str(spark.conf.get("spark.sql.warehouse.dir")).removeprefix("file:"))


def _show_ledgers(spark: SparkSession, session: Session, schema: str, ledgers: set[str]) -> None:
    """Let DuckDB read these ledgers by name, from the files that the metastore counts as theirs."""
    session.execute(f"create schema {schema}")
    for ledger in (f"{schema}.{name}" for name in ledgers):
        files = spark.table(ledger).inputFiles() if spark.catalog.tableExists(ledger) else []
        if paths := ", ".join(literal(file.removeprefix("file://")) for file in files):
            rows = f"read_parquet([{paths}], union_by_name = true, hive_partitioning = false)"
            session.execute(f"create view {ledger} as from {rows}")


def _frame(spark: SparkSession, session: Session, rows: object, file: Path) -> DataFrame:
    if isinstance(rows, DataFrame):
        return rows
    relation = rows if isinstance(rows, duckdb.DuckDBPyRelation) else session.from_arrow(rows)
    relation.to_parquet(str(file))
    return spark.read.parquet(file.as_uri())
