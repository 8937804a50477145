"""Finds a layout's columns among a file's."""

import difflib
import re
from collections.abc import Sequence

from fraud_warehouse.ingest.fields import Field, column_key
from fraud_warehouse.refusal import Refusal

MAX_COLUMNS = 2000
HEADER_WITHIN_ROWS = 100


def likeness(row: Sequence[str], fields: list[Field]) -> int:
    """How many of the layout's columns a row names. The header is the first row that names the most."""
    return len({column_key(field.column) for field in fields if field.column} & set(map(column_key, row)))


def positions(header: Sequence[str], fields: list[Field]) -> dict[str, int]:
    """Where each field's column is. An exact name wins over one that differs in case or punctuation."""
    if len(header) > MAX_COLUMNS:
        raise Refusal(f"it has {len(header):,} columns, and the limit is {MAX_COLUMNS:,}. Export fewer.")
    if any("\0" in name for name in header):
        raise Refusal("it is not UTF-8 text. Save it as CSV UTF-8.")
    keys = [column_key(name) for name in header]
    found = {}
    for field in fields:
        if field.column is None:
            continue
        wanted = column_key(field.column)
        places = [place for place, key in enumerate(keys) if key == wanted]
        places = [place for place in places if header[place] == field.column] or places
        if len(places) > 1:
            raise Refusal(f"it has {len(places)} columns named {field.column}. Keep one.")
        if places:
            found[field.name] = places[0]

    expected = list(dict.fromkeys(str(field.column) for field in fields if field.needs_column))
    missing = [column for column in expected if column_key(column) not in keys]
    if missing:
        lack = f"it has no column {', '.join(missing)}" if found else "it has none of the columns expected"
        raise Refusal(
            f"{lack}. Expected: {', '.join(expected)}. Found: {_described(header, bool(found))}. "
            "Check the file and FRAUD_LAYOUT."
        )

    unused = {key: header[place] for place, key in enumerate(keys) if place not in found.values()}
    for field in fields:
        if field.column and field.name not in found:
            for near in difflib.get_close_matches(column_key(field.column), unused, n=1, cutoff=0.8):
                raise Refusal(
                    f"it has no column {field.column}, but has {unused[near]}. "
                    "If they are the same, spell them alike. If not, rename that column."
                )
    return found


def _described(row: Sequence[str], is_header: bool) -> str:
    if any(re.search("[\udc80-\udcff]", cell) for cell in row):
        return "bytes that are not UTF-8 text (save it as CSV UTF-8)"
    if not any(cell.strip() for cell in row):
        return "nothing, the file is empty"
    # A row of data may hold names and addresses, so it is not quoted.
    if not is_header and any(re.search(r"\d{4}|^[-\d.,\s]+$", cell) for cell in row):
        return f"no header, only a row of {len(row)} values"
    return ", ".join(cell.strip()[:60] for cell in row[:60]) + (", ..." if len(row) > 60 else "")
