"""A model of the user's own dbt project is read like a file that holds only what the ledger lacks."""

from collections import Counter
from pathlib import Path

import duckdb

from fraud_warehouse.ingest.card_guard import without_card_rows
from fraud_warehouse.ingest.fields import Field
from fraud_warehouse.ingest.reading import ReadFile, write_rows
from fraud_warehouse.ingest.rows import made_id
from fraud_warehouse.ingest.typed_files import relation_cells
from fraud_warehouse.ingest.values import copy_to_parquet, parquet, without_cards
from fraud_warehouse.refusal import Refusal
from fraud_warehouse.relations import Session
from fraud_warehouse.settings import Settings


def read_relation(
    session: Session,
    relation: str,
    held: str | None,
    fields: list[Field],
    settings: Settings,
    key: bytes | None,
    target: Path,
    digest: str,
    loaded: list[str],
) -> ReadFile:
    """Write the new and relabelled rows of `relation`. `held` selects the ledger's rows that count."""
    name = relation.replace('"', "")
    whole = target.with_suffix(".whole.parquet")
    try:
        cells = relation_cells(session, relation, "row_number() over ()", fields)
        write_rows(session, without_card_rows(session, cells, fields, loaded), fields, settings, key, whole)
    except (Refusal, duckdb.Error) as error:
        # After its first line, DuckDB's message quotes the row or the query.
        cause = str(error) if isinstance(error, Refusal) else str(error).partition("\n")[0]
        raise Refusal(f"Nothing was loaded. The model {name} is refused: {without_cards(cause)}") from None

    rows = f"from {parquet(whole)}"
    held = held or f"select *, 0 as arrival_order {rows} limit 0"
    session.execute(copy_to_parquet(_changed_rows(rows, held, "amount" in cells.types), target))
    whole.unlink()
    kinds = session.sql(f"select reject_kind, count(*) from {parquet(target)} group by all").fetchall()
    absent = [field.column for field in fields if field.column and field.name not in cells.types]
    return ReadFile(name, digest, target, Counter(dict(kinds)), absent)


def _changed_rows(rows: str, held: str, are_transactions: bool) -> str:
    """Rows with the same content go in together or not at all, so that repeats keep their made ids.

    A rejected row has no values to know it by, so only as many as exceed the ledger's count are new.
    """
    moment, content = ("occurred_at", "content_digest") if are_transactions else ("reported_at",) * 2
    row_id = "transaction_id"
    if are_transactions:
        occurrence = "row_number() over (partition by content_digest order by is_fraud nulls last)"
        row_id = f"coalesce(transaction_id, {made_id('content_digest', occurrence)})"
    return f"""
        with offered as (
            select line_number, transaction_id, {row_id} as row_id, {content} as content, is_fraud
            from ({rows}) where reject_reason is null
        ),
        known as (
            select transaction_id as row_id, {content} as content,
                arg_max(is_fraud, arrival_order) as is_fraud
            from ({held}) where reject_reason is null group by all
        ),
        compared as (
            select offered.line_number, offered.transaction_id, offered.content,
                known.row_id is null or coalesce(
                    max(offered.is_fraud) over (partition by offered.row_id, offered.content), known.is_fraud
                ) is distinct from known.is_fraud as is_changed
            from offered left join known
                on offered.row_id = known.row_id and offered.content is not distinct from known.content
        ),
        known_rejects as (select reject_reason, count(*) as rejects from ({held}) group by all),
        changed as (
            select line_number from compared
            qualify bool_or(is_changed) over (partition by transaction_id, content)
            union all
            select line_number from ({rows}) left join known_rejects using (reject_reason)
            where reject_reason is not null
            qualify row_number() over (partition by reject_reason) > coalesce(rejects, 0)
        )
        select * replace (
            row_number() over (
                order by {moment}, transaction_id, {content}, is_fraud nulls last, reject_reason
            ) as line_number
        )
        from ({rows}) where line_number in (from changed)
    """
