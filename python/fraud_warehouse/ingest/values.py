"""SQL that reads one cell as text, a number, a time or a label. What it cannot read comes out null."""

import glob
import re
from pathlib import Path

from fraud_warehouse.ingest.fields import Layout

MICROSECONDS = {
    "microseconds": 1,
    "milliseconds": 10**3,
    "seconds": 10**6,
    "minutes": 60 * 10**6,
    "hours": 3600 * 10**6,
    "days": 86400 * 10**6,
}

# What exports write for a missing value. NA and None can be a real place or category.
NO_TEXT = ["", "null", "\\n", "nan"]
NO_VALUE = [*NO_TEXT, "na", "n/a", "#n/a", "<na>", "none", "nat"]

CURRENCY_SIGN = r"(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3}|kr\.?|zł|Kč)"
ROUNDED_ID = r"\d([.,]\d+)?[eE]\+\d+"
DAY_OR_MONTH_FIRST = r"\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?(\D.*)?"
CARD_LIKE = r"\d(?:[ -]?\d){11,}|\d[.,]\d+[eE]\+1\d"

_DATE = r"\d{4}[-/]\d\d?[-/]\d\d?"
_CLOCK = r"[T ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?"
_OFFSET = r"Z|UTC|GMT|[-+]\d\d(?::?\d\d)?"
_PLAIN_FORMATS = [
    f"{date}{clock}"
    for date in ("%Y-%m-%d", "%d %b %Y", "%d-%b-%Y", "%b %d, %Y")
    for clock in ("", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p")
]


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def file_literal(path: Path) -> str:
    """DuckDB takes a path to read for a glob."""
    return literal(glob.escape(str(path)))


def parquet(path: Path) -> str:
    return f"read_parquet({file_literal(path)}, hive_partitioning = false)"


def copy_to_parquet(query: str, path: Path) -> str:
    """The file is read once and deleted, so packing it would cost more than it saves."""
    return f"copy ({query}) to {literal(path)} (compression uncompressed, dictionary_size_limit 0)"


def one_of(expression: str, choices: list[str]) -> str:
    return f"{expression} in ({', '.join(map(literal, choices))})"


def matches(cell: str, pattern: str) -> str:
    return f"regexp_full_match({cell}, {literal(pattern)})"


def without_cards(message: str) -> str:
    return re.sub(CARD_LIKE, "[digits]", message)


def shown(cell: str) -> str:
    """A cell as a message may quote it. A card number can stray into any column."""
    return (
        f"""'"' || left(regexp_replace(cast({cell} as varchar), '{CARD_LIKE}', '[digits]', 'g'), 40) || '"'"""
    )


def trimmed(cell: str) -> str:
    """Without the spaces and padding around it. Most cells have none, and skip the regular expression."""
    return rf"""case
        when ascii({cell}) between 33 and 126 and ascii({cell}[-1]) between 33 and 126 then {cell}
        else regexp_replace({cell}, '^[\s\pZ\x00]+|[\s\pZ\x00]+$', '', 'g') end"""


def is_blank(cell: str, markers: list[str] = NO_VALUE) -> str:
    return f"coalesce({one_of(f'lower({trimmed(cell)})', markers)}, true)"


def text(cell: str) -> str:
    """A trimmed cell in one Unicode form. A data frame writes the id 12 as 12.0 when its column has gaps."""
    return rf"""case when ends_with({cell}, '.0') and {matches(cell, r"[0-9]+[.]0")} then {cell}[:-3]
        else nfc_normalize({cell}) end"""


def label(cell: str) -> str:
    spellings = {
        True: ["1", "1.0", "1,0", "true", "t", "yes", "y", "fraud"],
        False: ["0", "0.0", "0,0", "false", "f", "no", "n", "legitimate"],
    }
    cases = (f"when {one_of(f'lower({cell})', words)} then {value}" for value, words in spellings.items())
    return f"case {' '.join(cases)} end"


def plain_number(cell: str) -> str:
    """The quick reading of most cells. The cast alone would let NaN and infinity through."""
    return f"if(contains({cell}, 'n') or contains({cell}, 'N'), null, try_cast({cell} as double))"


def number_with_mark(cell: str, mark: str) -> str:
    """Read with this decimal mark. Thousands must be properly grouped, so 12,5 is never 125."""
    groups = ["," if mark == "." else "[.]", r"['\x{2019}]", r"\pZ"]
    wholes = [rf"[1-9]\d{{0,2}}(?:{group}\d{{3}})+" for group in groups]
    wholes += [r"[1-9]\d?(?:,\d\d)+,\d{3}"] if mark == "." else []  # lakhs and crores
    grouped = rf"(?:{'|'.join(wholes)})(?:[{mark}]\d+)?"
    plain = rf"(?:\d*[{mark}])?\d+(?:[eE][-+]?\d+)?"
    space, minus, sign = r"[\s\pZ]*", r"\-\x{2212}", f"{CURRENCY_SIGN}?"
    before = f"{space}{sign}{space}[(+{minus}]?{space}{sign}{space}"
    after = f"{space}{sign}{space}[){minus}]?{space}{sign}{space}"
    digits = f"regexp_extract({cell}, {literal(f'^{before}({plain}|{grouped}){after}$')}, 1)"
    ungrouped = f"regexp_replace({digits}, '[^-+eE0-9{mark}]', '', 'g')"
    size = f"try_cast(replace({ungrouped}, ',', '.') as double)"
    is_negative = rf"regexp_matches({cell}, '^\D*[({minus}]|[{minus}]\D*$')"
    return f"({size} * case when {is_negative} then -1 else 1 end)"


def is_ambiguous(cell: str) -> str:
    return f"{number_with_mark(cell, '.')} <> {number_with_mark(cell, ',')}"


def number(cell: str, stated_mark: str | None, seen_mark: str | None) -> str:
    """The layout's mark is the only one allowed. Without it, the mark seen in the column settles 1,234."""
    plain, point, comma = plain_number(cell), number_with_mark(cell, "."), number_with_mark(cell, ",")
    if stated_mark == ",":
        return f"coalesce({comma}, case when contains({cell}, 'e') then {plain} end)"
    if stated_mark == ".":
        return f"coalesce({plain}, {point})"
    if seen_mark == ".":
        return f"coalesce({plain}, {point}, {comma})"
    if seen_mark == ",":
        return f"coalesce({comma}, {point})"
    return f"case when {is_ambiguous(cell)} then null else coalesce({plain}, {point}, {comma}) end"


def in_utc(wall_clock: str, layout: Layout) -> str:
    zone = layout["time_zone"]
    return wall_clock if zone == "UTC" else at_utc(f"timezone({literal(zone)}, {wall_clock})")


def at_utc(instant: str) -> str:
    return f"make_timestamp(epoch_us({instant}))"


def elapsed(count: str, layout: Layout) -> str:
    microseconds = f"try_cast({count} * {MICROSECONDS[layout['time_unit']]} as bigint)"
    return f"try(cast({literal(layout['time_origin'])} as timestamp) + to_microseconds({microseconds}))"


def moment(cell: str, layout: Layout, seen_mark: str | None) -> str:
    """A trimmed cell as a UTC timestamp. DuckDB's cast alone takes 01-02-19 for the year 1, and drops PM."""
    readings = []
    if layout["time_unit"]:
        readings.append(elapsed(number(cell, layout["decimal_mark"], seen_mark), layout))
    if time_format := layout["time_format"]:
        parsed = f"try_strptime({cell}, {literal(time_format)})"
        has_offset = "%z" in time_format.lower()
        readings.append(at_utc(parsed) if has_offset else in_utc(f"cast({parsed} as timestamp)", layout))

    with_offset = f"({_DATE}{_CLOCK}) ?({_OFFSET})"
    zulu = f"regexp_replace({cell}, 'UTC|GMT', 'Z')"
    instant = rf"try_cast(regexp_replace({zulu}, '{with_offset}', '\1\2') as timestamptz)"
    readings.append(f"""case
        when {matches(cell, f"{_DATE}({_CLOCK})?")} then {in_utc(f"try_cast({cell} as timestamp)", layout)}
        when {matches(cell, with_offset)} then {at_utc(instant)}
        when {matches(cell, ".*[0-9]{4}.*")} then {in_utc(f"try_strptime({cell}, {_PLAIN_FORMATS})", layout)}
        end""")
    return f"coalesce({', '.join(readings)})"


def end_of_bare_date(value: str, cell: str, sql_type: str, layout: Layout) -> str:
    """A report with no clock time may have come late in its day, so nothing on that day may know of it."""
    is_bare = str(sql_type == "DATE")
    if sql_type == "VARCHAR":
        is_count = f"try_cast({cell} as double) is not null" if layout["time_unit"] else "false"
        is_bare = f"not ({is_count} or regexp_matches({cell}, ':|[0-9]{{9}}|T[0-9]'))"
    return f"({value} + to_seconds(if({is_bare}, 86399, 0)))"
