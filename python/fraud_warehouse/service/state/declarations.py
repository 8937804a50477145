"""The aggregates that declared_features() lists, and the whole numbers in which their rows are kept."""

import hashlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fraud_warehouse.ingest.values import literal, quoted

Numbers = NDArray[np.int64]

NULL = -(2**63)
SECOND = 1_000_000  # times are in microseconds
UNIT = 1e4  # values are in ten-thousandths
TOTALLED = {"sum", "mean", "max"}


@dataclass(frozen=True)
class Aggregate:
    name: str
    per: tuple[str, ...]
    take: str
    value: str
    seconds: int | None
    label: str | None = None

    @classmethod
    def of(cls, declared: dict[str, Any]) -> "Aggregate":
        given = {name: declared[name] for name in cls.__annotations__}
        return cls(**given | {"per": tuple(sorted(declared["per"]))})

    @property
    def opening(self) -> str:
        """Over all time, the column of int_daily_totals that it starts from."""
        return f"{self.value}_{self.take.removeprefix('since_')}"


class Columns:
    """The inputs that some aggregates read, and the SQL that makes each a whole number."""

    def __init__(self, aggregates: list[Aggregate]) -> None:
        self.keys = sorted({name for each in aggregates for name in each.per})
        self.values = sorted({each.value for each in aggregates})
        texts = {each.value for each in aggregates if each.take == "distinct"}
        self.sql = {name: code_sql(name) for name in self.keys} | {
            name: code_sql(name) if name in texts else f"coalesce(cast({quoted(name)} as bigint), {NULL})"
            for name in self.values
        }


def code_sql(column: str) -> str:
    """63 bits that stand for a text, as the macro key_code() gives. DuckDB's hash() lets like texts meet."""
    digest = f"md5_number({literal(column + ' ')} || cast({quoted(column)} as varchar))"
    return f"coalesce(cast({digest} >> 65 as bigint), {NULL})"


def code_of(column: str, text: str) -> int:
    return int.from_bytes(hashlib.md5(f"{column} {text}".encode()).digest(), "little") >> 65


def keys_of(codes: list[Numbers], rows: int) -> Numbers:
    """One code for several columns. It is negative where any is null."""
    keys = np.zeros(rows, np.int64)
    for column in codes:
        keys = np.where((keys | column) < 0, NULL, keys ^ column)
    return keys


def key_of(codes: list[int]) -> int:
    key = 0
    for code in codes:
        if code < 0:
            return NULL
        key ^= code
    return key


def average(total: int, count: int) -> float | None:
    return float(total) / UNIT / count if count else None
