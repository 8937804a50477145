"""The demo and the ULB file on DuckDB and on a two-worker Spark cluster: a first build, then one more day.

FRAUD_PUBLIC_DATA=folder/with/creditcard.csv.gz uv run python benchmarks/spark.py [demo] [ulb]
"""

import gzip
import os
import sys
import tempfile
from pathlib import Path

from cluster import ANALYSES, cluster, differences, duckdb_mart, precision_on_test, spark_mart
from running import build


def demo_steps(folder):
    for days in [90, 91]:
        yield None, {"fraud_demo_days": days}


def ulb_steps(folder):
    """The file holds two days. Each arrives as a file of its own."""
    with gzip.open(Path(os.environ["FRAUD_PUBLIC_DATA"], "creditcard.csv.gz"), "rt") as file:
        header, *lines = file
    folder.mkdir(parents=True)
    for day in range(2):
        rows = (line for line in lines if float(line.partition(",")[0]) // 86400 == day)
        (folder / f"day{day}.csv").write_text(header + "".join(rows))
        yield folder, {}


def compare(layout, folder):
    on_duckdb, on_spark = folder / "duckdb", folder / "spark"
    steps = {"demo": demo_steps, "ulb": ulb_steps}[layout](folder / "files")
    for step, (files, variables) in zip(["first build", "one more day"], steps, strict=True):
        for target, warehouse in [("duckdb", on_duckdb), ("spark", on_spark)]:
            result = build(warehouse, layout, files, "--target", target, **variables)
            print(f"{layout}, {step}, {target}: {result.seconds:.0f} s", flush=True)
        found = differences(on_spark, on_duckdb, [*ANALYSES, "transaction_features"])
        print(f"Analysis marts and features that differ: {found or 'none'}")
        boards = duckdb_mart(on_duckdb, "model_leaderboard"), spark_mart(on_spark, "model_leaderboard")
        precisions = [round(precision_on_test(board), 4) for board in boards]
        print(f"Average precision on DuckDB and on Spark: {precisions}", flush=True)


def main():
    with tempfile.TemporaryDirectory() as scratch, cluster(Path(scratch, "cluster")) as environment:
        os.environ.update(environment)
        for layout in sys.argv[1:] or ["demo", "ulb"]:
            compare(layout, Path(scratch, layout))


if __name__ == "__main__":
    main()
