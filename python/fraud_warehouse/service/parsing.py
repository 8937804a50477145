"""A request's body becomes a typed row, by the same SQL that reads a file."""

import json
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, date, datetime
from typing import Any

import pyarrow as pa

from fraud_warehouse.ingest.card_guard import unhashed
from fraud_warehouse.ingest.cards import is_card
from fraud_warehouse.ingest.fields import Field, Layout, column_key, transaction_fields
from fraud_warehouse.ingest.rows import Cells, typed_rows
from fraud_warehouse.ingest.values import without_cards
from fraud_warehouse.service.bundle import Bundle
from fraud_warehouse.service.prepared import Prepared
from fraud_warehouse.store import Row

# The fields that hold numbers as text, and whether a comma is among them. Each shape has its own plan.
Shape = tuple[frozenset[str], bool]


class Rejection(Exception):
    """A request that gets no decision. Nothing of it is stored."""

    def __init__(self, status: int, detail: str, fields: Sequence[str | None] = ()) -> None:
        self.status, self.detail, self.fields = (
            status,
            without_cards(detail),
            [name for name in fields if name],
        )


class Number(str):
    """A JSON number, as it was written: an id of twenty digits keeps them all."""


class Pairs(list[tuple[str, Any]]):
    """A JSON object, with its repeated keys."""


def request_fields(layout: Layout) -> list[Field]:
    """The caller has no say in the label."""
    return [field for field in transaction_fields(layout) if field.column and field.name != "is_fraud"]


def holds_number(field: Field, layout: Layout) -> bool:
    return field.kind == "number" or (field.kind == "time" and bool(layout["time_unit"]))


class Parser:
    def __init__(self, bundle: Bundle, key: bytes | None) -> None:
        self.bundle, self.layout, self.key = bundle, bundle.layout, key
        self.fields = request_fields(self.layout)
        self.keys = [column_key(str(field.column)) for field in self.fields]
        self.numbers = {field.name for field in self.fields if holds_number(field, self.layout)}
        self.plans: dict[Shape, tuple[date, Prepared]] = {}
        self.unhashed = [field for field in unhashed(self.fields) if field.name not in bundle.long_id_fields]

    def parse(self, bodies: Sequence[bytes]) -> list[Row | Rejection]:
        results: dict[int, Row | Rejection] = {}
        shapes: defaultdict[Shape, list[Row]] = defaultdict(list)
        for number, body in enumerate(bodies):
            try:
                shape, cells = self._shaped(self._cells(body))
                shapes[shape].append(cells | {"line_number": number})
            except Rejection as rejection:
                results[number] = rejection
        for shape, rows in shapes.items():
            plan = self.plan(shape)
            for row in plan.run(cells=pa.Table.from_pylist(rows, plan.schemas["cells"])).to_pylist():
                number = row.pop("line_number")
                results[number] = self._fault(row) or row
        return [results[number] for number in range(len(bodies))]

    def plan(self, shape: Shape = (frozenset(), False)) -> Prepared:
        """A plan holds today's date, by which it tells what lies in the future."""
        today = datetime.now(UTC).date()
        if shape not in self.plans or self.plans[shape][0] != today:
            as_text, has_comma = shape
            doubles = self.numbers - as_text
            types = {field.name: "DOUBLE" if field.name in doubles else "VARCHAR" for field in self.fields}
            # As in a file, an amount must show its own decimal mark.
            marks = {} if has_comma else dict.fromkeys(as_text - {"amount"}, ".")
            now = f"timestamp '{today}'"
            sql = typed_rows(
                Cells("from cells", types), transaction_fields(self.layout), self.layout, self.key, marks, now
            )
            columns = {name: pa.float64() if name in doubles else pa.string() for name in types}
            schema = pa.schema({"line_number": pa.int64(), "reject_reason": pa.string()} | columns)
            self.plans[shape] = today, Prepared(sql, {"cells": schema})
        return self.plans[shape][1]

    def _cells(self, body: bytes) -> Row:
        try:
            pairs = json.loads(
                body, object_pairs_hook=Pairs, parse_float=Number, parse_int=Number, parse_constant=str
            )
        except (ValueError, RecursionError):
            pairs = None
        if not isinstance(pairs, Pairs):
            raise Rejection(422, "The body is not a JSON object.")
        given = defaultdict(list)
        for name, value in pairs:
            given[column_key(name)].append(value)

        cells, faults = {}, {}
        for field, key in zip(self.fields, self.keys, strict=True):
            values = given[key]
            if len(values) != 1:
                advice = "" if field.needs_value else ": send null if it is unknown"
                faults[field.column] = "is given twice" if values else f"is missing{advice}"
            elif isinstance(values[0], list) or not _is_unicode(values[0]):
                faults[field.column] = "is not a number, text or null"
            else:
                cells[field.name] = json.dumps(values[0]) if isinstance(values[0], bool) else values[0]
        if faults:
            raise Rejection(422, "; ".join(f"{name} {fault}" for name, fault in faults.items()), list(faults))
        return cells

    def _shaped(self, cells: Row) -> tuple[Shape, Row]:
        as_text = {name for name in self.numbers if type(cells[name]) is str}
        # The many signals change shape together, so that there are few shapes.
        if as_text & (others := self.numbers - {"amount", "occurred_at"}):
            as_text |= others
        has_comma = any("," in (cells[name] or "") for name in as_text)
        for name in self.numbers:
            if isinstance(cells[name], Number):
                # With an exponent, the point is a decimal point whatever the layout's mark.
                cells[name] = f"{float(cells[name]):.17e}" if name in as_text else float(cells[name])
        return (frozenset(as_text), has_comma), cells

    def _fault(self, row: Row) -> Rejection | None:
        layout, kind, reason = self.layout, row.pop("reject_kind"), row.pop("reject_reason")
        if kind in ("refund", "foreign_currency"):
            column = layout["amount" if kind == "refund" else "currency"]
            return Rejection(422, f"{column}: {reason}. The warehouse sets such rows aside.", [column])
        if kind:
            named = [field.column for field in self.fields if f"; {field.column} " in f"; {reason}"]
            return Rejection(422, reason, named)
        for column, given, held in [
            (layout["currency"], row["currency"], self.bundle.currency or layout["home_currency"]),
            (layout["amount"], row["currency_sign"], self.bundle.currency_sign),
        ]:
            if given and given.upper() != (held or "").upper():
                return Rejection(
                    422, f"{column} names a currency that the warehouse's amounts do not.", [column]
                )
        for field in self.unhashed:
            value = row[field.name]
            if is_card(f"{value:.0f}" if isinstance(value, float) else value or ""):
                advice = "Only the layout's `card_numbers` may, because they are stored hashed."
                return Rejection(422, f"{field.column} seems to hold a card number. {advice}", [field.column])
        return None


def _is_unicode(value: object) -> bool:
    """JSON can spell half of a surrogate pair, which is no character."""
    return not isinstance(value, str) or value.encode(errors="replace").decode() == value
