"""One file becomes a Parquet file of typed rows, or is refused whole."""

import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import duckdb

from fraud_warehouse.ingest import values
from fraud_warehouse.ingest.card_guard import without_card_rows
from fraud_warehouse.ingest.fields import Field, Layout
from fraud_warehouse.ingest.files import UNPACKING_ERRORS, InputFile
from fraud_warehouse.ingest.rows import UNREADABLE_KINDS, Cells, typed_rows
from fraud_warehouse.ingest.text_files import read_csv, read_jsonl
from fraud_warehouse.ingest.typed_files import read_parquet, read_xlsx
from fraud_warehouse.ingest.values import parquet, quoted
from fraud_warehouse.refusal import Refusal
from fraud_warehouse.relations import Session
from fraud_warehouse.settings import Settings

READERS = {"csv": read_csv, "jsonl": read_jsonl, "parquet": read_parquet, "xlsx": read_xlsx}
ALWAYS_TOLERATED_ROWS = 5


@dataclass(frozen=True)
class ReadFile:
    name: str
    digest: str
    path: Path
    rows_by_kind: Counter[str | None]  # None counts the rows that were not rejected
    absent_columns: list[str]
    open_end: tuple[int, str] | None = None

    @property
    def summary(self) -> str:
        rows = self.rows_by_kind.total()
        sentences = [f"read {rows:,} rows from {self.name}."]
        if rejected := rows - self.rows_by_kind[None]:
            sentences.append(f"{rejected:,} of them went to rejected_rows.")
        sentences += [
            f"It has no column {name}, so that is unknown in every row." for name in self.absent_columns
        ]
        return " ".join(sentences)


def read_file(
    session: Session,
    file: InputFile,
    fields: list[Field],
    settings: Settings,
    key: bytes | None,
    target: Path,
    loaded: list[str],
) -> ReadFile:
    try:
        # The readers' working copies hold card numbers, so they go as soon as the file is read.
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            max_bytes = settings.vars["fraud_max_file_gb"] * 1e9
            cells = READERS[file.format](session, file, fields, Path(scratch), max_bytes)
            cells = without_card_rows(session, cells, fields, loaded)
            rows_by_kind = write_rows(session, cells, fields, settings, key, target)
    except Refusal as refusal:
        raise _refused(file, str(refusal)) from None
    except (*UNPACKING_ERRORS, duckdb.Error) as error:
        # After its first line, DuckDB's message quotes the row or the query.
        cause = str(error).partition("\n")[0][:300]
        raise _refused(file, f"it could not be read as {file.format} ({cause}).") from None
    absent = [field.column for field in fields if field.column and field.name not in cells.types]
    return ReadFile(file.name, file.digest, target, rows_by_kind, absent, cells.open_end)


def write_rows(
    session: Session, cells: Cells, fields: list[Field], settings: Settings, key: bytes | None, target: Path
) -> Counter[str | None]:
    """Type the cells into `target`, check them as a whole, and count the rows of each reject_kind."""
    marks = {} if settings.layout["decimal_mark"] else seen_marks(session, cells, fields, settings.layout)
    session.execute(values.copy_to_parquet(typed_rows(cells, fields, settings.layout, key, marks), target))
    kinds: Counter[str | None] = Counter(
        dict(session.sql(f"select reject_kind, count(*) from {parquet(target)} group by all").fetchall())
    )
    unreadable = sum(kinds[kind] for kind in UNREADABLE_KINDS)
    tolerated = max(ALWAYS_TOLERATED_ROWS, settings.vars["fraud_max_unreadable_share"] * kinds.total())
    if unreadable > tolerated or 0 < unreadable == kinds.total():
        examples = _examples(session, target, UNREADABLE_KINDS)
        raise Refusal(f"{unreadable:,} of its {kinds.total():,} rows cannot be read.{examples}")
    # Only amounts of a thousand or more look like this, so setting those rows aside would bend every total.
    if kinds["ambiguous"]:
        raise Refusal(f"it does not show its decimal mark.{_examples(session, target, ['ambiguous'])}")
    return kinds


def _refused(file: InputFile, cause: str) -> Refusal:
    where = file.path / (file.member.filename if file.member else "")
    return Refusal(f"Nothing was loaded. {where} is refused: {values.without_cards(cause)}")


def _examples(session: Session, rows: Path, kinds: list[str]) -> str:
    found = session.sql(f"""
        select line_number, reject_reason from {parquet(rows)}
        where {values.one_of("reject_kind", kinds)} order by line_number limit 3
    """).fetchall()
    return "".join(f"\nLine {line}: {reason}." for line, reason in found)


def seen_marks(session: Session, cells: Cells, fields: list[Field], layout: Layout) -> dict[str, str | None]:
    """The decimal mark that each text column shows in values with one reading, such as 12,50."""
    kinds = ["number", "time"] if layout["time_unit"] else ["number"]
    names = [
        field.name for field in fields if field.kind in kinds and cells.types.get(field.name) == "VARCHAR"
    ]
    if not names:
        return {}
    has_comma = " or ".join(f"contains({quoted(name)}, ',')" for name in names)
    has_commas = bool(session.sql(f"select 1 from ({cells.sql}) where {has_comma} limit 1").fetchall())

    doubtful = names if has_commas else [name for name in names if name == "amount"]
    shown: dict[str, set[str]] = {name: set() for name in names}
    for name in doubtful:
        cell = quoted(name)
        point, comma = values.number_with_mark(cell, "."), values.number_with_mark(cell, ",")
        for mark, own, other in [(".", point, comma), (",", comma, point)][: 1 + has_commas]:
            # A typed number comes with an exponent, and says nothing of the text beside it.
            condition = f"{own} is not null and {other} is null and not contains({cell}, 'e')"
            if session.sql(f"select 1 from ({cells.sql}) where {condition} limit 1").fetchall():
                shown[name].add(mark)

    # An amount must show its own mark. Another column may borrow the file's.
    in_file = set().union(*shown.values()) if has_commas else {"."}
    marks = {name: seen if seen or name == "amount" else in_file for name, seen in shown.items()}
    return {name: min(seen) if len(seen) == 1 else None for name, seen in marks.items()}
