"""Each way to write a number, time, label or id gives the right value, or a reason."""

import hmac
from datetime import datetime

import pytest

from fraud_warehouse.refusal import Refusal
from loader import HEADER, Loader, column
from sandbox import FEATURES
from story import Story

NOON = "2024-01-31 12:00:00"


def read(tmp_path, name, cells, **keys):
    """Load one row per cell, with the cell in the named column."""
    lines = [HEADER.replace(",", ";")]
    for number, cell in enumerate(cells):
        row = {"id": number, "time": NOON, "amount": "1", "account": "a", "fraud": 0} | {name: cell}
        lines.append(";".join(map(str, row.values())))
    loader = Loader(tmp_path, **keys)
    loader.vars["fraud_max_unreadable_share"] = 1
    return loader.read("\n".join(lines))


@pytest.mark.parametrize(
    "amounts",
    [
        {"12.5": 12.5, "1,234": 1234, "1.234": 1.234, "1,234,567.8": 1234567.8, "12,34,567.5": 1234567.5},
        {
            "12,5": 12.5,
            "1,234": 1.234,
            "1.234": 1234,
            "1.234,50": 1234.5,
            "1\u00a0234,5": 1234.5,
            "1,5E+03": 1500,
        },
        {"$1,234.50": 1234.5, "7 $": 7, " 1e+05 ": 100000, "1'234.5": 1234.5, ".5": 0.5, "+3": 3, "-0.0": 0},
        {"1,50 EUR": 1.5, "EUR 2": 2},
    ],
)
def test_amounts(tmp_path, amounts):
    assert column(read(tmp_path, "amount", amounts), "amount") == list(amounts.values())


def test_what_is_not_an_amount_is_rejected(tmp_path):
    cells = [
        "",
        "NaN",
        "inf",
        "1e400",
        "about 3",
        "1,23,4",
        "12 34",
        "5%",
        "12,-",
        "5 CR",
        "4111111111111111",
    ]
    rows = read(tmp_path, "amount", [*cells, "1.5"])
    assert column(rows, "reject_kind") == ["unreadable"] * len(cells) + [None]
    assert rows[4]["reject_reason"] == 'amount "about 3" is not a number'
    assert rows[-2]["reject_reason"] == 'amount "[digits]" is out of range'
    assert column(rows[:-1], "transaction_id") == [None] * len(cells)


def test_every_spelling_of_a_negative_amount_is_a_refund_and_refuses_nothing(tmp_path):
    refunds = ["-5.00", "\u22125", "(5.00)", "5.00-", "-$5", "$-5", "($1,000.00)"]
    lines = [f'{number},{NOON},"{amount}",a,0' for number, amount in enumerate(refunds)]
    assert column(Loader(tmp_path).read("\n".join([HEADER, *lines])), "reject_kind") == ["refund"] * 7


@pytest.mark.parametrize("cell", ["1,234", "1.234"])
def test_a_number_with_two_readings_needs_the_layout(tmp_path, cell):
    with pytest.raises(Refusal, match=f'Line 3: amount "{cell}" can be read two ways: set `decimal_mark`'):
        read(tmp_path, "amount", ["5", cell])
    assert read(tmp_path, "amount", [cell], decimal_mark=cell[1])[0]["amount"] == 1.234


def test_a_stated_decimal_mark_is_the_only_one(tmp_path):
    rows = read(tmp_path, "amount", ["1.234", "12.50"], decimal_mark=",")
    assert column(rows, "amount") == [1234, None]


def test_times_come_out_in_utc(tmp_path):
    spellings = [
        "2024-01-31 13:00:00",
        "2024/1/31 13:00",
        "2024-01-31 1:00 PM",
        "31 Jan 2024 13:00:00",
        "2024-01-31T12:00:00.000Z",
        "2024-01-31 12:00:00 UTC",
        "2024-01-31T17:30+05:30",
        "2024-01-31 07:00:00 -0500",
    ]
    rows = read(tmp_path, "time", [*spellings, "2024-07-31 13:00:00"], time_zone="Europe/Paris")
    assert column(rows, "occurred_at") == [datetime(2024, 1, 31, 12)] * 8 + [datetime(2024, 7, 31, 11)]


