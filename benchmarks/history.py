"""Whether a day of labels and analyses costs more with a longer history, for a merchant with everything.

uv run python benchmarks/history.py

A tenth of the attempts fail and all are served. Each day's export repeats the day before with its labels, and
feeds bring refunds, disputes and verdicts.
"""

import argparse
import tempfile
from pathlib import Path

import duckdb

from running import PROJECT, build, checkout

EVENT = {"transaction_id": "id", "time": "at"}
LAYOUT = {
    **{"id": "id", "time": "at", "amount": "amount", "account": "account", "label": "is_fraud"},
    **{"outcome": "status", "network": "brand", "label_delay_days": 7},
    "feeds": {
        "refunds": EVENT | {"kind": "refund", "files": "refunds*", "amount": "amount"},
        "disputes": EVENT | {"kind": "dispute", "files": "disputes*", "is_fraud": "is_fraud"},
        "verdicts": EVENT | {"kind": "verdict", "files": "verdicts*", "is_fraud": "is_fraud"},
    },
}
MEASURED = [
    "--resource-type",
    "model",
    "seed",
    "-s",
    "+marts.analysis",
    "+load_audit",
    "+disputes",
    "+scheme_ratios",
    "+reviewer_performance",
]
SERVE = """
    insert into main_fraud.served_ledger by name
    select load_number, arrival_order, transaction_id, 'model' as decided_by,
        if(payment_outcome = 'failed' and amount > 90, 'decline', 'approve') as action
    from main_fraud.transaction_ledger
    where is_fraud is null
        and load_number > (select coalesce(max(load_number), 0) from main_fraud.served_ledger)
"""


def write_day(folder, day, daily_rows):
    def payments(days_ago, one_in=1):
        first = (day - days_ago) * daily_rows
        return f"""
            select 'ch_' || md5(n::text)[:24] as id, 1 + hash(n, 1) % 100 as amount,
                timestamp '2025-01-01' + to_seconds(n * 86400 // {daily_rows}) as "at",
                'cus_' || hash(n, 2) % 3000000 as account, if(n % 10 = 3, 'failed', 'paid') as status,
                if(n % 3 = 0, 'Mastercard', 'Visa') as brand, n % 200 = 0 as is_fraud
            from range({max(first, 0)}, {max(first + daily_rows, 0)}) as numbers (n) where n % {one_in} = 0
        """

    def events(days_ago, one_in):
        return (
            f'select * replace ("at" + interval {days_ago} days as "at") from ({payments(days_ago, one_in)})'
        )

    for name, rows in {
        "in/payments": f"{payments(1)} union all select * replace (null as is_fraud) from ({payments(0)})",
        "labels/refunds": events(2, 21),
        "labels/disputes": events(5, 200),
        "labels/verdicts": events(0, 997),
    }.items():
        (folder / name).parent.mkdir(exist_ok=True)
        duckdb.sql(rows).write_parquet(str(folder / f"{name}_{day:03}.parquet"))


def add_days(folder, projects, days, daily_rows):
    for day in days:
        write_day(folder, day, daily_rows)
    for name, project in projects.items():
        given = {"project": project, "labels": folder / "labels", "fraud_layouts": {"shop": LAYOUT}}
        build(folder / name, "shop", folder / "in", "-s", "+served_ledger", "+label_ledger", **given)
        with duckdb.connect(folder / name / "warehouse.duckdb") as connection:
            connection.execute(SERVE)
        result = build(folder / name, "shop", folder / "in", *MEASURED, **given)
        print(f"{name}: {len(days)} more with {days.start} days behind: {result}", flush=True)
    for file in folder.glob("*/*.parquet"):
        file.unlink()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--daily-rows", type=int, default=100_000)
    parser.add_argument("--behind", type=int, nargs="+", default=[15, 120], help="days of history")
    parser.add_argument("--beside", metavar="COMMIT", help="also measure the project as it was then")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, projects, first = Path(scratch), {"now": PROJECT}, 0
        if options.beside:
            projects[options.beside] = checkout(options.beside, folder / "project")
        for behind in options.behind:
            for days in [range(first, behind), range(behind, behind + 1)]:
                add_days(folder, projects, days, options.daily_rows)
            first = behind + 1


if __name__ == "__main__":
    main()
