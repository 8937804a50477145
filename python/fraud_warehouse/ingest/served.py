"""What the service decided since the last build enters the ledgers as one more load."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from fraud_warehouse import store
from fraud_warehouse.ingest.fields import Field
from fraud_warehouse.ingest.history import Load
from fraud_warehouse.ingest.reading import ReadFile
from fraud_warehouse.relations import Relation, Session, stored, to_rows
from fraud_warehouse.settings import Settings
from fraud_warehouse.store import Row, Store

ROWS_AT_ONCE = 10_000
ARROW_TYPES = {
    "VARCHAR": pa.string(),
    "DOUBLE": pa.float64(),
    "TIMESTAMP": pa.timestamp("us"),
    "BOOLEAN": pa.bool_(),
}
OUTDATED = {"reject_kind": "unreadable", "reject_reason": "it was served with an earlier layout or hash key"}


def arrow_types(fields: list[Field]) -> dict[str, pa.DataType]:
    return {field.name: ARROW_TYPES[field.sql_type] for field in fields}


def served_files(
    warehouse: Path, loads: list[Load], fields: list[Field], readings: list[str], target: Path
) -> list[ReadFile]:
    """One file of typed rows, or none if nothing new was served."""
    if not (warehouse / store.FILE).exists():
        return []
    texts = dict.fromkeys(["reject_kind", "reject_reason", "currency_sign", "content_digest"], pa.string())
    schema = pa.schema(
        {"line_number": pa.int64()} | texts | arrow_types(fields) | {"is_bare_date": pa.bool_()}
    )
    kinds: Counter[str | None] = Counter()
    with closing(Store(warehouse)) as answers, pq.ParquetWriter(target, schema) as writer:
        after, through = store.served_through(load.file_digest for load in loads), answers.last_sequence()
        rows = (
            (answer.row if answer.reading in readings else OUTDATED) | {"line_number": line}
            for line, answer in enumerate(answers.served(after, through), 1)
        )
        for batch in _batches(rows, schema):
            writer.write_batch(batch)
            kinds.update(batch["reject_kind"].to_pylist())
    digest = f"{store.LOAD_PREFIX}{after}/{through}"
    return [ReadFile("the service", digest, target, kinds, [])] if kinds else []


def served_decisions(
    session: Session, ledger: object, transactions: Relation, settings: Settings
) -> pa.RecordBatchReader:
    """The decisions of the served loads that this ledger lacks."""
    types = {"string": pa.string(), "double": pa.float64(), "integer": pa.int32()}
    schema = pa.schema(
        {"load_number": pa.int32(), "arrival_order": pa.int64(), "served_at": pa.timestamp("us")}
        | {name: types[kind] for name, kind in settings.decision_columns.items()}
        | dict.fromkeys(["transaction_id", "reasons", "feature_values"], pa.string())
    )
    kept = stored(session, ledger, ["max(load_number)"])
    last = (kept is not None and kept.fetchall()[0][0]) or 0
    new = transactions.filter(f"load_number > {last} and file_digest like '{store.LOAD_PREFIX}%'")
    loads = [] if settings.is_dry_run else to_rows(new.select("load_number", "file_digest").distinct())

    def rows() -> Iterator[Row]:
        for number, digest in (load.values() for load in loads):
            with closing(Store(settings.warehouse)) as answers:
                for line, answer in enumerate(answers.served(*store.served_span(digest)), 1):
                    yield answer.decision | {
                        "load_number": number,
                        "arrival_order": number * 2**32 + line,
                        "transaction_id": answer.row["transaction_id"],
                        "served_at": answer.sequence,
                        "reasons": json.dumps(answer.decision["reasons"]),
                        "feature_values": answer.feature_values,
                    }

    return pa.RecordBatchReader.from_batches(schema, _batches(rows(), schema))


def _batches(rows: Iterable[Row], schema: pa.Schema) -> Iterator[pa.RecordBatch]:
    remaining = iter(rows)
    while batch := list(islice(remaining, ROWS_AT_ONCE)):
        yield pa.RecordBatch.from_pylist(batch, schema)
