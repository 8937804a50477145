"""What a layout must satisfy. It is checked here alone, before anything is loaded."""

import io
import re
from collections.abc import Iterator

import duckdb
import yaml

from fraud_warehouse.ingest.computing import define_readers
from fraud_warehouse.ingest.feature_check import feature_faults
from fraud_warehouse.ingest.feed_check import feed_faults, is_sql
from fraud_warehouse.ingest.fields import (
    LATER_ROLES,
    LISTS,
    ROLES,
    Field,
    Layout,
    column_key,
    label_feeds,
    transaction_feed,
)
from fraud_warehouse.ingest.formulas import first_line, sealed_session
from fraud_warehouse.ingest.times import MICROSECONDS
from fraud_warehouse.ingest.values import literal, quoted
from fraud_warehouse.refusal import Refusal
from fraud_warehouse.relations import Session
from fraud_warehouse.settings import Settings

# Names that the ledger, staging and the features already use beside a layout's own.
RESERVED = re.compile(
    r"load_id|load_number|loaded_at|file_(name|rows|digest|label)|layout_name|(parsing|hash_key|content)_digest"
    r"|format_version|line_number|arrival_order|reject_(kind|reason)|currency_sign|occurred_\w+"
    r"|account|counterparty|device|is_mature|label_known_at|split|action|model_version|fraud_probability"
    r"|anomaly_score|feature_date|(known|superseded|changed)_at"
    r"|(first|last)_date|weight|open_(line|field)|last_label_load|ledger_append_id|is_bare_date|is_in_load_of_dates|has_clock_time"
    r"|load_(revision|mapping|currency|feed|feed_kind)|noted_(rows|from|through|last_at)|unconverted_amount|is_left_out"
    r"|counted_load_number|day_digest"
)
UNSETTLED = "SETTLE"  # what a draft has where the file could not tell
# The rest of DuckDB's three-letter names are traps: BST is Bangladesh, and EST has no summer time.
SHORT_ZONES = ["UTC", "UCT", "GMT", "WET", "CET", "MET", "EET", "HST", "PRC", "ROC", "ROK"]


def check_layout(settings: Settings) -> None:
    layout = settings.layout
    faults = list(_type_faults(yaml.safe_load(settings.layout_as_written), layout))
    with sealed_session() as session:
        try:
            faults = faults or [
                *_column_faults(layout),
                *_name_faults(layout),
                *feed_faults(layout),
                *_value_faults(session, layout),
            ]
            feeds = [] if faults else [transaction_feed(layout), *label_feeds(layout)]
            faults += _sql_faults(session, layout, [field for feed in feeds for field in feed.computed])
            horizon_days = settings.vars["fraud_horizon_days"]
            faults = faults or list(feature_faults(layout, settings.declared_columns, horizon_days))
        except Refusal as fault:
            faults = [str(fault)]
    if faults:
        raise Refusal(f"Mend the layout '{layout['name']}' in the fraud_layouts var: {'; '.join(faults)}.")
    if layout["label"] or layout["feeds"]:
        require_label_delay(layout)


def require_label_delay(layout: Layout) -> None:
    """Features are made from the labels of each entity and category, so their timing must be stated."""
    grouping = ["account", "counterparty", "device", "ip_address", "shared", "categories"]
    if layout["label_delay_days"] is None and any(layout[key] for key in grouping):
        raise Refusal(
            f"Mend the layout '{layout['name']}' in the fraud_layouts var: it needs `label_delay_days`, the "
            "days until you know of nearly every fraud, such as 60 for chargebacks. Without it, features "
            "would use frauds that nobody could have known of yet. Write 0 only if labels are known at once."
        )


def _type_faults(block: object, layout: Layout) -> Iterator[str]:
    if not isinstance(block, dict):
        yield "it must be a block of keys, such as {time: created_at, amount: total}"
        return
    keys = [key for key in layout if key != "name"]
    for key, value in block.items():
        if key not in keys:
            yield f"`{key}` is not a key. The keys are {', '.join(keys)}"
        elif value == UNSETTLED:
            yield f"`{key}` is still {UNSETTLED}: put your answer there"
        elif wanted := _wanted_type(key, value):
            yield f"`{key}` is {value}, and must be {wanted}"
        elif key in LISTS and len(value) > len(layout[key]):
            names = [re.sub(r"[\W_]+", "_", column.lower()).strip("_") for column in value]
            yield f"`{key}` lists {max(names, key=names.count)} twice"


def _wanted_type(key: str, value: object) -> str | None:
    """What the key takes, if the value is something else."""
    if key in LISTS:
        fits = _are_texts(list(value) if isinstance(value, dict) else value) and all(
            isinstance(each, str) or is_sql(each)
            for each in (value.values() if isinstance(value, dict) else [])
        )
        return None if fits else "a list of columns, or a mapping of names to columns or to {sql: ...}"
    if key in (*ROLES, "where") and isinstance(value, dict):
        return None if is_sql(value) else 'a column, or SQL in quotes, as in {sql: "number(cents) / 100"}'
    if key in ("products", "ratios"):
        fits = isinstance(value, list) and all(_are_texts(pair) and len(pair) == 2 for pair in value)
        return None if fits else "a list of pairs, such as [[score, amount]]"
    if key in ("card_numbers", "columns"):
        return None if _are_texts(value) else "a list of columns"
    if key == "feeds":
        fits = (
            isinstance(value, dict)
            and _are_texts(list(value))
            and all(isinstance(each, dict) for each in value.values())
        )
        return None if fits else "a mapping of names to feeds, such as {disputes: {kind: dispute, ...}}"
    if key in ("aggregates", "derived"):
        fits = isinstance(value, dict) and _are_texts(list(value))
        return None if fits else "a mapping of names to features"
    if key == "label_delay_days":
        return None if type(value) in (int, float) else "a number"
    if key in ("labels_list_frauds_only", "is_simulated"):
        return None if isinstance(value, bool) else "true or false"
    fits = (
        bool(value.strip())
        if isinstance(value, str)
        else value is None and key not in ("time_zone", "time_origin", "encoding")
    )
    return None if fits else "text (put it in quotes)"


