"""Reads CSV and JSON Lines as text, so that every line that is not empty is accounted for."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet as pq

from fraud_warehouse.ingest import header
from fraud_warehouse.ingest.csv_rows import NOT_TEXT, Damaged, Table
from fraud_warehouse.ingest.fields import Field, column_key
from fraud_warehouse.ingest.files import InputFile
from fraud_warehouse.ingest.rows import Cells
from fraud_warehouse.ingest.values import literal, parquet, quoted
from fraud_warehouse.refusal import Refusal
from fraud_warehouse.relations import Session

MAX_LINE_CHARACTERS = 100_000
BLOCK_CHARACTERS = 16_000_000
SEPARATORS = ",;\t|"
SAMPLED_LINES = 1000


@dataclass(frozen=True)
class Block:
    first_line: int
    lines: list[str]
    is_last: bool
    is_open: bool  # no line break follows its last line


def read_csv(
    session: Session, file: InputFile, fields: list[Field], scratch: Path, max_bytes: float
) -> Cells:
    blocks = _blocks(file, max_bytes)
    first = next(blocks)
    candidates = [
        (number, separator, _roughly_split(line, separator))
        for number, line in enumerate(first.lines[: header.HEADER_WITHIN_ROWS], 1)
        for separator in SEPARATORS
    ]
    header_line, separator, names = max(
        candidates, key=lambda row: (header.likeness(row[2], fields), len(row[2]))
    )
    places = header.positions(names, fields)
    body = Block(header_line + 1, first.lines[header_line:], first.is_last, first.is_open)
    sample = body.lines[: min(SAMPLED_LINES, len(body.lines) - body.is_open)]
    table = Table(
        separator,
        names,
        {field: places[field.name] for field in fields if field.name in places},
        [_roughly_split(line, separator) for line in sample or body.lines],
    )

    schema = pa.schema({"line_number": pa.int64()} | dict.fromkeys(["reject_reason", *places], pa.string()))
    path, carried = scratch / "cells.parquet", list[str]()
    with _writer(path, schema) as writer:
        for block in chain([body], blocks):
            whole = Block(
                block.first_line - len(carried), carried + block.lines, block.is_last, block.is_open
            )
            rows, carried = _rows(whole, table, schema)
            writer.write_table(rows)
    last_line = block.first_line + len(block.lines) - 1
    open_end = (last_line, table.last_field.name) if block.is_open and table.last_field else None
    return Cells(f"from {parquet(path)}", dict.fromkeys(places, "VARCHAR"), open_end)


def _roughly_split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _rows(block: Block, table: Table, schema: pa.Schema) -> tuple[pa.Table, list[str]]:
    """The block's rows, and its last lines if they may be a row that ends in the next block."""
    lines, text = block.lines, _as_arrow(block.lines)
    is_blank = _matching(text, table.blank_line)
    is_plain = _matching(text, table.plain_line) & ~is_blank
    is_plain[len(lines) - block.is_open :] = False

    others, done, kept = [], 0, len(lines)
    for start in map(int, np.flatnonzero(~is_plain & ~is_blank)):
        if start < done:
            continue
        end = table.row_end(lines, start)
        if end is None and not block.is_last:
            kept = start
            break
        done = end or start + 1
        is_plain[start:done] = False
        try:
            cells = table.cells("\n".join(lines[start:done]), block.is_open and done == len(lines))
        except Damaged as damage:
            cells = {"reject_reason": str(damage)}
        others.append({"line_number": block.first_line + start} | cells)

    plain = np.flatnonzero(is_plain[:kept])
    parts = [pa.Table.from_pylist(others, schema)]
    if len(plain):
        columns = _split_plain("\n".join(lines[place] for place in plain), table)
        parts.append(pa.table([plain + block.first_line, pa.nulls(len(plain)), *columns], schema=schema))
    return pa.concat_tables(parts).sort_by("line_number") if others else parts[-1], lines[kept:]


def _split_plain(text: str, table: Table) -> list[pa.ChunkedArray]:
    wanted = {str(place): pa.string() for place in table.places.values()}
    rows = pyarrow.csv.read_csv(
        pa.BufferReader(text.encode()),
        pyarrow.csv.ReadOptions(column_names=list(map(str, range(table.width)))),
        pyarrow.csv.ParseOptions(delimiter=table.separator),
        pyarrow.csv.ConvertOptions(
            include_columns=list(wanted), column_types=wanted, null_values=[""], strings_can_be_null=True
        ),
    )
    return [rows[str(place)] for place in table.places.values()]


def read_jsonl(
    session: Session, file: InputFile, fields: list[Field], scratch: Path, max_bytes: float
) -> Cells:
    path, schema = scratch / "lines.parquet", pa.schema({"line_number": pa.int64(), "line": pa.string()})
    with _writer(path, schema) as writer:
        for block in _blocks(file, max_bytes):
            text = _as_arrow(block.lines)
            filled = np.flatnonzero(~_matching(text, r"^[\s\x1a]*$"))
            writer.write_table(pa.table([filled + block.first_line, text.take(filled)], schema=schema))
    objects = f"""
        select line_number,
            case when json_valid(line) and starts_with(ltrim(line), '{{') then line end as object,
            if(object is null, 'the line is not a JSON object in UTF-8', null) as reject_reason
        from {parquet(path)}
    """
    keys = f"select distinct unnest(json_keys(object)) from ({objects})"
    found = session.sql(f"{keys} order by all limit {header.MAX_COLUMNS + 1}").fetchall()
    if not found:
        raise Refusal("no line of it is a JSON object. Write one object a line, in UTF-8.")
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


def _blocks(file: InputFile, max_bytes: float) -> Iterator[Block]:
    """The file's lines, many at a time. Bytes that are not UTF-8 pass through, and reject their row."""
    with file.open(max_bytes) as stream, io.TextIOWrapper(stream, "utf-8-sig", "surrogateescape") as text:
        first_line, following, is_last = 1, "", False
        while not is_last:
            block = following + text.read(BLOCK_CHARACTERS) + text.readline(MAX_LINE_CHARACTERS + 1)
            file.check_size(stream.tell(), max_bytes)
            following = text.read(1)
            is_last = not following
            lines = block.removesuffix("\n").split("\n")
            if max(map(len, lines)) > MAX_LINE_CHARACTERS:
                raise Refusal(
                    f"it has a line of over {MAX_LINE_CHARACTERS:,} characters. Write one row a line."
                )
            yield Block(first_line, lines, is_last, not block.endswith("\n"))
            first_line += len(lines)


def _as_arrow(lines: Iterable[str]) -> pa.Array:
    return pa.array(
        [line if line.isascii() or not NOT_TEXT.search(line) else None for line in lines], pa.string()
    )


def _matching(lines: pa.Array, pattern: str) -> np.typing.NDArray[np.bool_]:
    return np.array(pc.match_substring_regex(lines.cast(pa.binary()), pattern).fill_null(False))


def _writer(path: Path, schema: pa.Schema) -> pq.ParquetWriter:
    """The file is read once and deleted, so packing it would cost more than it saves."""
    return pq.ParquetWriter(path, schema, compression="none", use_dictionary=False, write_statistics=False)
