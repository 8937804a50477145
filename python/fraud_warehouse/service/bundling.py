"""Writes the service's bundle from a build's tables."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from fraud_warehouse.database_files import Table, draft_name, write_database
from fraud_warehouse.ingest.card_guard import with_long_ids
from fraud_warehouse.ingest.cards import hash_key, key_digest
from fraud_warehouse.ingest.fields import transaction_feed
from fraud_warehouse.ingest.history import held_loads
from fraud_warehouse.ingest.mappings import plan_for
from fraud_warehouse.ingest.values import literal, quoted
from fraud_warehouse.relations import Session, to_rows
from fraud_warehouse.service.bundle import FILE, FORMAT_VERSION
from fraud_warehouse.service.state.declarations import Aggregate, Columns
from fraud_warehouse.service.state.openings import openings_sql
from fraud_warehouse.settings import Settings
from fraud_warehouse.store import served_through

# Fewer rows than this, dated ahead, do not move the times in reach.
STRAY_ROWS = 100
AS_PLANNED = [
    *["inputs", "aggregates", "derived", "rules_sql", "listed_entities", "policy_sql", "decision_columns"],
    *["label_delay_seconds", "lookback_days", "service_days"],
]


def write_bundle(session: Session, settings: Settings, plan: dict[str, Any], path: Path) -> None:
    """`plan` is what the service_plan() macro says of this build."""
    names = {name: ".".join(map(quoted, parts)) for name, parts in plan["relations"].items()}
    last_at, bulk_at = _latest_times(session, names["int_labelled_transactions"], names["int_clock"])
    earliest_at = bulk_at - timedelta(days=plan["service_days"])
    layout = settings.layout
    loads = held_loads(session.sql(f"from {names['stg_loads']}"))["transactions"]
    reading = plan_for(session, names["transaction_ledger"], loads, transaction_feed(layout), settings.vars)
    # The layout may grow again before a load records it, so answers name the last mapping that is on record.
    recorded = [load.parsing_digest for load in loads if load.is_active][-1:] or [reading.digest]
    (shared,) = to_rows(
        session.sql(f"""
            select max(currency) as currency, max(currency_sign) as currency_sign
            from {names["stg_line_counts"]}
            semi join (from {names["stg_loads"]} where is_active) using (load_kind, load_number)
        """)
    )
    manifest = shared | {
        "format_version": FORMAT_VERSION,
        "layout": layout,
        "hash_key_digest": key_digest(hash_key(settings.warehouse)) if layout["card_numbers"] else None,
        **{name: plan[name] for name in AS_PLANNED},
        "long_id_fields": with_long_ids(session, names["stg_readable_rows"], reading.feed.fields),
        "identity": reading.feed.identity,
        "parsing_digests": [*recorded, *sorted(reading.followed)],
        "earliest_at": earliest_at,
        "last_at": last_at,
        "served_through": served_through(load.file_digest for load in loads),
        "published_at": _now(),
    }
    tables = _long_tables(names, plan, earliest_at)
    tables["openings"] = _openings(session, names, plan, earliest_at)
    selects = _short_tables(names, plan, earliest_at)
    selects["manifest"] = f"select {literal(json.dumps(manifest, default=str))} as manifest"
    tables |= {name: Table(select) for name, select in selects.items()}

    path.parent.mkdir(parents=True, exist_ok=True)
    for leftover in path.parent.glob(f"{path.name}*"):
        leftover.unlink()
    write_database(session, tables, path, settings.warehouse / FILE, settings.warehouse / "bundle.days.json")


def _now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def _latest_times(session: Session, transactions: str, clock: str) -> tuple[datetime, datetime]:
    """The last transaction's time, and one near it that a few rows dated ahead do not move."""
    latest = f"""
        select occurred_at from {transactions} where occurred_at <= (select now_at from {clock})
        order by occurred_at desc limit {STRAY_ROWS}
    """
    ((last_at, bulk_at),) = session.sql(
        f"select max(occurred_at), min(occurred_at) from ({latest})"
    ).fetchall()
    return last_at or _now(), bulk_at or _now()


def _first_date(plan: dict[str, Any], earliest_at: datetime) -> str:
    return f"date '{earliest_at.date() - timedelta(days=plan['lookback_days'])}'"


