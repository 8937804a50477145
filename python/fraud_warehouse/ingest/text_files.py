"""Reads CSV and JSON Lines as text, so that every line that is not empty is accounted for.

DuckDB's reader gives no line numbers, and passes over lines that it cannot split. So it reads a copy in
which each line starts and ends with its own number. A row then says which lines it covers.
"""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count, repeat
from pathlib import Path

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.parquet as pq

from fraud_warehouse.ingest import header
from fraud_warehouse.ingest.fields import Field, column_key
from fraud_warehouse.ingest.files import InputFile
from fraud_warehouse.ingest.rows import Cells
from fraud_warehouse.ingest.values import copy_to_parquet, file_literal, literal, parquet, quoted
from fraud_warehouse.refusal import Refusal
from fraud_warehouse.relations import Session

MAX_LINE_CHARACTERS = 100_000
BLOCK_CHARACTERS = 4_000_000
SEPARATORS = ",;\t|"
FIRST, LAST = '"first line"', '"last line"'


def read_csv(
    session: Session, file: InputFile, fields: list[Field], scratch: Path, max_bytes: float
) -> Cells:
    blocks = _blocks(file, max_bytes)
    lines = next(blocks, [""])
    candidates = [
        (number, separator, next(csv.reader([line], delimiter=separator, skipinitialspace=True), []))
        for number, line in enumerate(lines[: header.HEADER_WITHIN_ROWS], 1)
        for separator in SEPARATORS
    ]
    header_line, separator, names = max(
        candidates, key=lambda row: (header.likeness(row[2], fields), len(row[2]))
    )
    places = header.positions(names, fields)

    # A quoted line break carries the numbers of the lines that it joins.
    numbers = literal(rf"[{separator}]\d+\n\d+[{separator}]")
    columns = {
        name: f"if({FIRST} = {LAST}, c{place}, regexp_replace(c{place}, {numbers}, chr(10), 'g'))"
        for name, place in places.items()
    }
    body = chain([[""] * header_line + lines[header_line:]], blocks)
    damage = f"the line does not split into the header's {len(names)} cells, or is not UTF-8 text"
    sql = _split(session, body, separator, '"', len(names), columns, damage, scratch)
    return Cells(sql, dict.fromkeys(places, "VARCHAR"))


def read_jsonl(
    session: Session, file: InputFile, fields: list[Field], scratch: Path, max_bytes: float
) -> Cells:
    damage = "the line is not a JSON object in UTF-8"
    columns = {"object": "case when json_valid(c0) and starts_with(ltrim(c0), '{') then c0 end"}
    lines = _split(session, _blocks(file, max_bytes), "\x1f", "", 1, columns, damage, scratch)
    keys = f"select distinct unnest(json_keys(object)) from ({lines})"
    found = session.sql(f"{keys} order by all limit {header.MAX_COLUMNS + 1}").fetchall()
    if not found:
        raise Refusal("no line of it is a JSON object. Write one object a line, in UTF-8.")
    reason = f"if(object is null, {literal(damage)}, null)"
    objects = f"select line_number, object, {reason} as reject_reason from ({lines})"
    return json_cells(objects, [name for (name,) in found], fields)


def json_cells(objects: str, keys: Sequence[str], fields: list[Field]) -> Cells:
    """The cells of a query with `line_number`, `reject_reason` and `object`, JSON with these keys."""
    spellings: dict[str, list[str]] = {}
    for key in keys:
        spellings.setdefault(column_key(key), []).append(key)
    groups = list(spellings.values())
    places = header.positions([group[0] for group in groups], fields)

    paths: list[str] = []
    columns = []
    for field in (field for field in fields if field.name in places):
        readings = []
        for key in groups[places[field.name]]:
            paths.append(literal("/" + key.replace("~", "~0").replace("/", "~1")))
            value = f"found[{len(paths)}]"
            # With an exponent, the point of a JSON number is a decimal point whatever the layout's mark.
            exponent = (
                rf"if(regexp_full_match({value}, '-?\d+\.\d+'), 'e0', '')" if field.kind == "number" else "''"
            )
            readings.append(f"({value} ->> '$') || {exponent}")
        columns.append(f"coalesce({', '.join(readings)}) as {quoted(field.name)}")
    extracted = f"select *, json_extract(object, [{', '.join(paths)}]) as found from ({objects})"
    sql = f"select line_number, reject_reason, {', '.join(columns)} from ({extracted})"
    return Cells(sql, dict.fromkeys(places, "VARCHAR"))


