"""Builds on simulated transactions of growing size.

uv run python benchmarks/scale.py demo                 the demo's first build, and a rebuild with nothing new
uv run python benchmarks/scale.py steady 3e5           two more days of this size, with 37 days behind them
uv run python benchmarks/scale.py steady 3e5 --behind 2
"""

import argparse
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pyarrow.parquet as pq

from fraud_warehouse.demo import simulate
from running import PROJECT, build, checkout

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
ROWS_AT_ONCE = 4_000_000  # a longer history is loaded in several builds, which spill less to disk


def write_days(folder, daily_rows, days):
    for day in days:
        table = simulate(rows=90 * daily_rows, first_day=day, last_day=day + 1, new_fraud_day=80)
        pq.write_table(table, folder / f"{day:03}.parquet", row_group_size=122_880)


def steady(folder, projects, daily_rows, behind, measured):
    """Each step adds Parquet files, and builds them with each project in turn."""
    files = folder / "files"
    files.mkdir(parents=True, exist_ok=True)
    first, at_once = (
        max((int(file.stem) + 1 for file in files.iterdir()), default=0),
        ROWS_AT_ONCE // daily_rows,
    )
    steps = [range(day, min(day + at_once, behind)) for day in range(first, behind, at_once)]
    steps += [range(day, day + 1) for day in range(max(first, behind), max(first, behind) + measured)]
    for days in steps:
        # In a process of its own, or its memory would count towards the build's peak.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(write_days, files, daily_rows, days).result()
        for name, project in projects.items():
            result = build(folder / name, NAME, files, project=project, fraud_layouts={NAME: LAYOUT})
            print(
                f"{name}: {len(days) * daily_rows:,} rows with {days.start} days behind: {result}", flush=True
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["demo", "steady"])
    parser.add_argument("daily_rows", type=lambda size: int(float(size)), nargs="?", default=300_000)
    parser.add_argument("--behind", type=int, default=LOOKBACK_DAYS, help="days of history")
    parser.add_argument("--days", type=int, default=2, help="days to add one by one")
    parser.add_argument("--beside", metavar="COMMIT", help="also measure the project as it was then")
    parser.add_argument(
        "--folder", type=Path, help="keep the warehouses here, and go on from those that are here"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, projects = (options.folder or Path(scratch)).absolute(), {"now": PROJECT}
        if options.beside:
            projects[options.beside] = checkout(options.beside, folder / "project")
        if options.what == "steady":
            return steady(folder, projects, options.daily_rows, options.behind, options.days)
        for title in ["first build", "rebuild"]:
            for name, project in projects.items():
                print(f"{name}, {title}: {build(folder / name, 'demo', project=project)}", flush=True)


if __name__ == "__main__":
    main()
