"""Loads files build by build, and runs the demo's compiled models on the ledgers, without starting dbt."""

import pandas as pd

from loader import HEADER, Loader
from sandbox import Sandbox

START = pd.Timestamp("2024-01-01")
STAGING = [
    *[
        "stg_loads",
        "stg_ledger_lines",
        "stg_kept_rows",
        "stg_cut_rows",
        "stg_last_loads",
        "stg_readable_rows",
    ],
    *[
        "stg_repeated_rows",
        "stg_repeated_blocks",
        "stg_transactions",
        "stg_label_reports",
        "stg_reported_transactions",
    ],
    *["stg_payment_events", "stg_served_decisions", "stg_transaction_minutes", "stg_mention_minutes"],
    *["int_clock", "int_load_times", "int_label_days", "int_unpaid_transactions", "int_holdout_weights"],
    *["int_label_reports", "int_default_labels", "int_label_history"],
    *["int_days", "int_labelled_transactions", "int_mature_transactions"],
]


def at(day):
    return (START + pd.Timedelta(days=day)).round("s")


def export(rows):
    """A file of (id, day, amount, account, label) rows."""
    lines = [f"{id},{at(day)},{amount},{account},{label}" for id, day, amount, account, label in rows]
    return "\n".join([HEADER, *lines, ""])


def reports(*rows):
    """A file of (id, label, day) rows. The day may be None."""
    lines = [f"{id},{label},{'' if day is None else at(day)}" for id, label, day in rows]
    return "\n".join(["transaction_id,is_fraud,reported_at", *lines, ""])


def steady(first_day, last_day, label=0):
    """Four rows a day, on one account."""
    return [(f"s{n}", n / 4 + 0.1, 5, "x", label) for n in range(4 * first_day, 4 * last_day)]


class Story:
    """The models have the demo's settings, and so a label delay of seven days."""

    def __init__(self, demo, folder, **keys):
        self.loader, self.sandbox, self.files = Loader(folder, **keys), Sandbox(demo), 0
        self.labels = folder / "labels"
        self.labels.mkdir()
        self.sandbox.given(served_ledger=None)

    def load(self, transactions=None, labels=None):
        self.files += 1
        if transactions:
            self.loader.write(transactions, f"{self.files:03}.csv")
        if labels:
            (self.labels / f"{self.files:03}.csv").write_text(labels)
        self.loader.load(labels=self.labels)
        return self

    def run(self, *models):
        self.sandbox.given(
            transaction_ledger=self.loader.session.table("transactions").to_arrow_table(),
            revocation_ledger=self.loader.session.table("revocations").to_arrow_table(),
            int_features=None,
            label_ledger=self.loader.session.table("labels").to_arrow_table(),
        )
        return self.sandbox.run(*STAGING, *models)

    def transactions(self):
        return self.run("int_labelled_transactions").set_index("transaction_id")
