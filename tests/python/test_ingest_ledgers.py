"""What a build appends, given what earlier builds did."""

import os
from datetime import datetime

import pytest

from fraud_warehouse.ingest import digests
from fraud_warehouse.refusal import Refusal
from loader import HEADER, Loader, column, layout

DAY = f"{HEADER}\na,2024-01-31 12:00:00,5,x,0\n"
NEXT_DAY = f"{HEADER}\nb,2024-02-01 12:00:00,6,x,0\n"


def test_a_file_loads_once_under_any_name_and_may_then_be_deleted(tmp_path):
    loader = Loader(tmp_path)
    loader.write(DAY, "copy.csv")
    (first,) = loader.read(DAY)
    assert loader.load() == []
    (second,) = loader.read(NEXT_DAY, "later/next.csv")
    assert (first["arrival_order"], second["arrival_order"]) == (2**32 + 2, 2 * 2**32 + 2)

    for path in loader.inbox.rglob("*.csv"):
        path.unlink()
    loader.write("Put the exports here", "README.md")
    assert loader.load() == loader.load(loader.inbox / "*.csv") == []
    with pytest.raises(Refusal, match="There is nothing at"):
        loader.load(tmp_path / "typo/*.csv")


@pytest.mark.parametrize(("settled_seconds", "readings"), [(-1, 1), (3600, 2)])
def test_a_file_is_read_for_its_digest_until_it_has_settled_and_again_once_it_changes(
    tmp_path, monkeypatch, settled_seconds, readings
):
    read, file_digest = [], digests.file_digest
    monkeypatch.setattr(digests, "SETTLED_SECONDS", settled_seconds)
    monkeypatch.setattr(digests, "file_digest", lambda path: read.append(path) or file_digest(path))
    loader = Loader(tmp_path)
    path = loader.write(DAY)
    assert (len(loader.load()), loader.load(), read) == (1, [], [path] * readings)

    # Of the same size, and put back to the same time.
    before = path.stat()
    path.write_text(NEXT_DAY)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert column(loader.load(), "transaction_id") == ["b"]


def test_a_first_build_needs_rows_unless_it_is_dry(tmp_path):
    loader = Loader(tmp_path)
    assert loader.load("missing.csv", is_dry_run=True) == []
    with pytest.raises(Refusal, match="There are no transactions"):
        loader.read(HEADER)
    assert len(loader.read(DAY)) == 1


def test_made_ids_keep_true_repeats_and_survive_a_relabelled_export(tmp_path):
    loader = Loader(tmp_path, id=None)
    first = loader.read("time,amount,account,fraud\n2024-01-31,5,x,0\n2024-01-31,5,x,0\n2024-01-31,5,,0")
    again = loader.read(
        "account;amount;time\n;5;2024-01-31\nx;5,00;2024-01-31 0:00\nx;5;2024-01-31\nx;6;2024-01-31"
    )
    ids = column(first, "transaction_id")
    assert column(again, "transaction_id")[:3] == [ids[2], ids[0], ids[1]]
    assert len({*ids, again[3]["transaction_id"]}) == 4
    # Warehouses hold these ids, so they may never change.
    assert ids[1] == "67ce0ab4ae338b683a860ae0-2"


@pytest.mark.parametrize("bad_input", ["inbox/z.csv", "labels.csv"])
def test_one_refused_file_keeps_the_whole_build_out_until_it_is_mended(tmp_path, bad_input):
    loader = Loader(tmp_path)
    loader.write(DAY)
    labels = tmp_path / "labels.csv"
    labels.write_text("transaction_id,is_fraud\na,1")
    (tmp_path / bad_input).write_text("other,columns")
    with pytest.raises(Refusal, match="Nothing was loaded"):
        loader.load(labels=labels)
    (tmp_path / bad_input).unlink()
    assert column(loader.load(), "transaction_id") == ["a"]


def test_label_files(tmp_path):
    loader = Loader(tmp_path, time_zone="Europe/Paris")
    loader.write(DAY)
    lines = [
        "Transaction ID,is_fraud,reported_at",
        "a,yes,2024-02-09 01:00",
        "007,0,",
        "c,,",
        "d,1,2999-01-01",
    ]
    rows = loader.load(labels=loader.write("\n".join(lines), "labels/week.csv").parent)
    assert [
        (row["transaction_id"], row["is_fraud"], row["reported_at"], row["reject_kind"]) for row in rows
    ] == [
        ("a", True, datetime(2024, 2, 9), None),
        ("007", False, None, None),
        (None, None, None, "no_label"),
        (None, None, None, "future"),
    ]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("update transactions set layout_name = 'other'", "holds the layout 'other', not 'shop'"),
        ("update transactions set format_version = 3", "Upgrade fraud-warehouse"),
        ("alter table transactions alter amount type text", "Give it a new name"),
    ],
)
def test_a_ledger_of_another_kind_stops_the_build(tmp_path, change, message):
    loader = Loader(tmp_path)
    loader.read(DAY)
    loader.session.execute(change)
    with pytest.raises(Refusal, match=message):
        loader.load()


def test_an_incomplete_load_is_read_again(tmp_path):
    loader = Loader(tmp_path)
    loader.read(DAY + "b,2024-02-01,6,x,0")
    loader.session.execute("delete from transactions where transaction_id = 'b'")
    assert column(loader.load(), "load_number") == [2, 2]


