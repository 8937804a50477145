"""A table of cells becomes typed rows with reject reasons. Every way in shares this one select."""

from collections.abc import Mapping
from dataclasses import dataclass

from fraud_warehouse.ingest import times, values
from fraud_warehouse.ingest.cards import card_token
from fraud_warehouse.ingest.fields import Field, Layout
from fraud_warehouse.ingest.values import literal, quoted

# The other kinds (refund, foreign_currency, no_label) are sound rows that are set aside.
UNREADABLE_KINDS = ["unreadable", "ambiguous", "future"]

LIMITS = {"latitude": 90, "longitude": 180, "amount": 1e13}
SIGNAL_LIMIT = 1e19  # a product of two still fits the 32-bit floats that models use
LONGEST_CELL = 500


@dataclass(frozen=True)
class Cells:
    """A query with `line_number`, `reject_reason` (null if the row is whole) and the fields in `types`."""

    sql: str
    types: Mapping[str, str]
    # The last line and the field that ends it, where no line break shows that the value is whole.
    open_end: tuple[int, str] | None = None


@dataclass(frozen=True)
class Reading:
    value: str
    is_unread: str = "false"
    cause: str = "null"


def typed_rows(
    cells: Cells,
    fields: list[Field],
    layout: Layout,
    key: bytes | None = None,
    seen_marks: Mapping[str, str | None] | None = None,
    now: str = "now()",
) -> str:
    """SQL for `line_number`, `reject_kind`, `reject_reason` and every field. A rejected row has no values.

    Transactions also get `currency_sign`, `content_digest` and `is_bare_date`. Where the layout has no id,
    `transaction_id` is null, for the caller to fill with `made_id`.
    """
    present = [field for field in fields if field.name in cells.types]
    marks = seen_marks or {}
    readings = {
        field.name: _reading(field, cells.types[field.name], layout, key, marks.get(field.name))
        for field in present
    }
    prepared = [f"{_prepared(field, cells.types[field.name])} as {_cell(field)}" for field in present]
    parsed = [
        f"cast({readings[field.name].value if field in present else 'null'} as {field.sql_type})"
        f" as {quoted(field.name)}"
        for field in fields
    ]
    kept = {field.name: quoted(field.name) for field in fields}
    if "amount" in cells.types:
        sign = f"nullif(regexp_extract(\"cell amount\", {literal(values.CURRENCY_SIGN)}), '')"
        kept["currency_sign"] = sign if cells.types["amount"] == "VARCHAR" else "cast(null as varchar)"
        kept["content_digest"] = _content_digest(fields)
        kept["is_bare_date"] = times.is_bare_date('"cell occurred_at"', cells.types["occurred_at"], layout)

    faults = ", ".join(_fault(field, readings[field.name]) for field in present)
    verdicts = " ".join(
        f"when {condition} then ({literal(kind)}, {reason})"
        for kind, condition, reason in _verdicts(present, cells.types, layout, now)
    )
    outputs = ", ".join(
        f'if("the verdict" is null, {sql}, null) as {quoted(name)}' for name, sql in kept.items()
    )
    return f"""
        with prepared as (select line_number, reject_reason, {", ".join(prepared)} from ({cells.sql})),
        parsed as (select *, {", ".join(parsed)} from prepared),
        checked as (
            select *,
                coalesce(reject_reason, nullif(left(concat_ws('; ', {faults}), 500), '')) as "the faults"
            from parsed
        ),
        judged as (select *, case {verdicts} end as "the verdict" from checked)
        select line_number, "the verdict"[1] as reject_kind, "the verdict"[2] as reject_reason, {outputs}
        from judged
    """


def made_id(content_digest: str, occurrence: str) -> str:
    """SQL for the id of the nth row with this content in its file."""
    return f"{content_digest} || '-' || {occurrence}"


def _cell(field: Field) -> str:
    return quoted(f"cell {field.name}")


def _is_kept_typed(field: Field, sql_type: str) -> bool:
    """Other types go through their text: a 32-bit 12.34 then equals the 12.34 of a CSV file."""
    if field.kind == "time":
        return sql_type.startswith(("TIMESTAMP", "DATE"))
    if field.kind == "number":
        return sql_type == "DOUBLE" or sql_type.endswith(("INT", "INTEGER"))
    return field.kind == "label" and sql_type == "BOOLEAN"


