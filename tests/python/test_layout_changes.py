"""A layout may grow freely. When a mapping changes, rows are read again and keep their places."""

import re

import pytest

from fraud_warehouse.ingest import format_1
from fraud_warehouse.ingest.fields import transaction_feed
from fraud_warehouse.refusal import Refusal
from loader import Loader, column
from story import Story

CENTS = {"sql": "number(amount) / 100"}


def export(*ids, header="id,time,amount,account,fraud,score,type"):
    lines = [f"{id},2024-01-{id:02} 12:00,{id}00,x,0,{id},{'Fee' if id == 2 else 'Sale'}" for id in ids]
    return "\n".join([header, *lines, ""])


def empty_inbox(loader):
    for path in loader.inbox.iterdir():
        path.unlink()


def advised(loader, name):
    """The value for a var that the refusal of a build gives."""
    with pytest.raises(Refusal) as refusal:
        loader.load()
    return re.search(rf"{name}: (\w+)", str(refusal.value))[1]


def as_format_1(loader):
    digest = next(format_1.digests(transaction_feed(loader.layout)))
    loader.session.execute(f"update transactions set load_mapping = null, parsing_digest = '{digest}'")


@pytest.mark.parametrize("id", ["id", None])
@pytest.mark.parametrize("is_format_1", [False, True])
def test_a_new_column_is_null_for_old_rows_and_a_re_export_knows_them(tmp_path, id, is_format_1):
    loader = Loader(tmp_path, id=id)
    loader.read(export(1, 2))
    if is_format_1:
        as_format_1(loader)
    loader.change(signals=["score"], device="type", decimal_mark=".")
    assert loader.load() == []
    new, note = loader.read(export(1, 2, 3))
    assert (new["score"], new["device_id"], note["noted_rows"]) == (3, "Sale", 2)
    loader.change(categories={"big": {"sql": "number(score) > 3"}})
    assert column(loader.read(export(3, 4)), "big") == ["true", None]


@pytest.mark.parametrize(
    "keys", [{"amount": CENTS}, {"time_zone": "Asia/Tokyo"}, {"where": "type = 'Sale'"}, {"account": None}]
)
def test_any_other_change_stops_the_build_and_names_its_key(tmp_path, keys):
    loader = Loader(tmp_path)
    loader.read(export(1))
    loader.change(**keys)
    with pytest.raises(Refusal, match=f"`{next(iter(keys))}` changed"):
        loader.load()


def test_rows_that_are_read_again_keep_their_places_though_only_the_last_export_is_left(demo, tmp_path):
    story = Story(demo, tmp_path).load(export(1, 2)).load(export(1, 2, 3)).load(export(9))
    loader, before = story.loader, story.transactions()
    loader.revoke(loader.session.sql("select load_id from loads where load_number = 3").fetchall()[0][0])
    (loader.inbox / "001.csv").unlink()
    loader.change(amount=CENTS, where="type = 'Sale'")
    loader.vars["fraud_reread"] = advised(loader, "fraud_reread")

    after = story.load(export(3, 4)).transactions()
    assert after.amount.to_dict() == {"1": 1, "3": 3, "4": 4}
    assert after.arrival_order[["1", "3"]].equals(before.arrival_order[["1", "3"]])
    audit = story.sandbox.run("load_audit").query("status == 'active'").sort_values("load_number")
    assert audit[["rows_read", "rows_loaded", "rows_already_known", "rows_left_out"]].values.tolist() == [
        [2, 1, 0, 1],
        [3, 1, 1, 1],
        [2, 1, 1, 0],
    ]
    assert loader.load() == []


def test_rows_that_no_file_has_are_kept_only_when_that_is_confirmed(demo, tmp_path):
    story = Story(demo, tmp_path).load(export(1)).load(export(3))
    loader = story.loader
    (loader.inbox / "001.csv").unlink()
    loader.change(amount=CENTS)
    loader.vars["fraud_reread"] = "now"
    with pytest.raises(Refusal, match=r"cannot be read again: 1 of 001\.csv"):
        loader.load()
    loader.vars["fraud_keep_rows"] = advised(loader, "fraud_keep_rows")
    assert story.load().transactions().amount.to_dict() == {"1": 100, "3": 3}


