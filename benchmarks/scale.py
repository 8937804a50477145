"""Builds on simulated transactions of growing size.

uv run python benchmarks/scale.py demo            the demo's first build
uv run python benchmarks/scale.py history         one more day on 45 and on 450 days of history
uv run python benchmarks/scale.py rows 1e6 1e7    first builds of 90 days, each followed by an ordinary day,
                                                  and the last also by one day with as many rows again
uv run python benchmarks/scale.py steady 3e5      one more day of this size, after a full horizon of them
"""

import argparse
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pyarrow.parquet as pq

from fraud_warehouse.demo import simulate
from running import build

# The demo's layout, for files. Under this name the seeds give it rules, sweeps and zones.
NAME = "ulb"
LAYOUT = {
    "id": "transaction_id",
    "time": "occurred_at",
    "amount": "amount",
    "label": "is_fraud",
    "label_delay_days": 7,
    **{role: f"{role}_id" for role in ["account", "counterparty", "device"]},
    **{role: role for role in ["ip_address", "place", "latitude", "longitude"]},
    "categories": ["channel", "merchant_category"],
    "signals": [f"v{number}" for number in range(1, 29)],
    "products": [["v17", "v14"], ["v14", "v12"]],
    "ratios": [["v17", "amount"]],
}
LOOKBACK_DAYS = 37  # the default horizon and the label delay


def write_days(folder, rows, days):
    """`rows` is per 90 days."""
    for first in days[::30]:
        table = simulate(rows=rows, first_day=first, last_day=min(first + 30, days.stop), new_fraud_day=80)
        pq.write_table(table, folder / f"{first:03}.parquet", row_group_size=122_880)


def builds(steps):
    """Each step adds Parquet files and builds. No model is retrained after the first."""
    with tempfile.TemporaryDirectory() as scratch:
        files = Path(scratch, "files")
        files.mkdir()
        for title, rows, days in steps:
            # In a process of its own, or its memory would count towards the build's peak.
            with ProcessPoolExecutor(1) as pool:
                pool.submit(write_days, files, rows, days).result()
            result = build(Path(scratch, "warehouse"), NAME, files, fraud_layouts={NAME: LAYOUT})
            print(f"{title}, {rows * len(days) // 90:,} rows: {result}", flush=True)


def history_and_a_day(rows, days):
    return [(f"First build of {days} days", rows, range(days)), ("One more day", rows, range(days, days + 1))]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["demo", "history", "rows", "steady"])
    parser.add_argument("sizes", type=lambda size: int(float(size)), nargs="*")
    arguments = parser.parse_args()
    if arguments.what == "demo":
        with tempfile.TemporaryDirectory() as scratch:
            print(f"The demo: {build(Path(scratch), 'demo')}")
    elif arguments.what == "history":
        for days in [45, 450]:
            builds(history_and_a_day(150_000, days))
    elif arguments.what == "steady":
        for daily_rows in arguments.sizes:
            builds(history_and_a_day(daily_rows * 90, LOOKBACK_DAYS))
    else:
        for rows in arguments.sizes:
            peak = [("A peak day", rows * 90, range(91, 92))] if rows == arguments.sizes[-1] else []
            builds(history_and_a_day(rows, 90) + peak)


if __name__ == "__main__":
    main()