def _prepared(field: Field, sql_type: str) -> str:
    column = quoted(field.name)
    if _is_kept_typed(field, sql_type):
        return f"if(isnan({column}), null, {column})" if sql_type == "DOUBLE" else column
    if sql_type in ("DOUBLE", "FLOAT") and field.kind in ("id", "card"):
        exact_below = 2**53 if sql_type == "DOUBLE" else 2**24
        return f"if(abs({column}) < {exact_below}, cast({column} as varchar), printf('%e', {column}))"
    if sql_type.startswith("DECIMAL") and field.kind != "number":
        return rf"regexp_replace(cast({column} as varchar), '\.0*$|(\.\d*[1-9])0+$', '\1')"
    if sql_type != "VARCHAR":
        column = f"cast({column} as varchar)"
    return column if field.kind == "number" else values.trimmed(column)


def _reading(field: Field, sql_type: str, layout: Layout, key: bytes | None, mark: str | None) -> Reading:
    cell, name = _cell(field), quoted(field.name)
    is_typed = _is_kept_typed(field, sql_type)
    is_filled = f"{cell} is not null" if is_typed else f"not {values.is_blank(cell)}"
    is_unread = f"if({name} is null, {is_filled}, false)"

    if field.kind == "number":
        return _number_reading(field, sql_type, layout, mark, is_unread)
    if field.kind == "label":
        return Reading(cell if is_typed else values.label(cell), is_unread, "'is not a label such as 1 or 0'")
    if field.kind == "time":
        value = times.moment(cell, layout, mark)
        if sql_type.startswith(("TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ")):
            value = f"try({times.at_utc(f'cast({cell} as timestamptz)')})"
        elif is_typed:
            value = f"try({times.in_utc(f'cast({cell} as timestamp)', layout)})"
        elif sql_type != "VARCHAR" and layout["time_unit"]:
            value = times.elapsed(f"try_cast({cell} as double)", layout)
        if field.name == "reported_at":
            # A report with no clock time may have come late in its day, so nothing on that day knows of it.
            value = f"({value} + to_seconds(if({times.is_bare_date(cell, sql_type, layout)}, 86399, 0)))"
        return Reading(value, f"{is_unread} or {name} < timestamp '1970-01-01'", _time_cause(field, layout))

    markers = values.NO_TEXT if field.kind == "text" else values.NO_VALUE
    value = f"if({values.one_of(f'lower({cell})', markers)}, null, {values.text(cell)})"
    if field.kind in ("text", "currency"):
        return Reading(value if field.kind == "text" else f"upper({value})")
    if field.kind == "card":
        assert key is not None, "a layout with card numbers needs the hash key"
        value = card_token(value, key)
    is_rounded = f"if(contains({cell}, '+'), {values.matches(cell, values.ROUNDED_ID)}, false)"
    cause = "'was rounded to scientific notation, as spreadsheets do: export the column as text'"
    return Reading(value, is_rounded, cause)


def _number_reading(field: Field, sql_type: str, layout: Layout, mark: str | None, is_unread: str) -> Reading:
    cell, name, limit = _cell(field), quoted(field.name), LIMITS.get(field.name, SIGNAL_LIMIT)
    value, cause = values.plain_number(cell), "'is not a number'"
    if _is_kept_typed(field, sql_type):
        value = f"cast({cell} as double)"
    elif sql_type == "VARCHAR":
        value = values.number(cell, layout["decimal_mark"], mark)
        if layout["decimal_mark"]:
            cause = literal(f"is not a number with the decimal mark '{layout['decimal_mark']}'")
        elif mark is None:
            advice = literal("can be read two ways: set `decimal_mark` in the layout")
            cause = f"if({values.is_ambiguous(cell)}, {advice}, {cause})"
    # Adding zero turns -0.0 into 0.0, which has other bits.
    return Reading(
        f"{value} + cast(0 as double)",
        f"{is_unread} or abs({name}) > {limit}",
        f"if({name} is null, {cause}, 'is out of range')",
    )


