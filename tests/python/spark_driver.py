"""What test_spark.py runs in a process of its own, where builds share one slow-to-start Spark session."""

import json
import os
import re
from pathlib import Path

SPARK_TYPES = {"VARCHAR": "string", "BLOB": "binary", "HUGEINT": "bigint", "UBIGINT": "bigint"}


def start(project, environment):
    os.chdir(project)
    os.environ.clear()
    os.environ.update(environment)


def dbt(*arguments, **variables):
    """The errors of one command."""
    from dbt.cli.main import dbtRunner

    ran = dbtRunner().invoke([*arguments, "--quiet", "--target", "spark", "--vars", json.dumps(variables)])
    failed = [result.message for result in ran.result or [] if result.status in ("error", "fail")]
    return [str(ran.exception)] if ran.exception else failed


def spark():
    from pyspark.sql import SparkSession

    return SparkSession.active()


def query(sql):
    return spark().sql(sql).toArrow()


def publish(marts):
    from fraud_warehouse.spark.publishing import write_marts

    return write_marts(marts)


def unportable(columns):
    """The compiled models and tests that Spark cannot plan, or to which it gives other types than a contract.

    `columns` has each table's names and DuckDB types. Views of nulls stand in for the tables.
    """
    for table, types in columns.items():
        nulls = (f"cast(null as {SPARK_TYPES.get(kind, kind)}) as `{name}`" for name, kind in types)
        spark().sql(f"create or replace temporary view like_{table} as select {', '.join(nulls)}")
    faults, checked = {}, 0
    for node in json.loads(Path(os.environ["DBT_TARGET_PATH"], "manifest.json").read_text())[
        "nodes"
    ].values():
        is_select = node["resource_type"] in ("model", "test") and node["language"] == "sql"
        if not is_select or node["config"]["materialized"] == "ephemeral" or not node["config"]["enabled"]:
            continue
        checked += 1
        try:
            rows = spark().sql(re.sub(r"\bmain_fraud\.", "like_", node["compiled_code"]))
            if node["config"].get("contract", {}).get("enforced"):
                assert dict(rows.dtypes) == dict(spark().table(f"like_{node['name']}").dtypes)
        except Exception as error:
            faults[node["name"]] = repr(error)[:300]
    return faults, checked
