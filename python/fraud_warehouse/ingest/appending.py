"""Typed rows become the ledger's: with ids, without those that it holds, and in the home currency."""

from dataclasses import asdict, dataclass, replace

import pyarrow as pa
import pyarrow.dataset as ds
from duckdb import DuckDBPyRelation

from fraud_warehouse.ingest.cards import key_digest
from fraud_warehouse.ingest.currencies import converted, home_currency
from fraud_warehouse.ingest.fields import Feed
from fraud_warehouse.ingest.history import FORMAT_VERSION, LOAD_SCHEMA, Load, among
from fraud_warehouse.ingest.intake import Entry
from fraud_warehouse.ingest.known import without_known
from fraud_warehouse.ingest.made_ids import with_made_ids
from fraud_warehouse.ingest.mappings import Plan
from fraud_warehouse.ingest.rereading import borrowed, borrowing_loads
from fraud_warehouse.ingest.rows import row_schema
from fraud_warehouse.ingest.values import quoted
from fraud_warehouse.relations import Session, stored

# A row with no line is a note, which stands for `noted_rows` that were known or left out.
NOTES = dict.fromkeys(["noted_rows", "noted_from", "noted_through"], pa.int64()) | {
    "noted_last_at": pa.timestamp("us")
}
LOAD_TABLE = pa.schema(
    [*LOAD_SCHEMA, ("known", pa.string()), ("is_active", pa.bool_()), ("first_line", pa.int64())]
)


@dataclass(frozen=True)
class Addition:
    """What a build adds to a ledger."""

    session: Session
    feed: Feed
    entries: list[Entry]
    rows: str
    first_lines: dict[int, int | None]

    def relation(self, last_label_load: int) -> DuckDBPyRelation:
        loads = [
            asdict(entry.load)
            | {"first_line": self.first_lines[entry.load.load_number]}
            | ({} if entry.load.load_revision else {"last_label_load": last_label_load})
            for entry in self.entries
        ]
        self.session.register(f"new_{self.feed.tag}", pa.Table.from_pylist(loads, LOAD_TABLE))
        # The mapping is long, so one row of each load has it.
        mapping = "if(line_number is not distinct from first_line, load_mapping, null) as load_mapping"
        own = [name for name in _schema(self.feed).names if name not in ("load_number", "the id")]
        return self.session.sql(f"""
            select {", ".join(mapping if name == "load_mapping" else name for name in LOAD_SCHEMA.names)},
                cast(load_number as bigint) * {2**32} + line_number as arrival_order,
                {", ".join(map(quoted, own))}
            from ({self.rows}) inner join new_{self.feed.tag} using (load_number)
        """)


def no_addition(session: Session, feed: Feed) -> Addition:
    session.register(f"no_{feed.tag}", _schema(feed).empty_table())
    return Addition(session, feed, [], f"from no_{feed.tag}", {})