def test_what_is_not_a_time_is_rejected(tmp_path):
    causes = {
        "01-02-19": "two ways",
        "31/01/2024 10:00": "set `time_format`",
        "22:43.5": "is not a time",
        "2024-02-30": "is not a time",
        "2024-01-31 10:00:00 EST": "names a zone that is not one of the layout's",
        "infinity": "is not a time",
        "1706702400": "`time_unit`",
        "0001-01-01": "before 1970",
        "2999-01-01": "in the future",
    }
    rows = read(tmp_path, "time", [*causes, NOON])
    for row, cause in zip(rows, causes.values(), strict=False):
        assert cause in row["reject_reason"]


@pytest.mark.parametrize(
    ("cell", "keys"),
    [
        ("01/02/2024 12:00", {"time_format": "%d/%m/%Y %H:%M"}),
        ("02/01/2024 14:00 +0200", {"time_format": "%m/%d/%Y %H:%M %z", "time_zone": "Asia/Tokyo"}),
        ("1706788800000", {"time_unit": "milliseconds", "time_zone": "Asia/Tokyo"}),
        ("1.5", {"time_unit": "days", "time_origin": "2024-01-31"}),
    ],
)
def test_the_layout_settles_a_time(tmp_path, cell, keys):
    assert read(tmp_path, "time", [cell], **keys)[0]["occurred_at"] == datetime(2024, 2, 1, 12)


def test_a_count_of_seconds_follows_the_decimal_mark_of_its_file(tmp_path):
    loader = Loader(tmp_path, time_unit="seconds")
    (row,) = loader.read("id;time;amount;account\na;86.400;1,50;x")
    assert row["occurred_at"] == datetime(1970, 1, 2)


def test_labels(tmp_path):
    rows = read(tmp_path, "fraud", ["1", "TRUE", " Yes", "1.0", "0", "false", "N", "", "NULL", "2"])
    assert column(rows, "is_fraud") == [True] * 4 + [False] * 3 + [None] * 3
    assert column(rows, "reject_kind") == [None] * 9 + ["unreadable"]


def test_ids_stay_text(tmp_path):
    ids = {
        "007": "007",
        "12345678901234567890": "12345678901234567890",
        "12e45": "12e45",
        " a b\u00a0": "a b",
        "e\u0301": "\u00e9",
        "12.0": "12",
        "NULL": None,
        "x') or true --": "x') or true --",
    }
    rows = read(tmp_path, "account", [*ids, "1.23457E+19"])
    assert column(rows[:-1], "account_id") == list(ids.values())
    assert "was rounded" in rows[-1]["reject_reason"]


def test_a_card_is_its_keyed_hash_and_last_four_digits(tmp_path, monkeypatch):
    key = "a key of enough length"
    monkeypatch.setenv("FRAUD_HASH_KEY", key)
    cards = ["4111111111111111", "4111 1111-1111 1111", ""]
    token = hmac.new(key.encode(), b"4111111111111111", "sha256").hexdigest()[:20] + "-1111"
    assert column(read(tmp_path, "account", cards, card_numbers=["account"]), "account_id") == [
        token,
        token,
        None,
    ]


def test_card_numbers_that_the_layout_does_not_declare_are_refused(tmp_path):
    cards = [
        "4111111111111111",
        "4012888888881881",
        "5555555555554444",
        "378282246310005",
        "6011111111111117",
    ]
    with pytest.raises(Refusal, match="account seems to hold card numbers"):
        read(tmp_path, "account", cards)
    assert len(read(tmp_path, "account", range(4111111111111100, 4111111111111200))) == 100


def test_one_json_object_is_read_as_the_same_row_of_a_file_is(tmp_path):
    keys = {"id": None, "account": None, "signals": ["score"]}
    (row,) = Loader(tmp_path / "csv", **keys).read(f"time,amount,score\n{NOON},1.2340,")
    line = f'{{"amount": 1.234, "time": "{NOON}", "score": null}}'
    (same,) = Loader(tmp_path / "json", **keys).read(line, "day.jsonl")
    assert (same["amount"], same["content_digest"]) == (1.234, row["content_digest"])