def _time_cause(field: Field, layout: Layout) -> str:
    cell = f"cast({_cell(field)} as varchar)"
    if layout["time_format"]:
        cause = literal(f"does not fit the layout's time_format '{layout['time_format']}'")
    else:
        two_ways = "has day and month in an order that can be read two ways: set `time_format` in the layout"
        other = "is not a time such as 2024-01-31 23:59:00: mend it, or set `time_format` or `time_unit`"
        cause = f"if({values.matches(cell, times.DAY_OR_MONTH_FIRST)}, {literal(two_ways)}, {literal(other)})"
    zone = f"names a zone that is not one of the layout's time_zone, {layout['time_zone']}"
    known = "|".join(times.zone_offsets(layout["time_zone"]))
    return f"""case
        when {quoted(field.name)} is not null then 'is before 1970'
        when {values.matches(cell, ".*:.* [A-Z]{3,5}")} and not {values.matches(cell, f".* ({known})")}
            then {literal(zone)}
        else {cause} end"""


def _fault(field: Field, reading: Reading) -> str:
    column, cell = literal(f"{field.column} "), _cell(field)
    value = "" if field.kind == "card" else f"{values.shown(cell)} || ' ' || "
    cases = [f"when {reading.is_unread} then {column} || {value}{reading.cause}"]
    if field.kind in ("id", "card", "text", "currency"):
        # Such a value may be other rows, swallowed by a stray quote. So none of it is shown.
        cases[:0] = [
            f"when regexp_matches({cell}, '{values.LINE_BREAK}') then {column} || 'spans several lines'",
            f"when length({cell}) > {LONGEST_CELL} then {column} || 'has over {LONGEST_CELL} characters'",
        ]
    if field.needs_value:
        cases.append(f"when {quoted(field.name)} is null then {column} || 'is empty'")
    return f"case {' '.join(cases)} end"


def _verdicts(
    fields: list[Field], types: Mapping[str, str], layout: Layout, now: str
) -> list[tuple[str, str, str]]:
    """Each reason to keep a row out, as kind, condition and message. The first that holds is given."""
    faults = '"the faults"'
    verdicts = [
        ("ambiguous", f"contains({faults}, 'set `decimal_mark`')", faults),
        ("unreadable", f"{faults} is not null", faults),
    ]
    after_tomorrow = f"date_trunc('day', {times.at_utc(now)}) + interval 2 day"
    for field in fields:
        if field.kind == "time":
            reason = f"{literal(field.column)} || ' is in the future: ' || {quoted(field.name)}"
            verdicts.append(("future", f"{quoted(field.name)} >= {after_tomorrow}", reason))
    if "amount" not in types:
        return [
            *verdicts,
            ("no_label", "is_fraud is null", "'is_fraud is empty, so the label stays as it was'"),
        ]
    if layout["home_currency"]:
        home = literal(layout["home_currency"].upper())
        reason = f"'the currency is ' || {values.shown('currency')} || ', not ' || {home}"
        verdicts.append(("foreign_currency", f"currency <> {home}", reason))
    return [*verdicts, ("refund", "amount < 0", "'a refund: the amount is negative'")]


def _content_digest(fields: list[Field]) -> str:
    """Stored ids depend on this, so it hashes the bits of numbers and not an engine's way to print them."""
    parts = []
    for field in sorted(fields, key=lambda field: field.name):
        name = quoted(field.name)
        if field.column is None or field.name in ("transaction_id", "is_fraud"):
            continue
        if field.kind in ("number", "time"):
            bits = name if field.kind == "number" else f"epoch_us({name})"
            parts.append(f"coalesce(cast(cast({bits} as bit) as blob), unhex('ffffffffffffffff'))")
        else:
            parts.append(f"encode(coalesce(strlen({name}) || ':' || {name}, '-'))")
    return f"left(md5({_joined(parts)}), 24)"


def _joined(parts: list[str]) -> str:
    """Concatenate as a balanced tree, which copies less and stays within the parser's depth limit."""
    middle = len(parts) // 2
    return f"({_joined(parts[:middle])} || {_joined(parts[middle:])})" if middle else parts[0]
