"""The loads that a ledger holds, and the ways in which a build could contradict them."""

from dataclasses import dataclass
from datetime import datetime
from operator import itemgetter

import pyarrow as pa

from fraud_warehouse.ingest.fields import Feed
from fraud_warehouse.refusal import Refusal
from fraud_warehouse.relations import Relation, Session, stored, to_rows

FORMAT_VERSION = 2
# What the ledger's rows say of their load.
LOAD_SCHEMA = pa.schema(
    {
        "load_id": pa.string(),
        "load_number": pa.int32(),
        "load_revision": pa.int32(),
        "file_name": pa.string(),
        "file_digest": pa.string(),
        "file_rows": pa.int64(),
        "loaded_at": pa.timestamp("us"),
        "layout_name": pa.string(),
        "parsing_digest": pa.string(),
        "load_mapping": pa.string(),
        "load_currency": pa.string(),
        "load_feed": pa.string(),
        "load_feed_kind": pa.string(),
        "hash_key_digest": pa.string(),
        "format_version": pa.int32(),
        "open_line": pa.int64(),
        "open_field": pa.string(),
        "last_label_load": pa.int32(),
    }
)


@dataclass
class Load:
    load_id: str
    load_number: int
    file_name: str
    file_digest: str
    loaded_at: datetime
    layout_name: str
    last_label_load: int | None  # the last label load that came with it or before it
    load_revision: int = 0  # rises each time that it is read again
    file_rows: int = 0
    parsing_digest: str = ""
    load_mapping: str | None = None
    load_currency: str | None = None
    load_feed: str | None = None
    load_feed_kind: str | None = None
    hash_key_digest: str | None = None
    format_version: int = FORMAT_VERSION
    open_line: int | None = None
    open_field: str | None = None
    is_complete: bool = True
    is_active: bool = True


def held_loads(earlier_loads: Relation) -> dict[str, list[Load]]:
    """By their kind: transactions or labels."""
    rows = to_rows(earlier_loads)
    if (version := max((row["format_version"] for row in rows), default=0)) > FORMAT_VERSION:
        raise Refusal(
            f"A newer fraud-warehouse wrote this warehouse (format {version}; this one reads up to "
            f"{FORMAT_VERSION}). Upgrade fraud-warehouse."
        )
    loads: dict[str, list[Load]] = {"transactions": [], "labels": []}
    for row in sorted(rows, key=itemgetter("load_number")):
        loads[row["load_kind"]].append(Load(**{name: row[name] for name in Load.__annotations__}))
    return loads


def among(loads: list[Load]) -> str:
    """SQL that is true of the ledger's rows of these loads, in their present revisions."""
    pairs = ", ".join(str(load.load_revision * 2**32 + load.load_number) for load in loads) or "null"
    return f"cast(coalesce(load_revision, 0) as bigint) * {2**32} + load_number in ({pairs})"


def check_layout_name(loads: list[Load], name: str) -> None:
    for load in loads:
        if load.layout_name != name:
            raise Refusal(
                f"This warehouse holds the layout '{load.layout_name}', not '{name}'. "
                f"Set FRAUD_LAYOUT={load.layout_name}, or set FRAUD_WAREHOUSE to another folder."
            )


def check_feeds(loads: list[Load], feeds: list[Feed]) -> None:
    names = {feed.name for feed in feeds}
    if gone := [load for load in loads if load.is_active and load.load_feed not in names]:
        ids = ", ".join(load.load_id for load in gone)
        raise Refusal(
            f"The layout no longer has the feed `{gone[0].load_feed}`, whose rows still count. Put it back, "
            f"or take them back with: dbt build --vars '{{fraud_revoke: [{ids}]}}'"
        )


def check_no_labels(label_loads: list[Load]) -> None:
    if ids := ", ".join(load.load_id for load in label_loads if load.is_active):
        raise Refusal(
            "The layout has no `id`, so rows that are read again get other ids, and the loaded label files "
            f"would name none of them. Take those back with `fraud_revoke: [{ids}]`, and label the new ids."
        )


def check_key(loads: list[Load], digest: str) -> None:
    if any(load.is_active and load.hash_key_digest not in (None, digest) for load in loads):
        raise Refusal(
            "The hash key is not the one that hashed the loaded card numbers, so no card would match its own "
            "history. Set FRAUD_HASH_KEY to the earlier key, or unset it if the warehouse made its own."
        )


def check_column_types(session: Session, ledger: object, feed: Feed) -> None:
    rows = stored(session, ledger)
    held = {} if rows is None else dict(zip(rows.columns, map(str, rows.types), strict=True))
    for field in feed.fields:
        if held.get(field.name, field.sql_type) != field.sql_type:
            raise Refusal(
                f"The warehouse holds '{field.name}' as {held[field.name]}, and the layout now makes it "
                f"{field.sql_type}. Give it a new name in the layout, as in {{new_name: {field.title}}}."
            )