def _long_tables(names: dict[str, str], plan: dict[str, Any], earliest_at: datetime) -> dict[str, Table]:
    in_reach = f"feature_date >= {_first_date(plan, earliest_at)}"
    values = Columns(list(map(Aggregate.of, plan["aggregates"]))).sql
    kept = ["feature_date", "arrival_order", "transaction_id", "occurred_at", *values, "content_digest"]
    history = f"select {', '.join(map(quoted, kept))} from {names['int_feature_inputs']}"
    labels = f"""
        select occurred_on as feature_date, arrival_order, occurred_at, is_fraud, known_at, superseded_at
        from {names["int_label_history"]}
    """
    decision = ", ".join(f"{name} := decided.{name}" for name in [*plan["decision_columns"], "is_served"])
    decisions = f"""
        select occurred_on, transaction_id, struct_pack({decision}) as decision, reasons
        from {names["int_decided_transactions"]} as decided
        left join (
            select transaction_id, list(
                struct_pack(feature_name, feature_value, contribution, description) order by reason_rank
            ) as reasons
            from {names["decision_reasons"]} group by transaction_id
        ) using (transaction_id)
    """
    return {
        "history": Table(
            history,
            f"select feature_date, day_digest from {names['int_feature_days']} where {in_reach}",
            "feature_date",
            "occurred_at",
        ),
        "label_history": Table(
            labels,
            f"select occurred_on as feature_date, day_digest from {names['int_label_days']} where {in_reach}",
            "feature_date",
        ),
        "decisions": Table(
            decisions,
            f"""
            select occurred_on, day_digest from {names["int_decision_days"]}
            where last_occurred_at >= timestamp '{earliest_at}'
            """,
        ),
    }


def _openings(session: Session, names: dict[str, str], plan: dict[str, Any], earliest_at: datetime) -> Table:
    """Totals by the month, and by the day for the month in hand, so that a day adds only its own."""
    # In a variable, as the days of a table are kept only while its select reads the same.
    session.execute(f"set variable first_date = {_first_date(plan, earliest_at)}")
    older = """
        select *, if(last_day(feature_date) < getvariable('first_date'), last_day(feature_date), feature_date)
            as _period
        from {} where feature_date < getvariable('first_date')
    """
    days = older.format(names["int_feature_days"])
    return Table(
        openings_sql(list(map(Aggregate.of, plan["aggregates"])), older.format(names["int_daily_totals"])),
        f"select _period, arg_max(day_digest, feature_date) from ({days}) group by _period",
        "_period",
    )


def _short_tables(names: dict[str, str], plan: dict[str, Any], earliest_at: datetime) -> dict[str, str]:
    earliest = f"timestamp '{earliest_at}'"
    inputs = [*plan["transaction_columns"], "payment_outcome", *plan["inputs"]]
    peaks = ", ".join(f"arg_max(arrival_order, {quoted(name)})" for name in plan["probed_features"])
    last_day = earliest_at.date() + timedelta(days=plan["service_days"])
    recent_features = f"{names['int_features']} where feature_date >= date '{last_day}'"
    deciding = f"select model_version from {names['int_policies']}"
    return {
        "input_types": f"select {', '.join(map(quoted, inputs))} from {names['int_feature_inputs']} limit 0",
        # The transactions on which each feature peaks. The service checks itself against them.
        "probe_features": f"""
            from {recent_features} and arrival_order in (select unnest([{peaks}]) from {recent_features})
        """,
        "probe_rows": f"""
            from {names["stg_readable_rows"]}
            semi join {draft_name(Path(FILE))}.main.probe_features using (arrival_order)
            where occurred_at >= {earliest}
        """,
        "models": f"from {names['int_standing_models']} where model_version in ({deciding})",
        **{
            name: f"from {names['int_' + name]} where feature_date >= cast({earliest} as date)"
            for name in ["category_rates", "account_links"]
        },
        **{name: f"from {names['int_' + name]}" for name in ["policies", "deciding_models"]},
        "list_entries": f"from {names['list_entries']} where {plan['applies_to_layout']}",
        **{name: f"from {names[name]}" for name in ["feature_catalog", "exchange_rates"]},
    }
