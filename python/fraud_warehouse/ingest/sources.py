"""Where a build's rows come from: files, a model of the user's own, or the simulator."""

from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

import pyarrow as pa

from fraud_warehouse.ingest.cells import Source, Tables, tables_of
from fraud_warehouse.ingest.digests import remembering
from fraud_warehouse.ingest.fields import Feed
from fraud_warehouse.ingest.files import UNPACKING_ERRORS, InputFile, find_paths, input_files
from fraud_warehouse.ingest.formulas import first_line
from fraud_warehouse.ingest.history import Load
from fraud_warehouse.ingest.simulated import SIMULATED, simulated_sources
from fraud_warehouse.ingest.text_files import csv_cells, jsonl_cells
from fraud_warehouse.ingest.typed_files import columns_of, numbered, parquet_cells
from fraud_warehouse.ingest.values import quoted
from fraud_warehouse.ingest.workbooks import xlsx_cells
from fraud_warehouse.paths import expanded
from fraud_warehouse.refusal import Refusal
from fraud_warehouse.relations import Session
from fraud_warehouse.settings import Settings

FORMATS = {"csv": csv_cells, "jsonl": jsonl_cells, "parquet": parquet_cells, "xlsx": xlsx_cells}


def input_pattern(settings: Settings) -> str:
    return settings.input or f"data/{settings.layout['name']}/"


def transaction_sources(
    session: Session, feed: Feed, settings: Settings, loads: list[Load]
) -> Iterator[Source]:
    if settings.layout["name"] in SIMULATED:
        yield from simulated_sources(feed, settings, loads)
        return
    files = _files(_input_paths(settings), settings)
    yield from (file_source(file, feed) for file in files if not _is_fed(file, settings))
    if settings.transactions_relation:
        yield _model(session, settings.transactions_relation, feed, loads)


def label_sources(session: Session, feed: Feed, settings: Settings, loads: list[Load]) -> Iterator[Source]:
    if feed.name is None:
        yield from _plain_labels(session, feed, settings, loads)
    elif feed.files is None:
        yield from transaction_sources(session, feed, settings, loads)
    else:
        if settings.layout["name"] in SIMULATED:
            yield from simulated_sources(feed, settings, loads)
        paths = sorted({*_label_paths(settings), *_input_paths(settings)})
        paths = [path for path in paths if path.suffix.lower() == ".zip" or _matches(path.name, feed.files)]
        yield from (
            file_source(file, feed) for file in _files(paths, settings) if _matches(file.name, feed.files)
        )


def _plain_labels(session: Session, feed: Feed, settings: Settings, loads: list[Load]) -> Iterator[Source]:
    paths = _label_paths(settings)
    if has_feeds := bool(settings.layout["feeds"]):
        exports = {path.resolve() for path in _input_paths(settings)}
        paths = [path for path in paths if path.resolve() not in exports]
    for file in (file for file in _files(paths, settings) if not _is_fed(file, settings)):
        source = file_source(file, feed)
        yield replace(source, place=source.place + ", which no feed's `files` matches," * has_feeds)
    if settings.labels_relation:
        yield _model(session, settings.labels_relation, feed, loads)


def file_source(file: InputFile, feed: Feed) -> Source:
    def cells(scratch: Path) -> Tables:
        try:
            yield from FORMATS[file.format](file, feed, scratch)
        except (*UNPACKING_ERRORS, pa.ArrowException) as error:
            raise Refusal(f"it could not be read as {file.format} ({first_line(error)}).") from None

    place = file.path / (file.member.filename if file.member else "")
    return Source(file.name, str(place), file.digest, feed, cells)


def _label_paths(settings: Settings) -> list[Path]:
    return find_paths(settings.labels, "FRAUD_LABELS") if settings.labels else []


def _input_paths(settings: Settings) -> list[Path]:
    if settings.layout["name"] in SIMULATED or (settings.transactions_relation and not settings.input):
        return []
    pattern = input_pattern(settings)
    paths = find_paths(pattern, "FRAUD_INPUT")
    # The label files may lie among the transactions, or be the very same files.
    if settings.labels and expanded(settings.labels).resolve() != expanded(pattern).resolve():
        labels = {path.resolve() for path in _label_paths(settings)}
        paths = [path for path in paths if path.resolve() not in labels]
    return paths


def _files(paths: list[Path], settings: Settings) -> Iterator[InputFile]:
    with remembering(settings.warehouse / "file_digests.json") as digest_of:
        yield from input_files(paths, settings.vars["fraud_max_file_gb"] * 1e9, digest_of)


def _matches(name: str, pattern: str) -> bool:
    """A file in a zip goes by its own name and by the zip's."""
    return any(fnmatchcase(part.casefold(), pattern.casefold()) for part in name.split("/"))


def _is_fed(file: InputFile, settings: Settings) -> bool:
    return any(_matches(file.name, block.get("files") or "") for block in settings.layout["feeds"].values())


def _model(session: Session, relation: str, feed: Feed, loads: list[Load]) -> Source:
    """Every build reads it whole, so it needs no note of the rows that it had before."""

    def cells(_: Path) -> Tables:
        rows = session.sql(f"from {relation}")
        columns = columns_of(rows.columns, feed)
        return numbered(tables_of(rows.select(*map(quoted, set(columns.values())))), columns)

    name = relation.replace('"', "")
    return Source(name, f"The model {name}", f"{relation} after {len(loads)} loads", feed, cells, "dropped")
