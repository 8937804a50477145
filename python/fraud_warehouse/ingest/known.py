"""Finds the rows that the ledger holds already, so that a re-export stores only what is new.

A load keeps a note of them, as ranges of arrival_order. They then still count if the load that stored
them is taken back. Rows are compared with the last that were stored under their id, so none that is stored
lies between a row and the loads that note it, and the order of sightings is as if all were stored.
"""

from fraud_warehouse.ingest.fields import Feed
from fraud_warehouse.ingest.values import quoted
from fraud_warehouse.relations import Session

# A rejected row has no values. In a model, which is read at every build, it is known by its reason.
KEY = "coalesce(transaction_id, content_digest, reject_reason)"


def without_known(session: Session, rows: str, held: str, loads: str, feed: Feed) -> str:
    """The new rows, and notes in place of the others.

    `loads` is a table of every complete load, with `known` as its source had it, or null if it is held.
    """
    held = f"from ({held}) where load_number >= {_first_load_in_common(session, rows, held)}"
    compared = (
        ["content_digest", "is_fraud", "payment_outcome"]
        if feed.identity
        else [quoted(each.name) for each in feed.fields]
    )
    columns = f"""
        load_number, line_number, {KEY} as key,
        coalesce(transaction_id, content_digest) is not null as is_sound,
        hash({", ".join(compared)}) as version,
        is_fraud, {"payment_outcome" if feed.identity else "status"} as state, {feed.moment} as moment
    """
    lines = f"""
        select lines.*, load_number::bigint * {2**32} + line_number as arrival_order, known, is_active,
            -- A row that may be cut short is judged by the next sighting of it and of the row before.
            coalesce(line_number >= open_line - 1, false) as is_open
        from (select {columns} from ({held}) union all select {columns} from ({rows})) as lines
        inner join {loads} using (load_number)
        where line_number is not null and (is_sound or coalesce(known, 'dropped') = 'dropped')
    """
    found, notes = f"known_{feed.tag}", f"notes_of_{feed.tag}"
    session.execute(f"""
        create or replace temp table {found} as
        with lines as (from ({lines}) where key in (select {KEY} from ({rows}))),
        sightings as (
            select key, load_number, any_value(known) as known, bool_or(is_open) as is_open,
                any_value(is_active) and not bool_or(is_open) as may_stand_in,
                (count(*), sum(version), arg_max(is_fraud, line_number), arg_max(state, line_number))
                    as contents
            from lines
            where key in (
                select key from lines group by key
                having min(load_number) < max(load_number) and bool_or(known <> 'stored')
            )
            group by key, load_number
        ),
        compared as (
            select *, coalesce(
                known <> 'stored' and not is_open and lag(may_stand_in) over earlier
                and contents is not distinct from lag(contents) over earlier, false
            ) as is_known
            from sightings window earlier as (partition by key order by load_number)
        )
        select key, load_number, known,
            max(load_number) filter (not is_known) over (partition by key order by load_number) as holder
        from compared qualify is_known
    """)
    if not session.table(found).shape[0]:
        return rows
    session.execute(f"""
        create or replace temp table {notes} as
        with lines as (from ({lines}) where is_sound),
        noted as (
            select found.load_number, arrival_order, moment,
                place - row_number() over (partition by found.load_number order by place) as stretch
            from (
                -- Rows that are themselves known will not be stored, and so break no range.
                select *, row_number() over (order by arrival_order) as place
                from lines anti join {found} using (key, load_number)
            ) as lines
            inner join {found} as found on lines.key = found.key and lines.load_number = found.holder
            where found.known = 'noted'
        )
        select load_number, 'known' as reject_kind, 'the ledger holds these rows' as reject_reason,
            count(*) as noted_rows, min(arrival_order) as noted_from, max(arrival_order) as noted_through,
            min(moment) as {feed.moment}, max(moment) as noted_last_at
        from noted group by load_number, stretch
    """)
    return f"""
        select * exclude ("the key") from (select *, {KEY} as "the key" from ({rows}))
        anti join (select key as "the key", load_number from {found}) using ("the key", load_number)
        union all by name from {notes}
    """


def _first_load_in_common(session: Session, rows: str, held: str) -> int:
    """Before that load the ledger has none of these keys, so only its ids need be read."""
    keys = f"select {KEY} from ({rows})"
    ((first,),) = session.sql(f"""
        select min(load_number) from (
            select load_number from ({held}) where transaction_id in ({keys})
            union all select load_number from ({held}) where transaction_id is null and {KEY} in ({keys})
            union all select load_number from ({rows})
        )
    """).fetchall()
    return first or 0
