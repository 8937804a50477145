"""Which columns a ledger takes from a file, and how each is read."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any, Literal

Layout = dict[str, Any]
Kind = Literal["id", "card", "text", "currency", "number", "time", "label"]

SQL_TYPES = {"number": "DOUBLE", "time": "TIMESTAMP", "label": "BOOLEAN"}

ROLES: dict[str, tuple[str, Kind]] = {
    "id": ("transaction_id", "id"),
    "time": ("occurred_at", "time"),
    "amount": ("amount", "number"),
    "currency": ("currency", "currency"),
    "account": ("account_id", "id"),
    "counterparty": ("counterparty_id", "id"),
    "device": ("device_id", "id"),
    "ip_address": ("ip_address", "id"),
    "place": ("place", "text"),
    "latitude": ("latitude", "number"),
    "longitude": ("longitude", "number"),
    "label": ("is_fraud", "label"),
}
LISTS: dict[str, Kind] = {"shared": "id", "categories": "text", "signals": "number"}
# Ledgers may hold loads that were read under these names, which meant the zone beside them.
ABBREVIATED_ZONES = {
    "America/Los_Angeles": ["PST"],
    "America/Phoenix": ["MST"],
    "America/Chicago": ["CST"],
    "America/Panama": ["EST"],
    "Asia/Kolkata": ["IST"],
    "Asia/Tokyo": ["JST"],
}


@dataclass(frozen=True)
class Field:
    name: str
    column: str | None  # None where the layout has no such role
    kind: Kind
    needs_value: bool = False
    needs_column: bool = True

    @property
    def sql_type(self) -> str:
        return SQL_TYPES.get(self.kind, "VARCHAR")


def column_key(name: str) -> str:
    """Headers match whatever their case, spaces and punctuation."""
    return "".join(filter(str.isalnum, name.casefold())) or name.strip()


def holds_cards(layout: Layout, column: str | None) -> bool:
    return column is not None and column_key(column) in map(column_key, layout["card_numbers"])


def transaction_fields(layout: Layout) -> list[Field]:
    mapped = [(name, layout[role], kind) for role, (name, kind) in ROLES.items()]
    mapped += [(name, column, kind) for key, kind in LISTS.items() for name, column in layout[key].items()]
    return [
        Field(
            name,
            column,
            "card" if holds_cards(layout, column) else kind,
            needs_value=column is not None
            and name in ("transaction_id", "occurred_at", "amount", "currency"),
            needs_column=column is not None and name != "is_fraud",
        )
        for name, column, kind in mapped
    ]


def label_fields(layout: Layout) -> list[Field]:
    id_kind: Kind = "card" if holds_cards(layout, layout["id"]) else "id"
    # Only their dates say how far a feed of frauds alone has got.
    needs_date = layout["labels_list_frauds_only"]
    return [
        Field("transaction_id", "transaction_id", id_kind, needs_value=True),
        Field("is_fraud", "is_fraud", "label"),
        Field("reported_at", "reported_at", "time", needs_column=needs_date, needs_value=needs_date),
    ]


def parsing_digests(layout: Layout, fields: list[Field]) -> list[str]:
    """The digest of all that decides how a file is read, then the earlier digests that it can follow.

    `time_format` and `decimal_mark` settle values that were refused before, so setting one needs no reload.
    """
    columns = sorted((field.name, column_key(field.column), field.kind) for field in fields if field.column)
    zones = [layout["time_zone"], *ABBREVIATED_ZONES.get(layout["time_zone"], [])]
    unit = [layout["time_unit"], layout["time_unit"] and layout["time_origin"]]
    return [
        short_digest(json.dumps([columns, [zone, *unit], time_format, decimal_mark]))
        for zone in zones
        for time_format in (layout["time_format"], None)
        for decimal_mark in (layout["decimal_mark"], None)
    ]


def short_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
