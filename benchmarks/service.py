"""The service's latency at rising request rates, with the Handbook's history loaded.

FRAUD_PUBLIC_DATA=folder/with/handbook.parquet uv run python benchmarks/service.py
"""

import argparse
import asyncio
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import duckdb
import httpx
import numpy as np

from fraud_warehouse.service import bundle, replay
from running import build

LAST_DAY = "2018-08-14"
TARGET_MS = 100


def copy_days(where, target):
    source = Path(os.environ["FRAUD_PUBLIC_DATA"]) / "handbook.parquet"
    duckdb.read_parquet(str(source)).filter(where).to_parquet(str(target))
    return target


async def load(url, bodies, rate):
    """Send on a fixed schedule, whatever has been answered. Latency counts from when a request was due."""
    async with httpx.AsyncClient(base_url=url, timeout=60, trust_env=False) as client:

        async def send(body, due):
            await asyncio.sleep(due - time.perf_counter())
            response = await client.post("/decisions", json=body)
            assert response.raise_for_status().headers["Idempotent-Replayed"] == "false"
            return (time.perf_counter() - due) * 1000

        start = time.perf_counter() + 0.5
        return await asyncio.gather(
            *(send(body, start + number / rate) for number, body in enumerate(bodies))
        )


def measure(url, day, rates, count):
    with duckdb.connect() as session, replay.connected(url) as client:
        layout = client.get("/layout").json()
        replay.read_rows(session, day, layout)
        bodies = iter([body for _, _, body in replay.requests(session, layout)])
    print("| Requests a second | Median | 95th percentile | 99th percentile | Slowest | Load average |")
    print("|---|---|---|---|---|---|")
    highest = None
    for rate in rates:
        times = np.percentile(asyncio.run(load(url, list(islice(bodies, count)), rate)), [50, 95, 99, 100])
        print(
            f"| {rate} | {' | '.join(f'{ms:.0f} ms' for ms in times)} | {os.getloadavg()[0]:.1f} |",
            flush=True,
        )
        if times[2] >= TARGET_MS:
            break
        highest = rate
    print(f"\nThe highest rate with a 99th percentile under {TARGET_MS} ms: {highest or 'none of these'}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--warehouse", type=Path, help="build here, or use the build that is here, unchanged")
    parser.add_argument("--rates", type=int, nargs="+", default=[10, 15, 20, 25, 30, 40, 60, 80, 120])
    parser.add_argument("--requests", type=int, default=600, help="at each rate")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        warehouse = options.warehouse or scratch / "built"
        if not (warehouse / bundle.FILE).exists():
            days = f"tx_datetime >= date '{LAST_DAY}' - 60 and tx_datetime < '{LAST_DAY}'"
            build(warehouse.absolute(), "handbook", copy_days(days, scratch / "history.parquet"))
        (scratch / bundle.FILE).parent.mkdir()
        shutil.copy(warehouse / bundle.FILE, scratch / bundle.FILE)
        day = copy_days(f"tx_datetime >= '{LAST_DAY}'", scratch / "day.parquet")
        rows = bundle.Bundle.read(scratch).tables["history"].num_rows

        command = [
            Path(sys.executable).with_name("fraud-warehouse"),
            "serve",
            "--warehouse",
            scratch,
            "--port",
            "0",
        ]
        started = time.perf_counter()
        server = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        try:
            line = server.stderr.readline()
            url = (re.search(r"http://\S+", line) or sys.exit(line))[0]
            print(f"{os.cpu_count()} cores, {rows:,} rows, ready in {time.perf_counter() - started:.1f} s\n")
            measure(url, day, options.rates, options.requests)
        finally:
            server.terminate()
            peak = os.wait4(server.pid, 0)[2].ru_maxrss / (1e9 if sys.platform == "darwin" else 1e9 / 1024)
        print(f"The service's peak memory: {peak:.2f} GB")


if __name__ == "__main__":
    main()
