"""A load whose file is gone is read again from the other files that have its rows."""

from fraud_warehouse.ingest.fields import FEED_ROLES
from fraud_warehouse.ingest.history import Load, among
from fraud_warehouse.ingest.mappings import Plan
from fraud_warehouse.ingest.values import quoted
from fraud_warehouse.refusal import Refusal
from fraud_warehouse.relations import Session


def borrowing_loads(session: Session, ledger: str, loads: list[Load], read: set[int]) -> list[Load]:
    """The loads that were not `read`, but have rows that count."""
    active = [load for load in loads if load.is_active]
    others = [load for load in loads if load.is_complete and not load.is_active]
    noted = session.sql(f"""
        select distinct load_number from (from {ledger} where {among(others)})
        semi join (select noted_from, noted_through from {ledger} where {among(active)}) as notes
            on arrival_order between notes.noted_from and notes.noted_through
    """).fetchall()
    wanted = {number for (number,) in noted} | {load.load_number for load in active}
    return [load for load in loads if load.load_number in wanted - read]


def borrowed(session: Session, ledger: str, loads: list[Load], rows: str, plan: Plan) -> str:
    """The held rows of these loads, each with the values that `rows` have for its id."""
    feed = plan.feed
    names = session.sql(rows).columns
    own = ["load_number", "line_number", *(name for name in names if name.startswith("noted_"))]
    held = f"""
        select * replace (coalesce(unconverted_amount, amount) as amount, null::double as unconverted_amount)
        from {ledger}
    """
    held = f"from ({held if feed.identity else f'from {ledger}'}) where {among(loads)}"
    changed = {key.strip("`").removeprefix(feed.prefix) for key in plan.changed_keys}
    # These change from one export to the next, and the file that is left shows them at only one time.
    states = (
        {"label": "is_fraud", "outcome": "payment_outcome"} if feed.identity else {"is_fraud": "is_fraud"}
    )
    kept = [name for key, name in states.items() if not {key, "a key"} & changed]
    is_later = "fresh.load_number > held.load_number"
    is_same = "true" if len(kept) == len(states) else is_later
    if not feed.identity:
        is_same += f" and {_is_same_event(changed, is_later)}"
    matched = f"matched_{feed.tag}"
    session.execute(f"""
        create or replace temp table {matched} as
        select held.load_number, held.line_number, fresh.load_number as fresh_load,
            fresh.line_number as fresh_line, {", ".join(f"held.{name}" for name in states.values())}
        from ({held}) as held
        left join ({rows}) as fresh
            on held.transaction_id = coalesce(fresh.transaction_id, fresh."the id") and {is_same}
        where held.reject_reason is null
        qualify row_number() over (
            partition by held.load_number, held.line_number
            order by fresh.reject_kind nulls first,
                abs(epoch(held.{feed.moment}) - epoch(fresh.{feed.moment})),
                fresh.load_number, fresh.line_number
        ) = 1
    """)
    lost = dict(
        session.sql(
            f"select load_number, count(*) from {matched} where fresh_line is null group by 1"
        ).fetchall()
    )
    has_ids = feed.fields[0].is_mapped
    if lost and not (plan.keeps_rows and has_ids):
        raise Refusal(_advice(loads, lost, plan, has_ids))
    if "where" in changed and not plan.keeps_rows:
        _require_none_left_out(session, ledger, [load for load in loads if load.is_active], plan)

    values = {name: f"fresh.{quoted(name)}" for name in names if name not in own}
    for name in kept:
        # A label that came later was not known sooner, but an outcome that is newly mapped was so all along.
        held_value = f"coalesce(matched.{name}, fresh.{name})" if name != "is_fraud" else "matched.is_fraud"
        values[name] = f"if(fresh.reject_kind is null, {held_value}, null) as {name}"
    return f"""
        select matched.load_number, matched.line_number, {", ".join(values.values())}
        from {matched} as matched
        inner join ({rows}) as fresh on fresh_load = fresh.load_number and fresh_line = fresh.line_number
        union all by name
        select {", ".join(map(quoted, names))} from ({held})
        anti join (from {matched} where fresh_line is not null) using (load_number, line_number)
    """


def _require_none_left_out(session: Session, ledger: str, loads: list[Load], plan: Plan) -> None:
    """Of the rows that a `where` left out, the ledger has only the count."""
    notes = f"from {ledger} where {among(loads)} and reject_kind = 'left_out'"
    if left_out := dict(session.sql(f"select load_number, sum(noted_rows) {notes} group by 1").fetchall()):
        raise Refusal(
            "Nothing was loaded. The earlier `where` left out rows that the new one may want, and their "
            f"files are not in the input: {_listed(loads, left_out)}. Put those back. If another file has "
            f"these rows, or you do not want them, add `fraud_keep_rows: {plan.change_id}` to the vars."
        )


def _is_same_event(changed: set[str], is_later: str) -> str:
    """A payment may have several. Another zone moves one by a day or so, and a later file may update it."""

    def same(*keys: str) -> str:
        names = [FEED_ROLES[key][0] for key in keys if key not in changed]
        return " and ".join(
            ["true", *(f"coalesce(held.{name} = fresh.{name}, held.{name} is null)" for name in names)]
        )

    is_near = "coalesce(abs(epoch(held.reported_at) - epoch(fresh.reported_at)) <= 26 * 3600, true)"
    is_as_it_was = f"{same('is_fraud', 'status', 'amount')} and {not {'status', 'amount'} & changed}"
    is_updated = f"{is_later} and (held.event_id is not null or {same('is_fraud', 'amount')})"
    return f"{same('id', 'reviewer')} and {is_near} and (({is_as_it_was}) or ({is_updated}))"


def _listed(loads: list[Load], rows: dict[int, int]) -> str:
    named = [
        f"{rows[load.load_number]:,} of {load.file_name} ({load.load_id})"
        for load in loads
        if load.load_number in rows
    ]
    return ", ".join(named[:10]) + ", and more" * (len(named) > 10)


def _advice(loads: list[Load], lost: dict[int, int], plan: Plan, has_ids: bool) -> str:
    keep = f" Or add `fraud_keep_rows: {plan.change_id}` to the vars, to keep them as they were read."
    return (
        "Nothing was loaded. No file in the input has these rows, so they cannot be read again: "
        f"{_listed(loads, lost)}. Put their files back, or take their loads back with "
        f"fraud_revoke.{keep * has_ids}"
    )
