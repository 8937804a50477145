"""The rows that a build appends to the transaction and label ledgers."""

import hashlib
from importlib import import_module
from pathlib import Path

from fraud_warehouse.relations import Relation, Session, stored
from fraud_warehouse.settings import Settings


def new_transactions(session: Session, ledger: object, settings: Settings) -> Relation:
    layout = settings.layout
    if layout["name"] == "demo":
        days = settings.vars["fraud_demo_days"]
        source = session.from_arrow(
            import_module("fraud_warehouse.demo").simulate(
                rows=settings.vars["fraud_demo_rows"],
                first_day=0,
                last_day=days,
                new_fraud_day=settings.vars["fraud_demo_new_fraud_day"],
            )
        )
        name = f"simulated days 1 to {days}"
    else:
        name = str(settings.input)
        source = (
            session.read_parquet(name)
            if Path(name).suffix == ".parquet"
            else session.read_csv(name, sample_size=-1)
        )
    session.register("source_rows", source)
    session.execute("create or replace temp table source_copy as select * from source_rows")

    def role(key: str, kind: str) -> str:
        return f'cast("{layout[key]}" as {kind})' if layout[key] else f"cast(null as {kind})"

    time = role("time", "timestamp")
    if layout["time_unit"]:
        time = f"timestamp '{layout['time_origin']}' + to_seconds({role('time', 'double')})"
    extras = "".join(
        f', cast("{column}" as {kind}) as "{ours}"'
        for key, kind in [("shared", "varchar"), ("categories", "varchar"), ("signals", "double")]
        for ours, column in layout[key].items()
    )
    held = stored(session, ledger)
    is_loaded = held is not None and bool(held.limit(1).fetchall())
    return session.sql(f"""
        select '{hashlib.sha256(name.encode()).hexdigest()[:12]}' as load_id, 1 as load_number,
            '{Path(name).name}' as file_name, (select count(*) from source_copy) as file_rows,
            cast(now() as timestamp) as loaded_at, rowid + 2 as line_number,
            4294967296 + rowid + 2 as arrival_order,
            cast(null as varchar) as reject_kind, cast(null as varchar) as reject_reason,
            coalesce({role("id", "varchar")}, substr(md5(cast(rowid as varchar)), 1, 20)) as transaction_id,
            md5(cast(rowid as varchar)) as content_digest,
            {time} as occurred_at, {role("amount", "double")} as amount,
            {role("account", "varchar")} as account_id, {role("counterparty", "varchar")} as counterparty_id,
            {role("device", "varchar")} as device_id, {role("ip_address", "varchar")} as ip_address,
            {role("place", "varchar")} as place, {role("latitude", "double")} as latitude,
            {role("longitude", "double")} as longitude, {role("label", "boolean")} as is_fraud {extras}
        from source_copy where {not is_loaded}
    """)


def new_labels(session: Session, ledger: object, settings: Settings) -> Relation:
    return session.sql("""
        select '' as load_id, 1 as load_number, '' as file_name, cast(0 as bigint) as file_rows,
            cast(null as timestamp) as loaded_at, cast(0 as bigint) as line_number,
            cast(0 as bigint) as arrival_order, '' as reject_kind, '' as reject_reason,
            '' as transaction_id, true as is_fraud, cast(null as timestamp) as reported_at
        where false
    """)
