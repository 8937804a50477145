"""A Spark standalone cluster on this machine, and a comparison of what Spark and DuckDB published."""

import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.resources import files
from pathlib import Path

import duckdb
import pandas as pd

HOST = "127.0.0.1"
JAVA = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=512m -XX:+UseParallelGC"
# A build of little data is some thousand short queries. These keep down what each costs to start.
SETTINGS = f"""
spark.master.rest.enabled false
spark.driver.extraJavaOptions {JAVA}
spark.executor.extraJavaOptions {JAVA}
spark.locality.wait 0
spark.sql.shuffle.partitions 2
spark.sql.codegen.wholeStage false
spark.sql.constraintPropagation.enabled false
spark.sql.artifact.isolation.enabled false
spark.sql.maxPlanStringLength 0
"""
ANALYSES = sorted(file.stem for file in (Path(__file__).parents[1] / "models/marts/analysis").glob("*.sql"))


@contextmanager
def cluster(folder: Path) -> Iterator[dict[str, str]]:
    """A master and two workers of one core each. Yields the environment that sends a build to them."""
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        port = probe.getsockname()[1]
    master = f"spark://{HOST}:{port}"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "spark-defaults.conf").write_text(SETTINGS)
    shared = {"SPARK_LOCAL_IP": HOST, "SPARK_CONF_DIR": str(folder), "PYSPARK_PYTHON": sys.executable}

    def start(stack: ExitStack, name: str, role: str, *arguments: object) -> None:
        command = [files("pyspark") / "bin/spark-class", f"org.apache.spark.deploy.{role}", *arguments]
        process = subprocess.Popen(
            [*map(str, command), "--host", HOST, "--webui-port", "0"],
            env=os.environ | shared | {"SPARK_HOME": str(files("pyspark")), "SPARK_DAEMON_JAVA_OPTS": JAVA},
            stdout=stack.enter_context((folder / f"{name}.log").open("w")),
            stderr=subprocess.STDOUT,
        )
        stack.enter_context(process)
        stack.callback(process.terminate)

    with ExitStack() as stack:
        start(stack, "master", "master.Master", "--port", port)
        for name in ["worker1", "worker2"]:
            size = ["--cores", 1, "--memory", "4g"]
            start(stack, name, "worker.Worker", master, *size, "--work-dir", folder / name)
        yield {"SPARK_LOCAL_IP": HOST, "SPARK_CONF_DIR": str(folder), "FRAUD_SPARK_MASTER": master}


def spark_mart(warehouse: Path, name: str) -> pd.DataFrame:
    """A mart's latest published files, read without starting Spark."""
    latest = max((warehouse / "spark/tables/main_fraud_marts.files").glob("2*"))
    with duckdb.connect() as connection:
        return connection.read_parquet(str(latest / name / "*.parquet")).df()


def duckdb_mart(warehouse: Path, name: str) -> pd.DataFrame:
    with duckdb.connect(warehouse / "marts.duckdb", read_only=True) as connection:
        return connection.table(name).df()


def differences(on_spark: Path, on_duckdb: Path, marts: list[str]) -> dict[str, str]:
    """How each mart differs between two warehouses, beyond the ninth digit."""
    found = {}
    for name in marts:
        frames = [spark_mart(on_spark, name), duckdb_mart(on_duckdb, name)]
        # Exact columns sort first, so that a last digit cannot reorder the rows.
        order = sorted(frames[1].columns, key=lambda column: frames[1][column].dtype.kind == "f")
        actual, expected = (frame.sort_values(order, ignore_index=True) for frame in frames)
        try:
            pd.testing.assert_frame_equal(actual, expected, rtol=1e-9, atol=1e-9)
        except AssertionError as error:
            found[name] = f"{str(error)[:200]} ... {str(error)[-200:]}"
    return found


def precision_on_test(leaderboard: pd.DataFrame) -> float:
    deciding = leaderboard.query("model_version == 1 and detector == 'xgboost' and split == 'test'")
    return float(deciding.average_precision.item())
