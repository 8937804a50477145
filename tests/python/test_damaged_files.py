"""One damaged line costs no other, and a file that was cut short is mended by the whole one."""

import pytest

from fraud_warehouse.ingest import text_files
from loader import Loader, column
from story import Story

NAMES = ["id", "time", "amount", "account", "note"]


def table(count, separator=",", names=NAMES, **changes):
    """`changes` are cells, as in note_3='text'."""
    rows = [
        {"id": n, "time": "2024-01-31 12:00:00", "amount": f"{n}.5", "account": "shop", "note": "fine"}
        | {name: changes[f"{name}_{n}"] for name in NAMES if f"{name}_{n}" in changes}
        for n in range(count)
    ]
    return "".join(
        separator.join(str(row[name]) for name in names) + "\n" for row in [{n: n for n in names}, *rows]
    )


@pytest.mark.parametrize("separator", [",", "\t"])
@pytest.mark.parametrize("name", ["account", "note"])
@pytest.mark.parametrize("closing", [4, 503, None])
def test_stray_quotes_swallow_no_row(tmp_path, separator, name, closing):
    rows = Loader(tmp_path).read(
        table(600, separator, **{f"{name}_3": '"Joe', f"{name}_{closing}": 'Pizza 12"'})
    )
    assert column(rows, "transaction_id") == list(map(str, range(600)))
    strays = {'"Joe', 'Pizza 12"'} if closing else {'"Joe'}
    assert set(column(rows, "account_id")) == {"shop", *(strays if name == "account" else [])}


@pytest.mark.parametrize("names", [NAMES, NAMES[::-1], ["id", "note", "time", "amount", "account"]])
@pytest.mark.parametrize("block", [60, 10**6])
def test_a_note_of_several_lines_loads_wherever_it_stands(tmp_path, monkeypatch, names, block):
    monkeypatch.setattr(text_files, "BLOCK_CHARACTERS", block)
    note = '"Rang at 5, said ""no""\n\nFlat 2, 10 High St, Leeds, Yorks, UK\na, b, c, d, e\nbye"'
    rows = Loader(tmp_path).read(table(9, names=names, note_2=note, note_8=note))
    assert column(rows, "amount") == [n + 0.5 for n in range(9)]
    assert column(rows, "line_number") == [2, 3, 4, *range(9, 15)]


@pytest.mark.parametrize(
    ("cell", "reason"), [('"two\nlines"', "spans several lines"), ("x" * 501, "has over 500 characters")]
)
def test_no_id_or_category_spans_lines_or_is_absurdly_long(tmp_path, cell, reason):
    loader = Loader(tmp_path, categories=["note"])
    rows = loader.read(table(4, id_1=cell, account_2=cell, note_3=cell))
    assert column(rows, "reject_reason") == [
        None,
        *(f"{name} {reason}" for name in ["id", "account", "note"]),
    ]


def test_quotes_within_a_quoted_cell_are_text(tmp_path):
    rows = Loader(tmp_path).read(table(1500, account_1='"Joe "Big" Shop"', account_2=r'"Joe \"Big\" Ltd"'))
    assert column(rows, "account_id") == ["shop", 'Joe "Big" Shop', 'Joe "Big" Ltd', *["shop"] * 1497]


@pytest.mark.parametrize(
    "ends_in_separator",
    [lambda n: n == 0, lambda n: n > 0, lambda n: n % 3 == 1, lambda n: n % 3 != 1, lambda n: True],
    ids=["the header", "all rows", "some rows", "the header and most rows", "every line"],
)
def test_a_separator_at_the_end_of_a_line_is_no_cell(tmp_path, ends_in_separator):
    lines = [line + "," * ends_in_separator(n) for n, line in enumerate(table(30).splitlines())]
    assert column(Loader(tmp_path).read("\n".join(lines)), "amount") == [n + 0.5 for n in range(30)]


@pytest.mark.parametrize("cells", [{"amount_4": "1,234.50"}, {"account_4": "Joe, Inc", "note_2": ""}])
def test_an_unquoted_separator_before_an_empty_last_cell_shifts_nothing(tmp_path, cells):
    names = NAMES if "account_4" in cells else ["id", "time", "account", "amount", "note"]
    rows = Loader(tmp_path).read(table(9, names=names, note_4="", **cells))
    assert [row["line_number"] for row in rows if row["reject_reason"]] == [6]


@pytest.mark.parametrize(("last", "count", "cut"), [("time", 3, 10), ("time", 3, 3), ("amount", 30, 2)])
def test_a_last_value_that_falls_short_of_all_the_others_is_rejected(tmp_path, last, count, cut):
    whole = table(count, names=["id", "account", *({"time", "amount"} - {last}), last]).rstrip()
    assert not any(column(Loader(tmp_path / "whole").read(whole), "reject_reason"))
    *others, reason = column(Loader(tmp_path / "cut").read(whole[:-cut]), "reject_reason")
    assert not any(others) and "the file ends inside" in reason


@pytest.mark.parametrize("id", ["id", None])
@pytest.mark.parametrize("last", ["amount", "account"])
def test_the_whole_file_replaces_the_row_that_was_cut(demo, tmp_path, id, last):
    whole = table(4, names=["id", "time", *({"account", "amount"} - {last}), last], amount_3=1234.5)
    story = Story(demo, tmp_path, id=id)
    if not id:
        story.sandbox.sql["stg_cut_rows"] = story.sandbox.sql["stg_cut_rows"].replace(
            "= 'transaction_id'", "<> ''"
        )
    rows = story.load(whole[:-4]).load(whole).transactions()
    assert (sorted(rows.amount), set(rows.account_id)) == ([0.5, 1.5, 2.5, 1234.5], {"shop"})
    rejected = story.run("rejected_rows").squeeze()
    assert (rejected.file_name, rejected.line_number, rejected.reason_kind) == ("001.csv", 5, "cut")
    audit = story.run("load_audit").sort_values("load_number")
    assert audit[["rows_loaded", "rows_already_known", "rows_rejected"]].values.tolist() == [
        [3, 0, 1],
        [1, 3, 0],
    ]


def test_a_last_row_stands_once_another_file_has_repeated_it(demo, tmp_path):
    names = ["id", "time", "account", "amount"]
    story = Story(demo, tmp_path).load(table(4, names=names).rstrip()).load(table(5, names=names))
    assert story.load(table(4, names=names, amount_3=99)).transactions().amount["3"] == 3.5
