"""Reads Parquet files, workbooks and relations, whose cells have types of their own."""

import re
import zipfile
from collections.abc import Collection
from datetime import date, datetime
from pathlib import Path
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from fraud_warehouse.ingest import header
from fraud_warehouse.ingest.fields import Field
from fraud_warehouse.ingest.files import InputFile
from fraud_warehouse.ingest.rows import Cells
from fraud_warehouse.ingest.values import file_literal, literal, parquet, quoted
from fraud_warehouse.refusal import Refusal
from fraud_warehouse.relations import Session

MAX_WORKBOOK_BYTES = 1e9  # unpacked; a workbook is read in memory
MAX_SHEET_CELLS = 50_000_000
EXACT_IN_A_SPREADSHEET = 1e15


def relation_cells(
    session: Session, table: str, line_number: str, fields: list[Field], in_utc: Collection[str] = ()
) -> Cells:
    """The cells of any table expression, numbered by the SQL in `line_number`.

    `in_utc` names columns of times that are in UTC, though their type has no zone.
    """
    relation = session.sql(f"select * from {table}")
    columns, types, faults = [], {}, ["null"]
    for name, place in header.positions(relation.columns, fields).items():
        source = relation.columns[place]
        cell, types[name] = quoted(source), str(relation.types[place])
        if source in in_utc:
            cell, types[name] = f"timezone('UTC', {cell})", "TIMESTAMP WITH TIME ZONE"
        elif types[name] == "BLOB":  # Hive and Impala write text without marking it as such
            cell, types[name] = f"try(decode({cell}))", "VARCHAR"
            is_unread = f"{quoted(source)} is not null and {cell} is null"
            faults.append(f"case when {is_unread} then {literal(source)} || ' is not UTF-8 text' end")
        columns.append(f"{cell} as {quoted(name)}")
    reason = f"cast(coalesce({', '.join(faults)}) as varchar) as reject_reason"
    return Cells(f"select {line_number} as line_number, {reason}, {', '.join(columns)} from {table}", types)


def read_parquet(
    session: Session, file: InputFile, fields: list[Field], scratch: Path, max_bytes: float
) -> Cells:
    path = _unpacked(file, scratch, max_bytes)
    # Spark and Hive write instants as INT96.
    instants = session.sql(f"select name from parquet_schema({file_literal(path)}) where type = 'INT96'")
    in_utc = [name for (name,) in instants.fetchall()]
    return relation_cells(session, parquet(path), "file_row_number + 1", fields, in_utc)


def read_xlsx(
    session: Session, file: InputFile, fields: list[Field], scratch: Path, max_bytes: float
) -> Cells:
    rows, header_line = _sheet(file, _unpacked(file, scratch, max_bytes), fields, max_bytes)
    places = header.positions([str(cell) for cell in rows[header_line - 1]], fields)
    filled = {
        number: row
        for number, row in enumerate(rows[header_line:], header_line + 1)
        if any(str(cell).strip() for cell in row)
    }
    # A sheet gives midnight as a bare date. Among times of day, it is one.
    if (place := places.get("occurred_at")) is not None and any(
        isinstance(row[place], datetime) for row in filled.values()
    ):
        for row in (row for row in filled.values() if type(row[place]) is date):
            row[place] = f"{row[place]} 00:00:00"
    columns = {
        field.name: pa.array(
            [_cell_text(row[places[field.name]], field) for row in filled.values()], pa.string()
        )
        for field in fields
        if field.name in places
    }
    path = scratch / "sheet.parquet"
    pq.write_table(pa.table({"line_number": pa.array(list(filled), pa.int64()), **columns}), path)
    sql = f"select *, null as reject_reason from {parquet(path)}"
    return Cells(sql, dict.fromkeys(places, "VARCHAR"))


