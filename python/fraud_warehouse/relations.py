"""How the library reads the relations that dbt hands to a Python model."""

from collections.abc import Callable, Sequence
from typing import Any

import duckdb
import pandas as pd
import pyarrow as pa

Relation = duckdb.DuckDBPyRelation
Session = duckdb.DuckDBPyConnection

BATCH_ROWS = 100_000


def to_frame(relation: Relation) -> pd.DataFrame:
    return relation.to_arrow_table().to_pandas()


def to_rows(relation: Relation) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = relation.to_arrow_table().to_pylist()
    return rows


def stored(session: Session, table: object, columns: Sequence[str] = ("*",)) -> Relation | None:
    """What earlier builds left in a model's own table (`dbt.this`), or None before the first."""
    try:
        return session.sql(f"select {', '.join(columns)} from {table}")
    except duckdb.CatalogException:
        return None


def map_batches(
    relation: Relation, work: Callable[[pa.RecordBatch], pa.RecordBatch], schema: pa.Schema
) -> pa.RecordBatchReader:
    """Stream a relation through `work`. Read all else first: another query would cut the stream short."""
    return pa.RecordBatchReader.from_batches(schema, map(work, relation.to_arrow_reader(BATCH_ROWS)))
