"""All that the service needs, in one file that each build publishes beside the marts."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import duckdb
import pyarrow as pa

from fraud_warehouse.ingest.fields import Layout
from fraud_warehouse.ingest.formulas import first_line
from fraud_warehouse.ingest.values import literal
from fraud_warehouse.refusal import Refusal
from fraud_warehouse.relations import Session
from fraud_warehouse.service.state.declarations import Aggregate
from fraud_warehouse.store import FOLDER

FILE = Path(FOLDER, "bundle.duckdb")
FORMAT_VERSION = 5

# They are read a column at a time, into the running state.
LONG_TABLES = ["history", "label_history", "openings"]


@dataclass(frozen=True)
class Bundle:
    layout: Layout
    inputs: dict[str, str]  # these three are those of the macro declared_features()
    aggregates: list[Aggregate]
    derived: dict[str, str]
    rules_sql: str
    listed_entities: dict[str, str]  # the column of each that a list may name
    policy_sql: str
    decision_columns: list[str]
    identity: list[str]  # the fields that make a content_digest
    parsing_digests: list[str]  # of the mappings that the layout follows. Answers are marked with the first.
    long_id_fields: list[str]  # those in which a long number may pass for a card by chance
    label_delay_seconds: int
    lookback_days: int
    service_days: int
    earliest_at: datetime  # from here on, a transaction's whole history is in the bundle
    last_at: datetime
    served_through: int
    hash_key_digest: str | None
    currency: str | None
    currency_sign: str | None
    published_at: datetime
    tables: dict[str, pa.Table]

    @classmethod
    def read(cls, session: Session) -> "Bundle":
        """`session` is what opened() gives."""
        values = json.loads(session.table("manifest").fetchall()[0][0])
        if values.pop("format_version") != FORMAT_VERSION:
            raise Refusal(f"Another version of fraud-warehouse wrote {FILE}. Build and serve with the same.")
        names = {name for (name,) in session.sql("show tables").fetchall()} - {"manifest", *LONG_TABLES}
        tables = {name: session.table(name).to_arrow_table().combine_chunks() for name in names}
        times = {name: datetime.fromisoformat(values[name]) for name in values if name.endswith("_at")}
        aggregates = list(map(Aggregate.of, values.pop("aggregates")))
        return cls(**values | times, aggregates=aggregates, tables=tables)


@contextmanager
def opened(warehouse: Path) -> Iterator[Session]:
    path = warehouse / FILE
    try:
        # It is read a column at a time, so a larger cache would gain nothing.
        with duckdb.connect(config={"threads": 1, "memory_limit": "256MB", "temp_directory": ""}) as session:
            session.execute(f"attach {literal(path)} as bundle (read_only); use bundle")
            yield session
    except duckdb.Error as error:
        raise Refusal(
            f"{path} cannot be read ({first_line(error)}). Run `dbt build` to publish it again."
        ) from error
