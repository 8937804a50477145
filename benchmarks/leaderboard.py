"""Build the public data sets, and print their leaderboards on test as Markdown.

FRAUD_PUBLIC_DATA=folder/with/the/files uv run python benchmarks/leaderboard.py [--lab] [ulb] [handbook]
"""

import argparse
import os
import tempfile
from pathlib import Path

import duckdb

from running import build

FILES = {"ulb": "creditcard.csv.gz", "handbook": "handbook.parquet"}

LEADERBOARD = """
select
    '`' || detector || '`' || coalesce(' (' || signal_direction || ' ' || signal_name || ')', '')
        || if(is_best_on_validation, ' ★', '') as "Detector",
    format('{:.3f} ({:.2f} to {:.2f})', average_precision, average_precision_low, average_precision_high)
        as "Average precision",
    format('{:.3f}', roc_auc) as "ROC AUC",
    format('{:.3f}', coalesce(card_precision_at_capacity, precision_at_capacity)) as "At capacity",
    format('{:,} / {:,}', frauds_caught, alerts) as "Caught / alerts",
    format('{:,}', net_savings::bigint) as "Net savings",
    if(detector = 'xgboost', '',
        format('{:,} to {:,}', extra_savings_low::bigint, extra_savings_high::bigint)) as "Against XGBoost"
from model_leaderboard
where split = 'test'
order by average_precision desc, detector
"""


def print_leaderboard(marts):
    with duckdb.connect(marts, read_only=True) as connection:
        rows, frauds = connection.sql(
            "select count(*), count_if(is_fraud) from predictions where split = 'test'"
        ).fetchall()[0]
        board = connection.sql(LEADERBOARD)
        print(f"Test has {rows:,} transactions and {frauds:,} frauds.\n")
        for cells in [board.columns, ["---"] + ["--:"] * (len(board.columns) - 1), *board.fetchall()]:
            print(f"| {' | '.join(cells)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("layouts", nargs="*", default=list(FILES), help=" or ".join(FILES))
    parser.add_argument("--lab", action="store_true", help="run the whole lab too")
    parser.add_argument("--keep", type=Path, help="build the warehouses in this folder, and leave them there")
    options = parser.parse_args()
    for layout in options.layouts:
        source = Path(os.environ["FRAUD_PUBLIC_DATA"]).resolve() / FILES[layout]
        with tempfile.TemporaryDirectory() as scratch:
            warehouse = (options.keep or Path(scratch)).resolve() / layout
            run = build(warehouse, layout, source, fraud_lab=options.lab)
            fitting = sum(run.seconds_by_node.get(node, 0) for node in ["detector_ledger", "study_ledger"])
            print(f"\n{layout}: built in {run.seconds:.0f} s, {fitting:.0f} s of it detectors and studies.")
            print_leaderboard(warehouse / "marts.duckdb")


if __name__ == "__main__":
    main()
