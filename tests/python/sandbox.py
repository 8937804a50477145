"""Runs a built warehouse's compiled models on made-up inputs, without starting dbt."""

import json
from functools import cache

import duckdb

LABELS = ["int_label_reports", "int_label_days", "int_default_labels", "int_label_history"]
# As a first build compiled them, so the totals are made afresh. int_features gets only the days that are due.
FEATURES = [
    *["int_feature_days", "int_due_days", "int_feature_inputs", "int_label_changes", "int_daily_totals"],
    *["int_daily_label_totals", "int_window_rows", "int_window_labels", "int_history_aggregates"],
    *["int_distinct_aggregates", "int_label_aggregates", "int_recent_amounts", "int_category_rates"],
    *["int_account_links", "int_features"],
]
# Each is run for the models that read it.
STEPS = [
    *(f"int_daily_{each}" for each in ["quality", "segments", "sweeps", "outcomes", "rule_hits", "scores"]),
    *["int_label_exposure", "int_open_alerts"],
]
PLANS = ["int_analysis_days", "int_decision_days", "int_score_days"]
EVERY_DAY = "select date '2023-01-01' + range::int as occurred_on from range(1100)"


@cache
def _compiled(manifest, _modified):
    return {
        node["name"]: node.get("compiled_code") for node in json.loads(manifest.read_text())["nodes"].values()
    }


class Sandbox:
    def __init__(self, warehouse):
        manifest = warehouse.folder / "target" / "manifest.json"
        self.sql = dict(_compiled(manifest, manifest.stat().st_mtime_ns))
        self.connection = duckdb.connect(config={"threads": 1})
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
            rows = f"from built.main_fraud.{name} limit 0" if rows is None else rows
            if not isinstance(rows, str):
                self.connection.register("frame", rows)
                rows = "from frame"
            self.connection.execute(f"create or replace table {name} as from built.main_fraud.{name} limit 0")
            if "outcome" in self.connection.table(name).columns:
                self.connection.execute(f"alter table {name} alter outcome set default 'paid'")
            if "holdout_weight" in self.connection.table(name).columns:
                self.connection.execute(f"alter table {name} alter holdout_weight set default 1")
            self.connection.execute(f"insert into {name} by name ({rows})")
            if {"occurred_on", "occurred_local_at"} <= set(self.connection.table(name).columns):
                self.connection.execute(
                    f"update {name} set occurred_on = occurred_local_at where occurred_on is null"
                )
        return self

    def keep(self, *names):
        """Use these models as the warehouse built them."""
        return self.given(**{name: f"from built.main_fraud.{name}" for name in names})

    def run(self, *models):
        """Build the models in order, and return the last."""
        for name in models:
            for step in (step for step in STEPS if f'"{step}"' in self.sql[name]):
                self.run(step)
            self.given(**{plan: EVERY_DAY for plan in PLANS if f'"{plan}"' in self.sql[name]})
            self.connection.execute(f"create or replace table {name} as ({self.sql[name]}\n)")
        return self.connection.sql(f"from {models[-1]} order by all").df()
