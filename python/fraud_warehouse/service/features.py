"""A transaction's features, made from the bundle's declarations. It defines none of them."""

import math
from datetime import UTC
from zoneinfo import ZoneInfo

import pyarrow as pa

from fraud_warehouse.ingest.values import quoted
from fraud_warehouse.refusal import Refusal
from fraud_warehouse.service.bundle import Bundle
from fraud_warehouse.service.state.declarations import code_of
from fraud_warehouse.service.state.history import Entry, History
from fraud_warehouse.service.streamed import Streamed, named_in
from fraud_warehouse.store import Row

TYPES = dict.fromkeys(["count", "distinct", "since_first", "since_last"], pa.int64()) | dict.fromkeys(
    ["recent_sum", "recent_squares"], pa.decimal128(38, 0)
)


class Features:
    def __init__(self, bundle: Bundle, history: History) -> None:
        self.tables, self.history = bundle.tables, history
        self.zone = ZoneInfo(bundle.layout["time_zone"])
        self.categories = list(bundle.layout["categories"])
        catalog = self.tables["feature_catalog"].sort_by("feature_order").to_pylist()
        self.descriptions = {row["feature_name"]: row["description"] for row in catalog}
        self.rates = _lookup(self.tables["category_rates"], "category_name", "category_code", "fraud_rate")
        self.links = _lookup(self.tables["account_links"], "account", "fraud_accounts")

        columns, known = history.columns, self.tables["input_types"].schema
        cells = ["epoch_us(occurred_at)", "arrival_order", *(columns.sql[name] for name in columns.values)]
        sql = f"""
            select {", ".join(map(quoted, bundle.inputs))}, [{", ".join(cells)}] as "the cells",
                [{", ".join(columns.sql[name] for name in columns.keys)}] as "the codes"
            from (select *, {_named(bundle.inputs)} from transactions)
        """
        given = [column for column in known if column.name not in bundle.inputs]
        self.inputs_select = Streamed(sql, "transactions", named_in(sql, given))

        sql = f"select {_named(bundle.derived)} from aggregated"
        given = [
            *known,
            *(pa.field(each.name, TYPES.get(each.take, pa.float64())) for each in bundle.aggregates),
            *(pa.field(f"_rate_{name}", pa.float64()) for name in self.categories),
            pa.field("_linked_accounts", pa.int64()),
        ]
        self.derived_select = Streamed(sql, "aggregated", named_in(sql, given))

    def inputs(self, rows: list[Row]) -> list[tuple[Row, Entry]]:
        """Rows as the ledger has them, each with its inputs, and as the history keeps it."""
        staged = list(map(self._staged, rows))
        found = []
        for row, inputs in zip(staged, self.inputs_select.run(staged), strict=True):
            codes = dict(zip(self.history.columns.keys, inputs.pop("the codes"), strict=True))
            entry = Entry(row["transaction_id"], row["has_clock_time"], inputs.pop("the cells"), codes)
            found.append((row | inputs, entry))
        return found

    def derived(self, rows: list[Row]) -> list[Row]:
        """Rows with their inputs and aggregates gain the rest of their features."""
        rows = [row | self._looked_up(row) for row in rows]
        return [row | more for row, more in zip(rows, self.derived_select.run(rows), strict=True)]

    def of(self, rows: list[Row]) -> list[Row]:
        """Each by itself, as the history stands, and before its outcome is known."""
        inputs = self.inputs([row | {"payment_outcome": "paid"} for row in rows])
        return self.derived([row | self.history.aggregates(entry) for row, entry in inputs])

    def checked(self) -> list[Row]:
        """Compute features that the warehouse also computed, and stop unless they agree."""
        built = {row["arrival_order"]: row for row in self.tables["probe_features"].to_pylist()}
        computed = self.of(self.tables["probe_rows"].to_pylist())
        if names := [
            name
            for name in self.descriptions
            if not all(_is_same(row[name], built[row["arrival_order"]][name]) for row in computed)
        ]:
            raise Refusal(
                f"The service would compute {', '.join(names)} differently from the warehouse. "
                "A feature's SQL must give the same value each time, and may not read its own row's outcome."
            )
        return computed

    def _staged(self, row: Row) -> Row:
        """What stg_transactions adds to a row of the ledger."""
        unconverted = row.get("unconverted_amount")
        local = row["occurred_at"].replace(tzinfo=UTC).astimezone(self.zone)
        return row | {
            "occurred_local_at": local.replace(tzinfo=None),
            "has_clock_time": not (row.get("is_bare_date") or row.get("is_in_load_of_dates")),
            "unconverted_amount": row["amount"] if unconverted is None else unconverted,
        }

    def _looked_up(self, row: Row) -> Row:
        day = row["occurred_at"].date()
        overall = self.rates.get((day, "", 0))
        rates = {
            f"_rate_{name}": self.rates.get((day, name, _code(name, row.get(name))), overall)
            for name in self.categories
        }
        return rates | {"_linked_accounts": self.links.get((day, _code("account", row["account_id"])))}


def _code(column: str, text: str | None) -> int:
    return 0 if text is None else code_of(column, text)


def _named(expressions: dict[str, str]) -> str:
    return ", ".join(f"{sql}\nas {quoted(name)}" for name, sql in expressions.items())


def _lookup(table: pa.Table, *names: str) -> dict[tuple[object, ...], float]:
    """The last column, by the day and the others."""
    *keys, values = (table[name].to_pylist() for name in ["feature_date", *names])
    return dict(zip(zip(*keys, strict=True), values, strict=True))


def _is_same(one: object, other: object) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-12)
    return one == other