@pytest.mark.parametrize("id", ["id", None])
def test_a_renamed_column_needs_no_old_file(tmp_path, id):
    loader = Loader(tmp_path, id=id)
    loader.read(export(1))
    empty_inbox(loader)
    loader.change(amount="total")
    loader.vars["fraud_keep_rows"] = advised(loader, "fraud_keep_rows")
    assert column(loader.read(export(1, 2, header="id,time,total,account,fraud,a,b")), "amount") == [
        200,
        None,
    ]
    loader.change(amount="other")
    with pytest.raises(Refusal, match="`amount` changed"):
        loader.load()
    loader.change(amount="total")
    loader.vars["fraud_keep_rows"] = ""
    assert loader.load() == []


def test_without_ids_rows_that_could_come_twice_are_never_kept(tmp_path):
    loader = Loader(tmp_path, id=None)
    loader.read(export(1))
    loader.change(account=None)
    with pytest.raises(Refusal) as refusal:
        loader.load()
    assert "fraud_keep_rows" not in str(refusal.value)


def test_taking_every_load_back_also_reads_the_files_again(tmp_path):
    loader = Loader(tmp_path)
    (first,) = loader.read(export(1))
    loader.change(amount=CENTS)
    loader.revoke(first["load_id"])
    (again,) = loader.load()
    assert (again["load_number"], again["amount"]) == (2, 1)
    loader.revoke(first["load_id"], False)
    with pytest.raises(Refusal, match="`amount` changed"):
        loader.load()


def test_without_ids_no_change_leaves_labels_that_name_nothing(tmp_path):
    loader = Loader(tmp_path, id=None)
    (row,) = loader.read(export(1))
    (tmp_path / "labels.csv").write_text(f"transaction_id,is_fraud\n{row['transaction_id']},1\n")
    loader.load(labels=tmp_path / "labels.csv")
    loader.change(amount=CENTS)
    loader.vars["fraud_reread"] = "now"
    with pytest.raises(Refusal, match="label files would name none of them"):
        loader.load()


@pytest.mark.parametrize("builds", [[1, 1, 1, 1], [4]])
def test_without_ids_a_new_column_tells_apart_rows_that_are_otherwise_equal(tmp_path, builds):
    def file(*shops):
        lines = [f"2024-01-{day:02},5,x,0,{shop}" for day, shop in shops]
        return "\n".join(["time,amount,account,fraud,shop", *lines, ""])

    loader = Loader(tmp_path, id=None)
    loader.read(file((1, "a")), "0.csv")
    loader.change(counterparty="shop")
    files = [
        file((2, "a")),
        file((2, "b")),
        file((2, "c"), (2, "b"), (2, "b"), (1, "a"), (1, "b")),
        file((1, "b"), (1, "a"), (2, "b"), (2, "a"), (2, "b"), (2, "c")),
    ]
    for size in builds:
        for _ in range(size):
            loader.write(files.pop(0), f"{4 - len(files)}.csv")
        loader.load()
    held = """
        select day(occurred_at), counterparty_id from transactions where transaction_id is not null
        qualify row_number() over (partition by transaction_id order by arrival_order) = 1 order by all
    """
    assert loader.session.sql(held).fetchall() == [(1, "b"), (1, None), *((2, shop) for shop in "abbc")]


def test_a_wider_where_asks_for_the_files_whose_rows_it_left_out(tmp_path):
    loader = Loader(tmp_path, where="type = 'Sale'")
    loader.read(export(1), "1.csv")
    loader.read(export(2), "2.csv")
    (loader.inbox / "2.csv").unlink()
    loader.change(where=None)
    loader.vars["fraud_reread"] = "now"
    with pytest.raises(Refusal, match=r"left out rows .* 1 of 2\.csv.*fraud_keep_rows"):
        loader.load()
    loader.write(export(2), "2.csv")
    assert column(loader.load(), "transaction_id") == ["1", "2"]
