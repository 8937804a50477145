"""Runs a built warehouse's compiled models on made-up inputs, without starting dbt."""

import json
import re
from functools import cache

import duckdb
import pandas as pd
import pyarrow as pa

from lean_dbt import ONE_THREAD

# What LABELS read beside the transactions and reports, where those came in one load.
ONE_LOAD = {
    "stg_loads": "select 'transactions' as load_kind, 0 as load_number",
    "int_load_times": "select unnest(['transactions', 'labels']) as load_kind, 1 as load_number",
    "stg_last_loads": "select 1 as through_transactions",
    **dict.fromkeys(
        ["stg_repeated_rows", "stg_repeated_blocks", "stg_served_decisions", "stg_payment_events"]
    ),
}
LABELS = [
    *["stg_transaction_minutes", "stg_reported_transactions", "stg_mention_minutes"],
    *["int_label_days", "int_label_reports", "int_default_labels", "int_label_history"],
]
# As a first build compiled them, so the totals are made afresh. int_features gets only the days that are due.
FEATURES = [
    *["int_feature_days", "int_due_days", "int_feature_inputs", "int_keyed_transactions"],
    *["int_label_changes", "int_daily_totals", "int_daily_label_totals"],
    *["int_window_rows", "int_window_labels", "int_history_aggregates"],
    *["int_distinct_aggregates", "int_label_aggregates", "int_recent_amounts", "int_category_rates"],
    *["int_account_links", "int_features"],
]
# Each is run for the models that read it.
STEPS = [
    *(f"int_daily_{each}" for each in ["quality", "segments", "sweeps", "outcomes", "rule_hits", "scores"]),
    *(f"int_daily_{each}" for each in ["volumes", "amounts", "buckets"]),
    *["int_label_exposure", "int_open_alerts", "int_label_minutes", "int_fraud_labels"],
    *["stg_line_counts", "int_reviewed_transactions"],
]
EVERY_DAY = pa.table({"occurred_on": pd.date_range("2023-01-01", periods=1100).date})
PLANS = {
    **dict.fromkeys(["int_analysis_days", "int_score_days"], EVERY_DAY),
    "int_decision_days": EVERY_DAY.append_column("first_occurred_at", EVERY_DAY["occurred_on"]),
}


@cache
def _compiled(manifest, _modified):
    return {
        node["name"]: node.get("compiled_code") for node in json.loads(manifest.read_text())["nodes"].values()
    }


class Sandbox:
    def __init__(self, warehouse):
        manifest = warehouse.folder / "target" / "manifest.json"
        self.sql = dict(_compiled(manifest, manifest.stat().st_mtime_ns))
        self.connection = duckdb.connect(config=ONE_THREAD)
        # What each table was made from, and last a mark of its own. None is made twice from the same.
        self.origins = {}
        self.connection.execute(
            f"""
            attach '{warehouse.folder / "warehouse.duckdb"}' as built (read_only);
            attach ':memory:' as warehouse; create schema warehouse.main_fraud; use warehouse.main_fraud
            """
        )

    def given(self, **inputs):
        """Stand in for models, each by a data frame, a select or None for no rows.

        Other columns are null, but that a transaction is paid, weighs 1 and has the day of its local time.
        """
        for name, rows in inputs.items():
            if isinstance(rows, pa.Table | None) and self.origins.get(name, [])[:-1] == [rows]:
                continue
            self.origins[name] = [rows, object()] if isinstance(rows, pa.Table | None) else [object()]
            rows = f"from built.main_fraud.{name} limit 0" if rows is None else rows
            if not isinstance(rows, str):
                self.connection.register("frame", rows)
                rows = "from frame"
            self.connection.execute(f"create or replace table {name} as from built.main_fraud.{name} limit 0")
            columns = set(self.connection.table(name).columns)
            for column, default in {"outcome": "'paid'", "holdout_weight": 1}.items():
                if column in columns:
                    self.connection.execute(f"alter table {name} alter {column} set default {default}")
            self.connection.execute(f"insert into {name} by name ({rows})")
            if {"occurred_on", "occurred_local_at"} <= columns:
                self.connection.execute(
                    f"update {name} set occurred_on = occurred_local_at where occurred_on is null"
                )
        return self

    def change(self, name, assignments):
        self.connection.execute(f"update {name} set {assignments}")
        self.origins[name] = [object()]
        return self

    def keep(self, *names):
        """Use these models as the warehouse built them."""
        return self.given(**{name: f"from built.main_fraud.{name}" for name in names})

    def run(self, *models):
        """Build the models in order, and return the last."""
        for name in models:
            self._build(name)
        return self.connection.sql(f"from {models[-1]} order by all").df()

    def _build(self, name):
        inputs = sorted(set(re.findall(r'"main_fraud"\."(\w+)"', self.sql[name])))
        for step in (step for step in STEPS if step in inputs):
            self._build(step)
        self.given(**{plan: days for plan, days in PLANS.items() if plan in inputs})
        origin = [self.sql[name], *(self.origins.get(each, [None])[-1] for each in inputs)]
        if self.origins.get(name, [])[:-1] != origin:
            self.connection.execute(f"create or replace table {name} as ({self.sql[name]}\n)")
            self.origins[name] = [*origin, object()]
