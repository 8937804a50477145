"""SQL that reads one cell as a time in UTC. What it cannot read comes out null."""

import re
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from fraud_warehouse.ingest.fields import Layout
from fraud_warehouse.ingest.values import literal, matches, number

MICROSECONDS = {
    "microseconds": 1,
    "milliseconds": 10**3,
    "seconds": 10**6,
    "minutes": 60 * 10**6,
    "hours": 3600 * 10**6,
    "days": 86400 * 10**6,
}

DAY_OR_MONTH_FIRST = r"\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?(\D.*)?"

_DATE = r"\d{4}[-/]\d\d?[-/]\d\d?"
_CLOCK = r"[T ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?"
_OFFSET = r"Z|UTC|GMT|[-+]\d\d(?::?\d\d)?"
_PLAIN_FORMATS = [
    f"{date}{clock}"
    for date in ("%Y-%m-%d", "%d %b %Y", "%d-%b-%Y", "%b %d, %Y")
    for clock in ("", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p")
]


def in_utc(wall_clock: str, layout: Layout) -> str:
    zone = layout["time_zone"]
    return wall_clock if zone == "UTC" else at_utc(f"timezone({literal(zone)}, {wall_clock})")


def at_utc(instant: str) -> str:
    return f"make_timestamp(epoch_us({instant}))"


def elapsed(count: str, layout: Layout) -> str:
    microseconds = f"try_cast({count} * {MICROSECONDS[layout['time_unit']]} as bigint)"
    return f"try(cast({literal(layout['time_origin'])} as timestamp) + to_microseconds({microseconds}))"


@cache
def zone_offsets(zone: str) -> dict[str, set[int]]:
    """The seconds ahead of UTC that each abbreviation has stood for in this zone. BST is not one thing."""
    offsets = {name: {0} for name in ("UTC", "GMT", "Z")}
    if zone != "UTC" and zone in available_timezones():
        for days in range(0, 366 * (datetime.now(UTC).year - 1988), 30):
            local = (datetime(1990, 1, 1, tzinfo=UTC) + timedelta(days)).astimezone(ZoneInfo(zone))
            if str(local.tzname()).isalpha():
                offsets.setdefault(str(local.tzname()), set()).add(int(local.utcoffset().total_seconds()))  # type: ignore[union-attr]
    return offsets


def moment(cell: str, layout: Layout, seen_mark: str | None) -> str:
    """A trimmed cell as a UTC timestamp. DuckDB's cast alone takes 01-02-19 for the year 1, and drops PM."""
    readings = []
    if layout["time_unit"]:
        readings.append(elapsed(number(cell, layout["decimal_mark"], seen_mark), layout))
    if layout["time_format"]:
        readings.append(_formatted(cell, layout))

    with_offset = f"({_DATE}{_CLOCK}) ?({_OFFSET})"
    zulu = f"regexp_replace({cell}, 'UTC|GMT', 'Z')"
    instant = rf"try_cast(regexp_replace({zulu}, '{with_offset}', '\1\2') as timestamptz)"
    readings.append(f"""case
        when {matches(cell, f"{_DATE}({_CLOCK})?")} then {in_utc(f"try_cast({cell} as timestamp)", layout)}
        when {matches(cell, with_offset)} then {at_utc(instant)}
        when {matches(cell, ".*[0-9]{4}.*")} then coalesce(
            {in_utc(f"try_strptime({cell}, {_PLAIN_FORMATS})", layout)},
            {_abbreviated(cell, str(_PLAIN_FORMATS), layout)}
        )
        end""")
    return f"coalesce({', '.join(readings)})"


def _formatted(cell: str, layout: Layout) -> str:
    # A zone that the format spells out, as in %H:%M:%SZ, says as much as one that it reads.
    time_format = re.sub(r"(?:UTC|GMT)?[-+]\d\d:?\d\d$", "%z", layout["time_format"])
    names = "|".join(zone_offsets(layout["time_zone"]))
    time_format = re.sub(rf"(?<!%)(?:{names})(?![A-Za-z]|%z)", "%Z", time_format)
    parsed = f"try_strptime({cell}, {literal(time_format)})"
    if "%z" in time_format:
        return at_utc(parsed)
    if "%Z" not in time_format:
        return in_utc(f"cast({parsed} as timestamp)", layout)
    abbreviated = _abbreviated(cell, literal(re.sub(" ?%Z", "", time_format).strip()), layout)
    has_full_name = f"regexp_matches({cell}, '[A-Za-z]/[A-Za-z]|(UTC|GMT)[-+]')"
    return f"case when {has_full_name} then {at_utc(parsed)} else {abbreviated} end"


def _abbreviated(cell: str, formats: str, layout: Layout) -> str:
    """A time with one of the abbreviations of the layout's zone. `formats` reads the rest of it."""
    offsets = zone_offsets(layout["time_zone"])
    pattern = literal(f"(^|[^A-Za-z ]| ?[AP]M) ?({'|'.join(offsets)})($|[^A-Za-z])")
    wall_clock = rf"try_strptime(trim(regexp_replace({cell}, {pattern}, '\1\3')), {formats})"
    fixed = " ".join(f"when '{name}' then {min(each)}" for name, each in offsets.items() if len(each) == 1)
    name = f"regexp_extract({cell}, {pattern}, 2)"
    reading = f"{wall_clock} - to_seconds(case {name} {fixed} end)"
    if all(len(each) == 1 for each in offsets.values()):
        return reading
    # One that has changed its meaning, as MSK has, means what the zone's clocks showed at the time.
    return f"coalesce({reading}, case when {name} <> '' then {in_utc(wall_clock, layout)} end)"


def is_bare_date(cell: str, sql_type: str, layout: Layout) -> str:
    """Whether a cell gives a day and no time of day."""
    if sql_type != "VARCHAR":
        return str(sql_type == "DATE")
    has_clock = [f"regexp_matches({cell}, ':|[0-9]{{9}}|T[0-9]')"]
    if layout["time_unit"]:
        has_clock.append(f"{number(cell, layout['decimal_mark'], '.')} is not null")
    if re.search("%-?[HIXTc]", layout["time_format"] or ""):
        has_clock.append(f"{_formatted(cell, layout)} is not null")
    return f"case {' '.join(f'when {condition} then false' for condition in has_clock)} else true end"
