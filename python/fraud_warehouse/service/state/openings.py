"""What the days before the bundle's history add to an aggregate over all time."""

from fraud_warehouse.ingest.values import literal, quoted
from fraud_warehouse.relations import Session
from fraud_warehouse.service.state.declarations import NULL, Aggregate, keys_of
from fraud_warehouse.service.state.index import Index

TOTALS = {"count": "sum", "sum": "sum", "since_first": "min", "since_last": "max"}


def openings_sql(aggregates: list[Aggregate], daily_totals: str) -> str:
    """One row per `_period`, grain and key, from the rows of int_daily_totals that `daily_totals` selects."""
    lasting = [each for each in aggregates if each.seconds is None]
    keys = sorted({quoted(name) for each in lasting for name in each.per})
    totals = {f"{TOTALS[each.take]}({each.opening}) as {each.opening}" for each in lasting}
    grains = sorted({literal(",".join(each.per)) for each in lasting})
    return f"""
        select {", ".join(["_period", "_grain", *keys, *sorted(totals)])} from ({daily_totals})
        where _grain in ({", ".join(grains) or "null"}) group by all
    """


class Openings:
    def __init__(self, session: Session, per: tuple[str, ...], aggregates: list[Aggregate]) -> None:
        lasting = [each for each in aggregates if each.seconds is None]
        self.columns = {}
        if lasting:
            selected = [f"coalesce({quoted(name)}, {NULL})" for name in per]
            selected += [f"cast({TOTALS[each.take]}({each.opening}) as decimal(38, 0))" for each in lasting]
            grain = literal(",".join(per))
            sql = f"select {', '.join(selected)} from openings where _grain = {grain} group by all"
            table = session.sql(sql).to_arrow_table()
            codes, totals = table.columns[: len(per)], table.columns[len(per) :]
            self.index = Index(keys_of([column.to_numpy() for column in codes], len(table)))
            self.columns = {
                each.name: total.combine_chunks() for each, total in zip(lasting, totals, strict=True)
            }

    def of(self, key: int) -> dict[str, int]:
        """By the name of the aggregate."""
        rows = self.index.rows(key).tolist() if self.columns else []
        found = {name: column[row].as_py() for row in rows for name, column in self.columns.items()}
        return {name: int(total) for name, total in found.items() if total is not None}
