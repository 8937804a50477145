"""Builds on simulated transactions of growing size.

uv run python benchmarks/scale.py demo            the demo's first build
uv run python benchmarks/scale.py history         one more day on 45 and on 450 days of history
uv run python benchmarks/scale.py rows 1e6 1e7    first builds of 90 days, each followed by one more day
"""

import argparse
import tempfile
from pathlib import Path

from running import build


def first_build_and_a_day(rows, days):
    """`rows` is per 90 days. No model is retrained on the added day."""
    with tempfile.TemporaryDirectory() as scratch:
        for step, last_day in [("first build", days), ("one more day", days + 1)]:
            result = build(Path(scratch), "demo", fraud_demo_rows=rows, fraud_demo_days=last_day)
            print(f"{rows * days // 90:,} rows over {days} days, {step}: {result}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["demo", "history", "rows"])
    parser.add_argument("sizes", type=float, nargs="*")
    arguments = parser.parse_args()
    for rows, days in {
        "demo": [(150_000, 90)],
        "history": [(150_000, 45), (150_000, 450)],
        "rows": [(int(size), 90) for size in arguments.sizes],
    }[arguments.what]:
        first_build_and_a_day(rows, days)


if __name__ == "__main__":
    main()
