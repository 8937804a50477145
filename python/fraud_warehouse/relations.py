"""How the library reads the relations that dbt hands to a Python model."""

from collections.abc import Callable, Sequence
from functools import singledispatch
from typing import Any, Protocol

import duckdb
import pandas as pd
import pyarrow as pa

Session = duckdb.DuckDBPyConnection
Model = Callable[[Any, Session], object]
Work = Callable[[pa.RecordBatch], pa.RecordBatch]

BATCH_ROWS = 20_000


class Relation(Protocol):
    """What a DuckDB relation and a SparkRelation both do."""

    @property
    def columns(self) -> list[str]: ...
    def filter(self, condition: str, /) -> "Relation": ...
    def select(self, *columns: str) -> "Relation": ...
    def distinct(self) -> "Relation": ...
    def to_arrow_table(self) -> pa.Table: ...


def into_view(model: Model, make_dbt: Callable[..., object], view: str) -> Model:
    """Make a Python model leave its rows in a temporary view, so that a ledger writes them once."""

    def run(_: object, session: Session) -> None:
        # The model's inputs have a connection of their own, as they may still be streaming during the write.
        inputs = session.cursor()
        session.register(view, model(make_dbt(lambda name: inputs.sql(f"from {name}")), session))

    return run


def to_frame(relation: Relation) -> pd.DataFrame:
    return relation.to_arrow_table().to_pandas()


def to_rows(relation: Relation) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = relation.to_arrow_table().to_pylist()
    return rows


def stored(
    session: Session, table: object, columns: Sequence[str] = ("*",)
) -> duckdb.DuckDBPyRelation | None:
    """What earlier builds left in a model's own table (`dbt.this`), or None before the first."""
    try:
        return session.sql(f"select {', '.join(columns)} from {table}")
    except duckdb.CatalogException:
        return None


@singledispatch
def map_batches(relation: Relation, work: Work, schema: pa.Schema) -> object:
    """Stream a relation through `work`. Read all else first: another query would cut the stream short."""
    assert isinstance(relation, duckdb.DuckDBPyRelation)
    return pa.RecordBatchReader.from_batches(schema, map(work, relation.to_arrow_reader(BATCH_ROWS)))