def addition(
    session: Session,
    ledger: object,
    loads: list[Load],
    plan: Plan,
    entries: list[Entry],
    typed: ds.Dataset,
    key: bytes | None,
    rates: pa.Table | None = None,
) -> Addition:
    feed = plan.feed
    nothing = no_addition(session, feed)
    if not entries and not plan.is_reread:
        return nothing
    empty = nothing.rows
    session.register(f"typed_{feed.tag}", typed)
    rows = f"from typed_{feed.tag} union all by name {empty}"
    # The ledger lacks the columns that it has not needed yet.
    session.register(f"no_loads_of_{feed.tag}", LOAD_SCHEMA.empty_table())
    parts = [empty, f"from no_loads_of_{feed.tag}", "select null::bigint as arrival_order limit 0"]
    parts += [f"from {ledger}"] * (stored(session, ledger) is not None)
    held = f"({' union all by name '.join(f'({part})' for part in parts)})"

    for entry in entries:
        if entry.known == "dropped":
            rows = _in_time_order(session, rows, feed, entry.load.load_number)
    read = {entry.load.load_number for entry in entries}
    unread = [load for load in loads if load.is_complete and load.load_number not in read]
    if not feed.fields[0].is_mapped:
        rows = with_made_ids(session, rows, f"from {held} where {among(unread)}", feed)
    if feed.event_kind == "refund" and feed.files is None:
        active = [load for load in unread if load.is_active]
        rows = _with_refunds_undone(rows, f"from {held} where {among(active)}")
    if plan.is_reread:
        others = borrowing_loads(session, held, loads, read)
        rows = f"({rows}) union all by name ({borrowed(session, held, others, rows, plan)})"
        entries = [
            *entries,
            *(Entry(replace(each, load_revision=each.load_revision + 1), "stored") for each in others),
        ]

    added = {entry.load.load_number for entry in entries}
    staying = [load for load in loads if load.is_complete and load.load_number not in added]
    if len(staying) + len(entries) > 1 and any(entry.known != "stored" for entry in entries):
        every = [*map(asdict, staying), *(asdict(entry.load) | {"known": entry.known} for entry in entries)]
        session.register(f"loads_of_{feed.tag}", pa.Table.from_pylist(every, LOAD_TABLE))
        rows = without_known(
            session, rows, f"from {held} where {among(staying)}", f"loads_of_{feed.tag}", feed
        )
    if feed.where:
        rows = _with_left_out_noted(rows)
    if rates is not None:
        counted = f"from {held} where {among([load for load in staying if load.is_active])}"
        rows = converted(session, rows, counted, feed.layout, rates)

    sizes = f"select load_number, min(line_number), sum(coalesce(noted_rows, 1)) from ({rows}) group by 1"
    found = session.sql(sizes).fetchall()
    first_lines, counts = ({row[0]: row[place] for row in found} for place in (1, 2))
    entries = [
        entry for entry in entries if entry.known != "dropped" or first_lines.get(entry.load.load_number)
    ]
    for load in (entry.load for entry in entries):
        load.file_rows, load.format_version = counts[load.load_number], FORMAT_VERSION
        load.load_currency, load.load_feed, load.load_feed_kind = (
            home_currency(feed.layout),
            feed.name,
            feed.event_kind,
        )
        if load.is_active:
            load.parsing_digest, load.load_mapping = plan.digest, plan.stored
            load.hash_key_digest = key_digest(key) if key else None
    return Addition(session, feed, entries, rows, first_lines) if entries else nothing


def _schema(feed: Feed) -> pa.Schema:
    more = (
        {"load_number": pa.int32()} | NOTES | ({"unconverted_amount": pa.float64()} if feed.identity else {})
    )
    return pa.schema([*row_schema(feed), *more.items()])


def _in_time_order(session: Session, rows: str, feed: Feed, load_number: int) -> str:
    """A model's rows come in no order of their own."""
    order = f"{feed.moment}, transaction_id, content_digest, is_fraud nulls last, reject_reason"
    session.execute(f"""
        create or replace temp table order_of_{feed.tag} as
        select load_number, line_number, row_number() over (order by {order}) as "the place"
        from ({rows}) where load_number = {load_number}
    """)
    return f"""
        select * exclude ("the place") replace (coalesce("the place", line_number) as line_number)
        from (from ({rows}) left join order_of_{feed.tag} using (load_number, line_number))
    """


def _with_refunds_undone(rows: str, held: str) -> str:
    """A running total of refunds that the `where` no longer picks has gone back to 0."""
    totals = f"""
        select transaction_id, min(load_number) as first_load, max(reported_at) as reported_at
        from (({held}) union all by name ({rows})) where event_id = transaction_id group by transaction_id
    """
    undone = f"""
        select load_number, min(line_number) as line_number, totals.transaction_id,
            totals.transaction_id as event_id, max(totals.reported_at) as reported_at, 0e0 as amount
        from ({rows}) as lines
        inner join ({totals}) as totals on lines."the id" = totals.transaction_id and first_load < load_number
        group by load_number, totals.transaction_id
        having bool_and(reject_kind is not distinct from 'left_out')
    """
    return f"from ({rows}) anti join ({undone}) using (load_number, line_number) union all by name ({undone})"


def _with_left_out_noted(rows: str) -> str:
    return f"""
        from ({rows}) where reject_kind is distinct from 'left_out'
        union all by name
        select load_number, reject_kind, reject_reason, sum(coalesce(noted_rows, 1))::bigint as noted_rows
        from ({rows}) where reject_kind = 'left_out' group by all
    """
