"""The loads that a ledger holds, and the ways in which a build could contradict them."""

from dataclasses import dataclass
from operator import itemgetter

from fraud_warehouse.ingest.fields import Field, Layout
from fraud_warehouse.ingest.reading import ReadFile
from fraud_warehouse.ingest.values import parquet
from fraud_warehouse.refusal import Refusal
from fraud_warehouse.relations import Relation, Session, stored, to_rows

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Load:
    load_id: str
    load_number: int
    file_digest: str
    layout_name: str
    parsing_digest: str
    hash_key_digest: str | None
    is_complete: bool
    is_active: bool


def held_loads(earlier_loads: Relation, kind: str) -> list[Load]:
    rows = sorted(to_rows(earlier_loads.filter(f"load_kind = '{kind}'")), key=itemgetter("load_number"))
    if (version := max((row["format_version"] for row in rows), default=0)) > FORMAT_VERSION:
        raise Refusal(
            f"A newer fraud-warehouse wrote this warehouse (format {version}; this one reads up to "
            f"{FORMAT_VERSION}). Upgrade fraud-warehouse."
        )
    return [Load(**{name: row[name] for name in Load.__annotations__}) for row in rows]


def check_parsing(loads: list[Load], layout: Layout, digests: list[str]) -> None:
    for load in loads:
        if load.layout_name != layout["name"]:
            raise Refusal(
                f"This warehouse holds the layout '{load.layout_name}', not '{layout['name']}'. "
                f"Set FRAUD_LAYOUT={load.layout_name}, or set FRAUD_WAREHOUSE to another folder."
            )
    if outdated := [load.load_id for load in loads if load.is_active and load.parsing_digest not in digests]:
        raise Refusal(
            f"The layout '{layout['name']}' no longer reads files as it did when they were loaded. Change it "
            f"back, or put every loaded file in the input and load them again with: "
            f"dbt build --vars '{{fraud_revoke: [{', '.join(outdated)}]}}'"
        )


def check_key(loads: list[Load], digest: str) -> None:
    if any(load.is_active and load.hash_key_digest != digest for load in loads):
        raise Refusal(
            "The hash key is not the one that hashed the loaded card numbers, so no card would match its own "
            "history. Set FRAUD_HASH_KEY to the earlier key, or unset it if the warehouse made its own."
        )


def check_column_types(session: Session, ledger: object, fields: list[Field]) -> None:
    rows = stored(session, ledger)
    held = {} if rows is None else dict(zip(rows.columns, map(str, rows.types), strict=True))
    for field in fields:
        if held.get(field.name, field.sql_type) != field.sql_type:
            raise Refusal(
                f"The warehouse holds '{field.name}' as {held[field.name]}, and the layout now makes it "
                f"{field.sql_type}. Give it a new name in the layout, as in {{new_name: {field.column}}}."
            )


def check_currency(
    session: Session, ledger: object, loads: list[Load], files: list[ReadFile], layout: Layout
) -> None:
    """Amounts are added up everywhere, so all that count must be in one currency."""
    sources = [(file.name, parquet(file.path)) for file in files]
    if active := [str(load.load_number) for load in loads if load.is_active]:
        sources.insert(0, ("the warehouse", f"{ledger} where load_number in ({', '.join(active)})"))
    seen: dict[str, dict[str, str]] = {"currency": {}, "currency_sign": {}}
    if layout["home_currency"]:
        seen["currency"][layout["home_currency"].upper()] = "the layout's home_currency"
    for place, source in sources:
        for row in session.sql(
            f"select distinct currency, currency_sign from {source} order by all"
        ).fetchall():
            for places, value in zip(seen.values(), row, strict=True):
                if value is not None:
                    places.setdefault(value, place)

    advice = {
        "currency": "Set `home_currency` in the layout to the one to keep, or convert the amounts to one.",
        "currency_sign": "Convert them to one, or map a `currency` column and set `home_currency`.",
    }
    for column, places in seen.items():
        if len(places) > 1:
            found = ", ".join(f"{value[:5]} in {place}" for value, place in list(places.items())[:5])
            raise Refusal(
                f"Nothing was loaded. The amounts are in several currencies: {found}. {advice[column]}"
            )