@pytest.mark.parametrize(
    ("zone", "time_format", "cell", "expected"),
    [
        ("Europe/Paris", "%d/%m/%YT%H:%M:%SZ", "01/07/2024T12:00:00Z", "2024-07-01 12:00"),
        ("Europe/Paris", "%Y-%m-%dT%H:%M:%S.%fZ", "2024-07-01T12:00:00.000Z", "2024-07-01 12:00"),
        ("Europe/Paris", "%d.%m.%Y %H:%M UTC", "01.07.2024 12:00 UTC", "2024-07-01 12:00"),
        ("Europe/Paris", "%d.%m.%Y %H:%M+00:00", "01.07.2024 12:00+00:00", "2024-07-01 12:00"),
        ("Europe/London", "%d %b %Y %H:%M:%S %Z", "3 Jul 2024 12:00:00 BST", "2024-07-03 11:00"),
        ("Europe/London", "%d %b %Y %H:%M:%S %Z", "3 Jul 2024 12:00:00 GMT", "2024-07-03 12:00"),
        ("Europe/London", "%a %b %d %H:%M %Z %Y", "Wed Jul 03 12:00 BST 2024", "2024-07-03 11:00"),
        ("Europe/Paris", None, "2024-07-01 14:00:00 CEST", "2024-07-01 12:00"),
        ("America/Los_Angeles", None, "Nov 3, 2024 1:30:00 AM PDT", "2024-11-03 08:30"),
        ("America/Los_Angeles", "%b %d, %Y %I:%M:%S %p %Z", "Nov 3, 2024 1:30:00 AM PST", "2024-11-03 09:30"),
        ("Europe/Moscow", None, "2012-07-01 16:00 MSK", "2012-07-01 12:00"),
        ("Europe/Moscow", None, "2024-07-01 15:00 MSK", "2024-07-01 12:00"),
        ("UTC", "%Y-%m-%d %H:%M %Z", "2024-07-01 14:00 Europe/Berlin", "2024-07-01 12:00"),
    ],
)
def test_a_zone_in_a_time_is_read_by_the_layouts_own(tmp_path, zone, time_format, cell, expected):
    (row,) = read(tmp_path, "time", [cell], time_zone=zone, time_format=time_format)
    assert row["occurred_at"] == datetime.fromisoformat(expected)


def test_an_abbreviation_of_another_zone_is_not_guessed(tmp_path):
    with pytest.raises(Refusal, match="not one of the layout's time_zone, UTC"):
        read(tmp_path, "time", ["2024-07-03 12:00 BST"], time_format="%Y-%m-%d %H:%M %Z")
    with pytest.raises(Refusal, match="`time_zone` cannot be 'BST'"):
        read(tmp_path, "time", [NOON], time_zone="BST")


def test_spaces_of_any_kind_make_one_merchant(tmp_path):
    names = ["Joe Shop", "Joe\u00a0Shop", "Joe\u202fShop", "\ufeffJoe \u200bShop\u200e"]
    assert set(column(read(tmp_path, "account", names), "account_id")) == {"Joe Shop"}


@pytest.mark.parametrize(
    ("cells", "has_clock_time"),
    [
        (["2024-01-31", "2024-02-01"], [False, False]),
        (["2024-01-31 00:00:00", "2024-02-01 00:00:00"], [False, False]),
        (["2024-01-31", "2024-02-01 00:00:00", "2024-02-01 00:30:00"], [False, True, True]),
    ],
    ids=["dates", "dates written as midnight", "a mix"],
)
def test_a_date_with_no_clock_time_is_not_night(demo, tmp_path, cells, has_clock_time):
    lines = [f"{n},{cell},5,x,0" for n, cell in enumerate(cells)]
    story = Story(demo, tmp_path).load("\n".join([HEADER, *lines, ""]))
    features = story.run(*FEATURES)
    for name in ["hour_of_day", "is_night", "is_rush_hour", "account_transactions_1h"]:
        assert list(features[name].notna()) == has_clock_time
    assert features.is_weekend.notna().all()
    story.sandbox.change("int_labelled_transactions", "is_judged = true")
    assert story.sandbox.run("fraud_by_hour").transactions.sum() == sum(has_clock_time)
