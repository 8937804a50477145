"""Write the marts and the service's bundle as new files, and put each in place in a single step."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pyarrow as pa

from fraud_warehouse.database_files import Table, copy_ahead, draft_name, write_database
from fraud_warehouse.ingest.values import literal, quoted
from fraud_warehouse.log import say
from fraud_warehouse.paths import expanded
from fraud_warehouse.refusal import Refusal
from fraud_warehouse.relations import Relation, Session, to_rows
from fraud_warehouse.service import bundle
from fraud_warehouse.service.bundling import write_bundle
from fraud_warehouse.settings import Settings

Mart = dict[str, Any]  # as the published_tables() macro describes it

DRAFT = draft_name(Path("marts.duckdb"))
SCHEMA = pa.schema({"published_at": pa.timestamp("us"), "marts": pa.int32(), "day_digests": pa.string()})


def copy_last_files(build_settings: Relation) -> pa.Table:
    settings = Settings.read(build_settings)
    is_wanted = to_rows(build_settings)[0]["whole_build"] and not (
        settings.is_dry_run or settings.is_on_spark
    )
    files = [_folder(settings) / "marts.duckdb", settings.warehouse / bundle.FILE] if is_wanted else []
    for file in files:
        # A folder that cannot be written to must not hold up the decisions. Publishing will report it.
        with suppress(OSError):
            copy_ahead(file)
    return pa.table({"file": pa.array(map(str, files), pa.string())})


def publish(session: Session, settings: Settings, publish_gate: Relation) -> pa.Table:
    gate = to_rows(publish_gate)[0]
    if gate["withheld_because"]:
        say(f"Not published. {gate['withheld_because']}")
        return SCHEMA.empty_table()

    marts = json.loads(gate["marts"])
    say("Every test has passed. Publishing the marts.")
    if settings.is_on_spark:
        from fraud_warehouse.spark.publishing import write_marts

        place = write_marts(marts)
    else:
        place = _write_files(session, settings, gate, marts)
    say(f"Published {len(marts)} tables to {place}.")
    return pa.Table.from_pylist([gate | {"published_at": datetime.now(UTC), "marts": len(marts)}], SCHEMA)


def _write_files(session: Session, settings: Settings, gate: dict[str, Any], marts: list[Mart]) -> str:
    folder = _folder(settings)
    if folder.resolve() in settings.warehouse.resolve().parents:
        raise Refusal(
            f"FRAUD_MARTS is {folder}, which holds the warehouse and so its ledgers and hash key. "
            "Name a folder of its own."
        )
    draft = folder / ".unpublished"
    shutil.rmtree(draft, ignore_errors=True)
    try:
        (draft / "parquet").mkdir(parents=True)
    except OSError as error:
        raise Refusal(f"Cannot publish to {folder}: {error.strerror}. Check FRAUD_MARTS.") from error
    tables = {mart["name"]: _table(mart, gate["published_days"]) for mart in marts}
    for name, table in tables.items():
        if gate["has_parquet"]:
            copy = f"copy {DRAFT}.main.{quoted(name)} to {literal(draft / 'parquet' / f'{name}.parquet')}"
            tables[name] = replace(table, then=(*table.then, copy))
    # BI drivers embed DuckDB 1.x, which opens only this storage version.
    record, version = settings.warehouse / "marts.days.json", "storage_version 'v1.0.0'"
    new_bundle = (settings.warehouse / bundle.FILE).with_name("unpublished.duckdb")
    # Each file spends much of its time waiting for the disk.
    with ThreadPoolExecutor(1) as pool, session.cursor() as other:
        bundling = pool.submit(write_bundle, other, settings, json.loads(gate["service_plan"]), new_bundle)
        write_database(session, tables, draft / "marts.duckdb", folder / "marts.duckdb", record, version)
        bundling.result()
    _replace(draft, folder, {new_bundle: settings.warehouse / bundle.FILE})
    if folder.resolve() != settings.warehouse.resolve():
        # A tool that still reads the marts in the warehouse must not go on showing old figures.
        stale = ["marts.duckdb", *(f"parquet/{mart['name']}.parquet" for mart in marts)]
        for name in stale:
            (settings.warehouse / name).unlink(missing_ok=True)
    return str(folder / "marts.duckdb")


def _folder(settings: Settings) -> Path:
    return expanded(settings.marts) if settings.marts else settings.warehouse


def _table(mart: Mart, published_days: str) -> Table:
    table = f"{DRAFT}.main.{quoted(mart['name'])}"
    columns = ", ".join(map(quoted, mart["columns"]))
    comments = (
        f"comment on table {table} is {literal(mart['description'])}",
        *(
            f"comment on column {table}.{quoted(name)} is {literal(text)}"
            for name, text in mart["columns"].items()
        ),
    )
    days = mart["publish_by"] and f"select occurred_on, {mart['publish_by']} from {published_days}"
    order = "order by all" * mart["is_summary"]
    moment = "occurred_at" if "occurred_at" in mart["columns"] else None
    return Table(f"select {columns} from {mart['relation']} {order}", days, moment=moment, then=comments)


def _replace(draft: Path, folder: Path, others: dict[Path, Path]) -> None:
    """Move the new files into place. A reader that holds an old one open keeps seeing that one."""
    files = [draft / "marts.duckdb", *(draft / "parquet").iterdir()]
    try:
        # A tool that opened the old file for writing may have left a log, which must not meet the new one.
        (folder / "marts.duckdb.wal").unlink(missing_ok=True)
        for new, place in ({file: folder / file.relative_to(draft) for file in files} | others).items():
            place.parent.mkdir(exist_ok=True)
            new.replace(place)
    except PermissionError as error:
        raise Refusal(
            f"Cannot replace the published files in {folder}: {error.strerror}. On Windows, close the "
            f"program that has them open and build again. The new ones are in {draft}."
        ) from error
    shutil.rmtree(draft)