def _blocks(file: InputFile, max_bytes: float) -> Iterator[list[str]]:
    """The file's lines, many at a time. Bytes that are not UTF-8 pass through for DuckDB to turn down."""
    with file.open(max_bytes) as stream, io.TextIOWrapper(stream, "utf-8-sig", "surrogateescape") as text:
        while block := text.read(BLOCK_CHARACTERS) + text.readline(MAX_LINE_CHARACTERS + 1):
            file.check_size(stream.tell(), max_bytes)
            lines = block.removesuffix("\n").split("\n")
            if max(map(len, lines)) > MAX_LINE_CHARACTERS:
                raise Refusal(
                    f"it has a line of over {MAX_LINE_CHARACTERS:,} characters. Write one row a line."
                )
            yield lines


def _split(
    session: Session,
    blocks: Iterator[list[str]],
    separator: str,
    quote: str,
    width: int,
    columns: Mapping[str, str],
    damage: str,
    scratch: Path,
) -> str:
    """SQL for the `columns` of each row, which are expressions over c0, c1..., and for each damaged line."""
    copy, rows = scratch / "numbered.txt", scratch / "rows.parquet"
    is_filled = _write_numbered(blocks, separator, copy)
    types = ", ".join(
        [f"{FIRST}: 'bigint'", *(f"c{n}: 'varchar'" for n in range(width)), f"{LAST}: 'bigint'"]
    )
    split = f"""
        select {FIRST}, {LAST}, {", ".join(f"{sql} as {quoted(name)}" for name, sql in columns.items())}
        from read_csv(
            {file_literal(copy)}, columns = {{{types}}}, header = false, auto_detect = false,
            delim = {literal(separator)}, quote = {literal(quote)}, escape = {literal(quote)},
            ignore_errors = true, hive_partitioning = false
        )
        where {FIRST} between 1 and {LAST} and {LAST} < {len(is_filled)}
    """
    session.execute(copy_to_parquet(split, rows))
    copy.unlink()

    first, last = session.sql(f"select {FIRST}, {LAST} from {parquet(rows)}").fetchnumpy().values()
    edges = len(is_filled) + 1
    rows_over_line = np.cumsum(np.bincount(first, minlength=edges) - np.bincount(last + 1, minlength=edges))
    damaged, empty = scratch / "damaged.parquet", scratch / "empty.parquet"
    pq.write_table(pa.table({"line_number": np.flatnonzero(is_filled & (rows_over_line[:-1] == 0))}), damaged)
    pq.write_table(pa.table({"line_number": first[~is_filled[first] & (first == last)]}), empty)
    return f"""
        select {FIRST} as line_number, {", ".join(map(quoted, columns))}, null as reject_reason
        from {parquet(rows)} anti join {parquet(empty)} as empty on {FIRST} = empty.line_number
        union all by name
        select line_number, {literal(damage)} as reject_reason from {parquet(damaged)}
    """


def _write_numbered(blocks: Iterator[list[str]], separator: str, copy: Path) -> npt.NDArray[np.bool_]:
    """Returns, by line number, whether the line holds more than separators, quotes and spaces."""
    is_filled = [np.zeros(1, bool)]
    numbered = f"{{0}}{separator}{{1}}{separator}{{0}}\n".format
    with copy.open("w", encoding="utf-8", errors="surrogateescape", newline="") as target:
        for lines in blocks:
            target.write("".join(map(numbered, count(sum(map(len, is_filled))), lines)))
            is_filled.append(
                np.fromiter(map(bool, map(str.strip, lines, repeat(f'{separator}" \t\x1a'))), bool)
            )
    return np.concatenate(is_filled)
