"""Finds card numbers in the columns that are not stored hashed.

One long number in ten passes the Luhn check by chance. So a number that passes is taken for a card unless
its column shows, by long numbers that fail, that it holds ids of that kind.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from fraud_warehouse.ingest import values
from fraud_warehouse.ingest.cards import LONG_NUMBER, is_card
from fraud_warehouse.ingest.cells import Cells
from fraud_warehouse.ingest.fields import Field
from fraud_warehouse.ingest.values import literal, quoted
from fraud_warehouse.refusal import Refusal
from fraud_warehouse.relations import Session, stored

SAMPLED_NUMBERS = 20_000
SAMPLED_ROWS = 10_000
# Above the tenth that pass by chance, as ids are not quite random.
CHANCE_SHARE, UNLIKELY = 0.15, 0.001
SPACED = "[0-9]{4} [0-9]{4,6} [0-9]{4}"
ADVICE = "List it under `card_numbers` in the layout, so that it is stored hashed."


def unhashed(fields: Iterable[Field]) -> list[Field]:
    """The amount and the coordinates have limits that no card number fits."""
    return [
        field
        for field in fields
        if field.is_mapped
        and field.kind in ("id", "text", "number")
        and field.name not in ("amount", "latitude", "longitude")
    ]


def without_card_rows(
    session: Session, cells: Cells, fields: list[Field], has_long_ids: Callable[[Field], bool]
) -> tuple[Cells, set[str]]:
    """Refuse a column of cards, and reject the row of a stray one. Also gives the fields with long ids."""
    watched = {}
    for field in (field for field in unhashed(fields) if field.name in cells.types):
        watched[field.name] = field, _long_cell(field, cells.types[field.name])
        # A formula may join a card to other text, where it no longer looks like one.
        for cell in (cell for cell in field.inputs if cell.owner and field.kind != "number"):
            name, result = quoted(cell.name), f"cast({quoted(field.name)} as varchar)"
            digits = [f"regexp_replace({text}, '[^0-9]', '', 'g')" for text in (result, name)]
            is_within = (
                f"if(strlen({name}) >= 13 and {result} <> {name}, contains({', '.join(digits)}), false)"
            )
            watched[cell.name] = field, f"case when {is_within} then {_long_cell(cell, 'VARCHAR')} end"
    found = _long_numbers(session, cells.kept, {name: sql for name, (_, sql) in watched.items()})

    reasons = []
    for name, (numbers, rows) in found.items():
        field, cell_sql = watched[name]
        # Among words, a number that is spaced as a card is one, whatever other numbers stand there.
        spaced = [number for number in numbers if field.kind == "text" and re.search(SPACED, number)]
        if is_spaced := any(map(is_card, spaced)):
            numbers = spaced
        cards = [number for number in numbers if is_card(number)]
        if not cards:
            continue
        from scipy.special import bdtrc  # slow to import, and most files have no card

        digits_only = sum(number.isdigit() or not number.isalnum() for number in numbers)
        if bdtrc(len(cards) - 1, digits_only, CHANCE_SHARE) < UNLIKELY:
            advice = "Leave it out of the layout." if field.kind == "number" else ADVICE
            raise Refusal(f"its column {field.title} seems to hold card numbers. {advice}")
        others = len(numbers) - len(cards)
        if others >= len(cards) and (others >= 3 or 2 * rows > session.sql(f"from {cells.kept}").shape[0]):
            continue
        if is_spaced or not has_long_ids(field):
            reason = f"{field.title} seems to hold a card number, which only the layout's `card_numbers` may"
            is_stray = f"list_has_any({_numbers_in(cell_sql)}, [{', '.join(map(literal, cards))}])"
            reasons.append(f"case when {is_stray} then {literal(reason)} end")
    if reasons:
        reason = f"coalesce(reject_reason, {', '.join(reasons)})"
        cells = replace(cells, sql=f"select * replace ({reason} as reject_reason) from ({cells.sql})")
    return cells, {watched[name][0].name for name in _not_all_cards(found)}


def with_long_ids(session: Session, table: object, fields: list[Field]) -> list[str]:
    """The fields in which a ledger's latest rows have long numbers that are no cards."""
    rows = stored(session, table)
    held = [field for field in unhashed(fields) if rows is not None and field.name in rows.columns]
    if not held:
        return []
    columns = ", ".join(quoted(field.name) for field in held)
    # A sort would carry every column of every row.
    orders = f"select arrival_order from {table} order by arrival_order desc limit {SAMPLED_ROWS}"
    ((first,),) = session.sql(f"select min(arrival_order) from ({orders})").fetchall()
    latest = f"(select {columns} from {table} where arrival_order >= {first or 0})"
    cells = {field.name: _long_cell(field, field.sql_type) for field in held}
    return _not_all_cards(_long_numbers(session, latest, cells))


def _not_all_cards(found: Mapping[str, tuple[list[str], int]]) -> list[str]:
    return [name for name, (numbers, _) in found.items() if not all(map(is_card, numbers))]


def _long_numbers(session: Session, table: str, named: Mapping[str, str]) -> dict[str, tuple[list[str], int]]:
    """For each field that has long numbers, a sample of the distinct ones and how many rows have one."""
    if not named:
        return {}
    cells = ", ".join(f"{sql} as {quoted(name)}" for name, sql in named.items())
    found = session.sql(f"""
        select field, min_by(number, hash(number), {SAMPLED_NUMBERS}), sum(copies)
        from (
            select field, number, count(*) as copies
            from (
                select field, unnest({_numbers_in("cell")}) as number
                from (unpivot (select {cells} from {table}) on columns(*) into name field value cell)
            )
            group by all
        )
        group by field order by field
    """).fetchall()
    return {name: (numbers, rows) for name, numbers, rows in found}


def _numbers_in(text: str) -> str:
    return f"regexp_extract_all({values.text(values.trimmed(text))}, {literal(LONG_NUMBER)})"


def _long_cell(field: Field, sql_type: str) -> str:
    """SQL for a cell as text if it may hold a long number, else null."""
    cell = quoted(field.name)
    if sql_type == "VARCHAR":
        is_long = f"strlen({cell}) >= 13"
        if field.kind == "number":  # most signals are small fractions, which need no closer look
            is_long += f" and (strpos({cell}, '.') not between 1 and 4 or contains({cell}, 'e'))"
    elif values.is_numeric(sql_type):
        is_long = f"abs(cast({cell} as double)) between 1e12 and 1e19"
        cell = f"cast(cast({cell} as hugeint) as varchar)"
    else:
        cell = f"cast({cell} as varchar)"
        is_long = f"strlen({cell}) >= 13"
    return f"case when {is_long} then {cell} end"
