"""Copy the marts to new files, then point each view that BI tools read at its copy."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from typing import Any

from pyspark.sql import SparkSession

from fraud_warehouse.spark.models import folder_of


def write_marts(marts: list[dict[str, Any]]) -> str:
    """Returns the schema of the views."""
    spark = SparkSession.active()
    schema = marts[0]["relation"].partition(".")[0] + "_marts"
    copies = folder_of(spark) / f"{schema}.files"
    copy = copies / f"{datetime.now(UTC):%Y%m%dT%H%M%S%f}"
    draft = copies / "unpublished"
    shutil.rmtree(draft, ignore_errors=True)

    def write(mart: dict[str, Any]) -> None:
        spark.table(mart["relation"]).select(*map(_name, mart["columns"])).write.parquet(
            (draft / mart["name"]).as_uri()
        )

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, marts))
    draft.rename(copy)

    spark.sql(f"create schema if not exists {schema}")
    for mart in marts:
        columns = ", ".join(f"{_name(name)} comment {_text(text)}" for name, text in mart["columns"].items())
        spark.sql(f"""
            create or replace view {schema}.{mart["name"]} ({columns}) comment {_text(mart["description"])}
            as select * from parquet.{_name((copy / mart["name"]).as_uri())}
        """)
    # A query that began before the switch may still be reading the copy before this one.
    for old in sorted(copies.iterdir())[:-2]:
        shutil.rmtree(old)
    return f"the schema {schema}"


def _name(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def _text(value: str) -> str:
    return "'" + value.replace("\\", "\\\\").replace("'", "\\'").replace("${", "$\\{") + "'"