def test_the_hash_key_is_private_and_cannot_change(tmp_path, monkeypatch):
    monkeypatch.delenv("FRAUD_HASH_KEY", raising=False)
    loader = Loader(tmp_path, card_numbers=["account"])
    (first,) = loader.read(DAY)
    path = tmp_path / "warehouse/hash.key"
    assert path.stat().st_mode & 0o777 == 0o600
    key = path.read_text()
    path.unlink()
    with pytest.raises(Refusal, match="is missing"):
        loader.load()
    monkeypatch.setenv("FRAUD_HASH_KEY", key[::-1])
    with pytest.raises(Refusal, match="not the one that hashed"):
        loader.load()
    monkeypatch.setenv("FRAUD_HASH_KEY", key)
    assert loader.read(NEXT_DAY)[0]["account_id"] == first["account_id"]


def test_the_demo_loads_the_days_that_it_lacks(tmp_path):
    def simulated(loader, **changes):
        loader.vars |= {"fraud_demo_rows": 4000} | changes
        return loader.load()

    loader = Loader(tmp_path / "daily", "demo")
    rows = simulated(loader, fraud_demo_days=5) + simulated(
        loader, fraud_demo_days=8, fraud_demo_new_fraud_day=60
    )
    at_once = simulated(Loader(tmp_path / "at_once", "demo"), fraud_demo_days=8)
    assert column(rows, "content_digest") == column(at_once, "content_digest")
    assert set(column(rows, "file_name")) == {"simulated days 1 to 5", "simulated days 6 to 8"}
    assert simulated(loader, fraud_seed=1) == []

    with pytest.raises(Refusal, match="fraud_demo_rows: 4000"):
        simulated(loader, fraud_demo_rows=5000)
    with pytest.raises(Refusal, match="fraud_demo_new_fraud_day: 80"):
        simulated(loader, fraud_demo_new_fraud_day=3)
    with pytest.raises(Refusal, match="FRAUD_INPUT is set"):
        loader.load("day.csv")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"amuont": "total"}, "`amuont` is not a key"),
        ({"amount": None}, "it needs `amount`"),
        ({"account": ["a"]}, "`account` is .* must be text"),
        ({"signals": "score"}, "`signals` is score, and must be a list"),
        ({"signals": [1]}, "`signals` is"),
        ({"signals": ["A b", "a_b"]}, "`signals` lists a_b twice"),
        ({"products": ["a", "b"]}, "a list of pairs"),
        ({"label_delay_days": "7"}, "must be a number"),
        ({"label_delay_days": -1}, "is negative"),
        ({"labels_list_frauds_only": "no"}, "true or false"),
        ({"time_zone": "Europe/Pariss"}, "`time_zone` cannot be 'Europe/Pariss'"),
        ({"time_format": "DD/MM/YYYY"}, "`time_format` cannot be"),
        ({"time_format": "%Q"}, "`time_format` cannot be"),
        ({"time_origin": "01-02-19"}, "`time_origin` cannot be"),
        ({"time_unit": "second"}, "`time_unit` is 'second'"),
        ({"signals": ["Load Number"]}, "the name 'load_number' in `signals` is taken"),
        ({"signals": ["x"], "categories": ["x"]}, "the name 'x' in `signals` is taken"),
        ({"categories": ["3DS"]}, "'3ds' in `categories` is not a lower-case name"),
        ({"signals": ["a"], "products": [["a", "b"]]}, "`products` uses 'b'"),
        ({"signals": ["Fraud"]}, "the label Fraud is also mapped"),
        ({"card_numbers": ["pan"]}, "`card_numbers` lists pan"),
        ({"latitude": "lat"}, "`latitude` needs `longitude`"),
        ({"home_currency": "EUR"}, "`home_currency` needs `currency`"),
        ({"encoding": "ansi-9"}, "`encoding` cannot be 'ansi-9'"),
        ({"columns": "a, b"}, "`columns` is a, b, and must be a list"),
        ({"amount": {"SQL": "a"}}, "`amount` is .* must be a column, or SQL in quotes"),
        ({"amount": {"sql": "number(a) /"}}, "the SQL of `amount` is not one SQL expression"),
        ({"amount": {"sql": "a / 100"}}, "`amount` cannot run.*text, until number"),
        ({"signals": {"age": {"sql": "nosuch(a)"}}}, "the SQL of `signals.age` cannot run.*nosuch"),
        ({"signals": {"age": {"sql": "moment(a) - moment(b)"}}}, "`signals.age` gives a length of time"),
        ({"account": {"sql": "split(a, '@')"}}, "`account` gives a VARCHAR"),
        ({"where": "Type"}, "`where` must be a condition"),
        ({"where": "1 = 1; select 2"}, "`where` is not one SQL expression"),
        ({"account": {"sql": "(select content from read_text('x'))"}}, "`account` may use only the columns"),
        ({"account": {"sql": "a from 'x.csv'"}}, "`account` is not one SQL expression"),
        ({"amount": {"sql": "lag(a) over ()"}}, "`amount` may use only the columns"),
        ({"amount": {"sql": "sum(number(a))"}}, "`amount` cannot run"),
        ({"amount": {"sql": "random()"}}, "`amount` cannot run"),
        ({"time": {"sql": "now()"}}, "`time` may use only the columns"),
        ({"label": {"sql": "why = 'fraud'"}, "categories": ["why"]}, "the label why is also mapped"),
    ],
)
def test_a_fault_in_a_layout_is_named(tmp_path, keys, message):
    with pytest.raises(Refusal, match=message):
        Loader(tmp_path, **keys).load(is_dry_run=True)


def test_an_unknown_layout_lists_the_known_ones():
    with pytest.raises(Refusal, match=r"no layout named 'ulbb'.*demo, ulb, handbook"):
        layout("ulbb")
