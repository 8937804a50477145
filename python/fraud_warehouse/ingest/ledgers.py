"""The rows that a build appends to the transaction and label ledgers.

A source gives cells (sources.py), they become typed rows (intake.py), and those are appended (appending.py).
"""

from collections.abc import Callable
from functools import cache, reduce
from itertools import chain

from duckdb import DuckDBPyRelation

from fraud_warehouse.ingest import history
from fraud_warehouse.ingest.appending import Addition, addition, no_addition
from fraud_warehouse.ingest.card_guard import with_long_ids
from fraud_warehouse.ingest.cards import hash_key, key_digest
from fraud_warehouse.ingest.fields import Feed, Field, label_feeds, transaction_feed
from fraud_warehouse.ingest.history import Load
from fraud_warehouse.ingest.intake import Entry, take_in
from fraud_warehouse.ingest.layout_check import check_layout, require_label_delay
from fraud_warehouse.ingest.mappings import plan_for
from fraud_warehouse.ingest.reading import Door
from fraud_warehouse.ingest.served import served_sources
from fraud_warehouse.ingest.simulated import rates_for
from fraud_warehouse.ingest.sources import input_pattern, label_sources, transaction_sources
from fraud_warehouse.log import say
from fraud_warehouse.refusal import Refusal
from fraud_warehouse.relations import Relation, Session
from fraud_warehouse.settings import Settings


def new_transactions(
    session: Session,
    ledger: object,
    label_ledger: object,
    earlier_loads: Relation,
    exchange_rates: Relation,
    settings: Settings,
) -> DuckDBPyRelation:
    check_layout(settings)
    feed = transaction_feed(settings.layout)
    if settings.is_dry_run:
        return no_addition(session, feed).relation(0)

    rates = rates_for(settings.layout, exchange_rates.to_arrow_table())
    held = history.held_loads(earlier_loads)
    loads = held["transactions"]
    _check_loads(session, ledger, loads, feed)
    plan = plan_for(session, ledger, loads, feed, settings.vars)
    if plan.changed_keys and plan.is_reread and not settings.layout["id"]:
        history.check_no_labels(held["labels"])
    door = _door(session, [ledger], loads, feed, settings)
    # Served rows go first, as they came before any file that also holds them.
    served = served_sources(settings, loads, plan, door.key)
    sources = chain(served, transaction_sources(session, plan.feed, settings, loads))
    entries, typed = take_in(sources, loads, plan, door, _last_number(loads, []))
    if not loads:
        _require_rows(entries, settings)
    added = addition(session, ledger, loads, plan, entries, typed, door.key, rates)
    if not added.entries:
        return added.relation(0)
    # The labels are appended next. If they are going to be refused, that must be known now.
    _, last_label_load = _labels(session, [label_ledger, ledger], held["labels"], settings, door.long_ids)
    return _announced(added, last_label_load)


def new_labels(
    session: Session, ledger: object, earlier_loads: Relation, settings: Settings, transaction_ledger: object
) -> DuckDBPyRelation:
    if settings.is_dry_run:
        return no_addition(session, label_feeds(settings.layout)[0]).relation(0)
    loads = history.held_loads(earlier_loads)["labels"]
    additions, last_number = _labels(session, [ledger, transaction_ledger], loads, settings, set())
    filled = [added for added in additions if added.entries] or additions[:1]
    return reduce(DuckDBPyRelation.union, (_announced(added, last_number) for added in filled))


def _labels(
    session: Session, ledgers: list[object], loads: list[Load], settings: Settings, long_ids: set[str]
) -> tuple[list[Addition], int]:
    """What the label ledger gains from each feed, and the number of its last load then."""
    feeds = label_feeds(settings.layout)
    _check_loads(session, ledgers[0], loads, feeds[0])
    history.check_feeds(loads, feeds)
    door = _door(session, ledgers, loads, feeds[0], settings)
    door.long_ids |= long_ids
    additions: list[Addition] = []
    for feed in feeds:
        own = [load for load in loads if load.load_feed == feed.name]
        plan = plan_for(session, ledgers[0], own, feed, settings.vars)
        sources = label_sources(session, plan.feed, settings, own)
        entries, typed = take_in(sources, own, plan, door, _last_number(loads, additions))
        if entries or any(load.is_active for load in own):
            require_label_delay(settings.layout)
        additions.append(addition(session, ledgers[0], own, plan, entries, typed, door.key))
    return additions, _last_number(loads, additions)


def _last_number(loads: list[Load], additions: list[Addition]) -> int:
    added = (entry.load for each in additions for entry in each.entries)
    return max((load.load_number for load in chain(loads, added)), default=0)


def _check_loads(session: Session, ledger: object, loads: list[Load], feed: Feed) -> None:
    history.check_layout_name(loads, feed.layout["name"])
    history.check_column_types(session, ledger, feed)


def _door(session: Session, ledgers: list[object], loads: list[Load], feed: Feed, settings: Settings) -> Door:
    key = None
    if any(field.kind == "card" for field in feed.fields):
        key = hash_key(settings.warehouse, not any(load.is_active and load.hash_key_digest for load in loads))
        history.check_key(loads, key_digest(key))
    settings.warehouse.mkdir(parents=True, exist_ok=True)
    share = settings.vars["fraud_max_unreadable_share"]
    return Door(settings.warehouse, key, share, _held_long_ids(session, ledgers))


def _held_long_ids(session: Session, ledgers: list[object]) -> Callable[[Field], bool]:
    return cache(lambda field: any(with_long_ids(session, ledger, [field]) for ledger in ledgers))


def _require_rows(entries: list[Entry], settings: Settings) -> None:
    if entries and all(set(entry.tally.rows_by_kind) == {"left_out"} for entry in entries):
        raise Refusal("There are no transactions: the layout's `where` leaves out every row.")
    if not entries and settings.transactions_relation:
        raise Refusal(f"There are no transactions in the model {settings.transactions_relation}.")
    if not entries:
        raise Refusal(
            f"There are no transactions in {input_pattern(settings)}. "
            "Set FRAUD_INPUT to a file, a folder or a glob."
            + " A file that a feed's `files` matches is not one. A feed that reads the export has no `files`."
            * bool(settings.layout["feeds"])
        )


def _announced(added: Addition, last_label_load: int) -> DuckDBPyRelation:
    for entry in added.entries:
        load, kinds = entry.load, entry.tally.rows_by_kind
        source = load.file_name + f" for {load.load_feed}" * bool(load.load_feed)
        sentences = [f"read {load.file_rows:,} rows{' again' * bool(load.load_revision)} from {source}."]
        if load.load_revision and not kinds:
            sentences.append("That file is gone, so they were found by their ids.")
        if kinds["left_out"]:
            sentences.append(f"The layout's `where` left out {kinds['left_out']:,}.")
        if entry.known != "dropped" and (rejected := kinds.total() - kinds[None] - kinds["left_out"]):
            sentences.append(f"{rejected:,} of them were rejected or set aside: see rejected_rows.")
        if kinds["refund"] > kinds[None]:
            sentences.append(
                "Warning: most of its rows are refunds, as their amounts are negative. If its purchases are "
                'the negative ones, write `amount: {sql: "-number(its column)"}` in the layout.'
            )
        sentences += [
            f"It has no column {name}, so that is unknown in every row."
            for name in entry.tally.absent_columns
        ]
        say(f"Load {load.load_id}: {' '.join(sentences)}")
    return added.relation(last_label_load)
