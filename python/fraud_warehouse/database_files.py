"""Writes a new DuckDB file of tables. The days that have not changed come from a copy of the last file."""

import json
import mmap
import os
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from fraud_warehouse.ingest.values import literal, quoted
from fraud_warehouse.relations import Session

Days = dict[str, str]  # each date's digest

COPIED_BYTES = 2**24
# Half of DuckDB's own. After an append it merges up to four row groups of a table, on one core.
ROW_GROUP_ROWS = 61_440


@dataclass(frozen=True)
class Table:
    select: str
    days: str | None = None  # a select of the dates to hold, each with a digest that changes with its rows
    day_column: str = "occurred_on"
    moment: str | None = None  # a stored time, within a day of the day, by which to skip row groups
    then: tuple[str, ...] = ()  # statements to run once it is written


def draft_name(last: Path) -> str:
    """The database that a table's statements find the new file under."""
    return f"draft_of_{last.stem}"


def copy_ahead(last: Path) -> None:
    """Make the copy that write_database starts from, on the disk alone: that leaves the cores to the build.

    A file system may refuse that. write_database then makes its own.
    """

    def direct(path: str, flags: int) -> int:
        return os.open(path, flags | getattr(os, "O_DIRECT", 0), 0o666)

    if last.exists() and not _has_copy(last):
        status = last.stat()
        with (
            open(last, "rb", buffering=0, opener=direct) as old,
            open(_copy_of(last), "wb", buffering=0, opener=direct) as new,
            mmap.mmap(-1, COPIED_BYTES) as aligned,
        ):
            while size := old.readinto(aligned):
                with memoryview(aligned)[:size] as part:
                    new.write(part)
        os.utime(_copy_of(last), ns=(status.st_atime_ns, status.st_mtime_ns))


def write_database(
    session: Session, tables: dict[str, Table], path: Path, last: Path, record: Path, *options: str
) -> None:
    """Write `path`, which is to replace `last`. The file `record` notes which days it holds."""
    draft = draft_name(last)
    wanted = {
        name: {str(day): str(digest) for day, digest in session.sql(table.days).fetchall()}
        for name, table in tables.items()
        if table.days
    }
    kept = _kept_days(tables, wanted, last, record)
    # Past that, a fresh file is as quick, and has no room lost to the rows that were deleted.
    if 2 * sum(map(len, kept.values())) > sum(map(len, wanted.values())):
        if not _has_copy(last):
            shutil.copyfile(last, _copy_of(last))
        _copy_of(last).replace(path)
    else:
        _copy_of(last).unlink(missing_ok=True)
        kept = {}

    options += (f"row_group_size {ROW_GROUP_ROWS}",)
    session.execute(f"attach {literal(path)} as {draft} ({', '.join(options)})")
    try:
        held = session.sql(
            f"select table_name from duckdb_tables() where database_name = '{draft}'"
        ).fetchall()
        statements = [f"drop table {draft}.main.{quoted(name)}" for (name,) in held if name not in kept]
        for name, table in tables.items():
            target, rows = f"{draft}.main.{quoted(name)}", table.select
            if name in wanted:
                rows = _rows_of_days(table, wanted[name].keys() - kept.get(name, []))
            if name in kept:
                statements.append(f"delete from {target} where not {_is_among(table.day_column, kept[name])}")
            statements += [
                f"insert into {target} {rows}" if name in kept else f"create table {target} as {rows}"
            ]
            statements += table.then
        session.execute(";\n".join(["begin", *statements, "commit"]))
    finally:
        session.execute(f"detach {draft}")
    holds = {name: {"select": tables[name].select, "days": days} for name, days in wanted.items()}
    noted = record.with_suffix(".draft")
    noted.write_text(json.dumps({"stamp": _stamp(path), "tables": holds}))
    noted.replace(record)


def _kept_days(
    tables: dict[str, Table], wanted: dict[str, Days], last: Path, record: Path
) -> dict[str, list[str]]:
    """None are kept from a file that anything else has written to, or that never took its place."""
    noted = json.loads(record.read_text()) if record.exists() and last.exists() else None
    if not noted or noted["stamp"] != _stamp(last):
        return {}
    kept = {
        name: [day for day, digest in held["days"].items() if wanted[name].get(day) == digest]
        for name, held in noted["tables"].items()
        if name in wanted and held["select"] == tables[name].select
    }
    return {name: days for name, days in kept.items() if days}


def _rows_of_days(table: Table, days: set[str]) -> str:
    bound = f"and {table.moment} >= date {literal(min(days))} - 1" if table.moment and days else ""
    # Where days are mixed, deleting one makes DuckDB write all the others again.
    return (
        f"from ({table.select}) where {_is_among(table.day_column, days)} {bound} order by {table.day_column}"
    )


def _is_among(column: str, days: Iterable[str]) -> str:
    dates = ", ".join(f"date {literal(day)}" for day in sorted(days))
    return f"({column} in ({dates}))" if dates else "false"


def _copy_of(last: Path) -> Path:
    return last.with_name(f".next.{last.name}")


def _has_copy(last: Path) -> bool:
    return _copy_of(last).exists() and _stamp(_copy_of(last)) == _stamp(last)


def _stamp(path: Path) -> list[int]:
    return [path.stat().st_size, path.stat().st_mtime_ns]