def _are_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _column_faults(layout: Layout) -> Iterator[str]:
    for role in ("time", "amount"):
        if not layout[role]:
            yield f"it needs `{role}`"
    for key, needed in [("latitude", "longitude"), ("longitude", "latitude"), ("home_currency", "currency")]:
        if layout[key] and not layout[needed]:
            yield f"`{key}` needs `{needed}`"

    fields = transaction_feed(layout | {"card_numbers": []}).fields
    for later in (field for field in fields if field.key in LATER_ROLES):
        # Two formulas may well take different parts of one column.
        for field in (
            field for field in fields if field.key not in LATER_ROLES and (field.column or later.column)
        ):
            if field.column_keys & later.column_keys and not (later.formula and field.key in ROLES):
                column = f"{later.key} {field.column or later.column}"
                yield f"the {column} is also mapped as `{field.name}`, which gives the answer away"

    for column in layout["card_numbers"]:
        kinds = {field.kind for field in fields if column_key(column) in field.column_keys}
        if not kinds or kinds - {"id", "text"}:
            yield f"`card_numbers` lists {column}, which must be mapped as an id, entity or category"


def _sql_faults(session: Session, layout: Layout, fields: list[Field]) -> Iterator[str]:
    if fields:
        define_readers(session, layout, None)
    for field in fields:
        assert field.formula
        cells = "".join(f", cast(null as varchar) as {quoted(cell.name)}" for cell in field.inputs)
        try:
            (kind,) = map(str, session.sql(f"select try({field.formula.sql}) from (select 1{cells})").types)
        except duckdb.Error as error:
            cause = first_line(error).replace("TRY", "a layout's SQL").partition(". You might")[0].rstrip(".")
            advice = ". Every column is text, until number() or moment() reads it" * ("VARCHAR" in cause)
            yield f"the SQL of `{field.key}` cannot run: {cause}{advice}"
            continue
        if field.name == "where" and kind != "BOOLEAN":
            yield f"the SQL of `{field.key}` must be a condition, such as \"Type = 'Payment'\""
        elif kind.endswith(("]", ")")) and not kind.startswith("DECIMAL"):
            yield f"the SQL of `{field.key}` gives a {kind}, and must give one value"
        elif kind == "INTERVAL":
            yield f"the SQL of `{field.key}` gives a length of time: take its seconds with epoch()"


def _is_name(name: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d_]\w*", name)) and name == name.lower()


def _name_faults(layout: Layout) -> Iterator[str]:
    taken = {name for name, _ in ROLES.values()}
    for key in LISTS:
        for name, column in layout[key].items():
            advice = f"write `{key}` as a mapping and name it yourself, as in {{my_name: {column}}}"
            if not _is_name(name):
                yield f"'{name}' in `{key}` is not a lower-case name that starts with a letter: {advice}"
            elif name in taken or RESERVED.fullmatch(name):
                yield f"the name '{name}' in `{key}` is taken: {advice}"
            taken.add(name)

    for key in ("aggregates", "derived"):
        for name in layout[key]:
            if not _is_name(name):
                yield f"'{name}' in `{key}` is not a lower-case name that starts with a letter"
            elif key == "derived" and (name in taken | {"outcome", "network"} or RESERVED.fullmatch(name)):
                yield f"the name '{name}' in `{key}` is taken"

    numbers = [*layout["signals"], "amount"]
    for key in ("products", "ratios"):
        for position, pair in enumerate(layout[key]):
            if pair in layout[key][:position]:
                yield f"`{key}` lists {pair} twice"
            for name in pair:
                if name not in numbers:
                    yield f"`{key}` uses '{name}', which is not one of {', '.join(numbers)}"


def _value_faults(session: Session, layout: Layout) -> Iterator[str]:
    if (layout["label_delay_days"] or 0) < 0:
        yield "`label_delay_days` is negative"
    try:
        io.TextIOWrapper(io.BytesIO(), layout["encoding"])
    except LookupError:
        yield f"`encoding` cannot be '{layout['encoding']}': write one such as windows-1252 or utf-16"
    if re.fullmatch("[A-Z]{3}", layout["time_zone"]) and layout["time_zone"] not in SHORT_ZONES:
        yield (
            f"`time_zone` cannot be '{layout['time_zone']}', as an abbreviation may stand for several zones: "
            "write one such as Europe/London or America/New_York"
        )
        return
    for key, choices in [("time_unit", list(MICROSECONDS)), ("decimal_mark", [".", ","])]:
        if layout[key] is not None and layout[key] not in choices:
            yield f"`{key}` is '{layout[key]}', not one of {choices}"

    for key, example, query in [
        ("time_zone", "Europe/Paris", "select 1 from pg_timezone_names() where name = {}"),
        ("time_origin", "'2024-01-31'", "select 1 where year(cast({} as timestamp)) >= 1800"),
        (
            "time_format",
            "'%d/%m/%Y %H:%M'",
            "select try_strptime('', {0}) is null where {0} like '%\\%%' escape '\\'",
        ),
    ]:
        if layout[key] is None or (key, layout[key]) == ("time_zone", "UTC"):
            continue
        try:
            is_valid = bool(session.sql(query.format(literal(layout[key]))).fetchall())
        except duckdb.Error:
            is_valid = False
        if not is_valid:
            yield f"`{key}` cannot be '{layout[key]}': write one such as {example}"