def _sheet(
    file: InputFile, path: Path, fields: list[Field], max_bytes: float
) -> tuple[list[list[object]], int]:
    """The rows of the one sheet that has the layout's columns, and the number of its header row."""
    from python_calamine import CalamineError, CalamineWorkbook

    _check_workbook_size(file, path, max_bytes)
    sheets: dict[str, list[list[object]]] = {}
    try:
        with CalamineWorkbook.from_path(path) as workbook:
            for name in workbook.sheet_names:
                sheets[name] = [
                    list(row)
                    for row in workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(False)
                ] or [[]]
    except CalamineError as error:
        raise Refusal("it is not a workbook that can be opened. Save it again as xlsx or CSV.") from error
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # how the reader's Rust code gives up on such a date
            raise
        raise Refusal(
            f"in the sheet {name}, a cell that is formatted as a date holds a number far too large for one. "
            "Mend that cell, or save the sheet as CSV."
        ) from error

    scores = {
        name: [
            header.likeness([str(cell) for cell in row], fields) for row in rows[: header.HEADER_WITHIN_ROWS]
        ]
        for name, rows in sheets.items()
    }
    best = max(scores, key=lambda name: max(scores[name]))
    needed = header.likeness([str(field.column) for field in fields if field.needs_column], fields)
    if len(tables := [name for name in scores if max(scores[name]) >= needed]) > 1:
        raise Refusal(f"the sheets {', '.join(tables)} all have the layout's columns. Save each as a file.")
    return sheets[best], scores[best].index(max(scores[best])) + 1


def _check_workbook_size(file: InputFile, path: Path, max_bytes: float) -> None:
    with zipfile.ZipFile(path) as archive:
        unpacked_bytes = sum(member.file_size for member in archive.infolist())
        if unpacked_bytes > MAX_WORKBOOK_BYTES:
            raise Refusal(f"it unpacks to over {MAX_WORKBOOK_BYTES / 1e9:g} GB. Save it as CSV.")
        file.check_size(unpacked_bytes, max_bytes)
        # A sheet is read as a full grid, so one stray cell in a far corner would take all memory.
        for name in archive.namelist():
            with archive.open(name) as part:
                stated = re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', part.read(4096))
            if stated and _cells_up_to(*stated.groups()) > MAX_SHEET_CELLS:
                # Cells with a format and no value count in that, but take no room.
                with archive.open(name) as part:
                    column, row = _last_filled(part)
                if _cells_up_to(column, row) > MAX_SHEET_CELLS:
                    raise Refusal(
                        f"a sheet reaches to cell {(column + row).decode()}. Trim it, or save it as CSV."
                    )


def _cells_up_to(column: bytes, row: bytes) -> int:
    return int(row) * sum((letter - 64) * int(26**place) for place, letter in enumerate(column[::-1]))


def _last_filled(sheet: IO[bytes]) -> tuple[bytes, bytes]:
    """The last column and the last row that hold a value."""
    column, row, text = b"A", b"1", b""
    while block := sheet.read(2**22):
        text = text[-200:] + block
        for letters, digits in re.findall(rb'\br="([A-Z]+)(\d+)"[^<>/]*>\s*<(?:\w+:)?(?:v|is|f)\b', text):
            column, row = max(column, letters, key=lambda name: (len(name), name)), max(row, digits, key=int)
    return column, row


def _cell_text(cell: object, field: Field) -> str:
    if not isinstance(cell, int | float) or isinstance(cell, bool):
        return str(cell)
    if abs(cell) < EXACT_IN_A_SPREADSHEET and cell == int(cell):
        return str(int(cell))
    # With an exponent, a point is a decimal point whatever the layout's mark, and a long id shows as rounded.
    return str(cell) if field.kind == "text" or (field.kind == "id" and cell % 1) else f"{cell:.16e}"


def _unpacked(file: InputFile, scratch: Path, max_bytes: float) -> Path:
    with file.open(max_bytes) as stream:
        if not file.is_packed:
            return file.path
        path = scratch / f"unpacked.{file.format}"
        with path.open("wb") as target:
            while block := stream.read(2**22):
                file.check_size(stream.tell(), max_bytes)
                target.write(block)
    return path
