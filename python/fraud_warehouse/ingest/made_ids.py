"""Gives ids to the rows of a layout that has none: the hash of a row's contents, and a number."""

from collections.abc import Iterator
from itertools import count, groupby

import pyarrow as pa

from fraud_warehouse.ingest.fields import LATER_ROLES, Feed
from fraud_warehouse.ingest.values import quoted
from fraud_warehouse.relations import Session

Values = tuple[str | None, ...]


def with_made_ids(session: Session, rows: str, held: str, feed: Feed) -> str:
    """The nth row with some contents in its file has the number n. A served row has its id already."""
    # Only the few rows that repeat are numbered, so the wide rows stream past without a sort.
    session.execute(f"""
        create or replace temp table repeats as
        select load_number, line_number, row_number() over same_content as "the occurrence"
        from ({rows}) where reject_kind is null
        window same_content as (partition by load_number, content_digest order by line_number)
        qualify "the occurrence" > 1
    """)
    session.register("told_apart", _told_apart(session, rows, held, feed))
    made = """coalesce("the made id", content_digest || '-' || coalesce("the occurrence", 1))"""
    return f"""
        select * exclude ("the occurrence", "the made id")
            replace (coalesce(transaction_id, if(reject_kind is null, {made}, null)) as transaction_id)
        from (
            from ({rows})
            left join repeats using (load_number, line_number)
            left join told_apart using (load_number, line_number)
        )
    """


def _told_apart(session: Session, rows: str, held: str, feed: Feed) -> pa.Table:
    """Ids for the rows that differ only in columns which the layout gained later, and the hash leaves out."""
    added = [
        f"cast({quoted(field.name)} as varchar)"
        for field in feed.fields
        if field.is_mapped and field.name not in feed.identity and field.key not in LATER_ROLES
    ]
    columns = f"content_digest, load_number, line_number, transaction_id, [{', '.join(added)}] as added"
    lines = f"""
        with lines as not materialized (
            select *, if(list_count(added) > 0, hash(added), null) as version
            from (select {columns} from ({held}) where reject_reason is null
                union all select {columns} from ({rows}) where reject_reason is null)
        )
        select * exclude (version) from lines where content_digest in (
            select content_digest from lines group by content_digest
            having bool_or(transaction_id is null)
                and (min(version) < max(version) or min(transaction_id) < max(transaction_id))
        )
        order by content_digest, transaction_id is null, load_number, line_number
    """
    found = []
    for digest, alike in groupby(session.sql(lines).fetchall() if added else [], lambda line: line[0]):
        known: dict[str, Values] = {}
        for load_number, group in groupby(alike, lambda line: line[1]):
            of_load = list(group)
            known = {name: tuple(values) for *_, name, values in of_load if name} | known
            new = {line: tuple(values) for _, _, line, name, values in of_load if not name}
            found += [(load_number, line, name) for line, name in _matched(digest, new, known)]
    schema = pa.schema({"load_number": pa.int32(), "line_number": pa.int64(), "the made id": pa.string()})
    return pa.Table.from_pylist([dict(zip(schema.names, each, strict=True)) for each in found], schema)


def _matched(digest: str, new: dict[int, Values], known: dict[str, Values]) -> Iterator[tuple[int, str]]:
    """Each line takes the id of a known row with its values, else of one that lacks them, else a new id."""
    free: dict[Values, list[str]] = {}
    for name, values in known.items():
        free.setdefault(values, []).append(name)
    unmatched = {}
    for line, values in new.items():
        if free.get(values):
            yield line, free[values].pop(0)
        else:
            unmatched[line] = values

    partial = [values for values in free if None in values]
    unused = (name for number in count(1) if (name := f"{digest}-{number}") not in known)
    for line, values in unmatched.items():
        fitting = (
            free[earlier].pop(0)
            for earlier in partial
            if free[earlier] and all(old in (None, now) for old, now in zip(earlier, values, strict=True))
        )
        name = next(fitting, None) or next(unused)
        known.setdefault(name, values)
        yield line, name
