"""How a layout's feeds are checked, read again and taken back."""

import pytest

from fraud_warehouse.refusal import Refusal
from loader import Loader
from merchant import EVENT, FEEDS, HEADERS, LATER, Merchant, payment
from story import Story, at


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"feeds": ["disputes"]}, "`feeds` is .* must be a mapping"),
        ({"feeds": {"x": {"kind": "chargeback"}}}, "`feeds.x.kind` must be one of dispute"),
        ({"feeds": {"x": EVENT | {"kind": "dispute", "files": "x*"}}}, "`feeds.x` needs `is_fraud`"),
        ({"feeds": {"x": EVENT | {"kind": "fraud_warning"}}}, "`feeds.x` needs `files`, or a `where`"),
        (
            {"feeds": {"x": FEEDS["warnings"] | {"amount": "a"}}},
            "`feeds.x.amount` is not a key of a fraud_warning",
        ),
        ({"feeds": {"x": FEEDS["warnings"] | {"time": {"sql": "a +"}}}}, "the SQL of `feeds.x.time`"),
        ({"feeds": FEEDS, "id": None}, "`feeds` needs `id`"),
        (
            {"outcome": {"sql": "lower(status)"}, "categories": ["status"]},
            "the outcome status is also mapped",
        ),
        ({"outcome": "account", "account": None}, 'account "x" is not paid, failed or blocked'),
    ],
)
def test_a_fault_is_named(tmp_path, keys, message):
    with pytest.raises(Refusal, match=message):
        Loader(tmp_path, **keys).read("id,time,amount,account\na,2024-01-01,5,x\n")


def test_a_change_to_one_feed_reads_only_its_files_again(tmp_path):
    loader = Loader(tmp_path, feeds=FEEDS)
    payments = loader.write("id,time,amount,account\na,2024-01-01,5,x\n")
    loader.write(f"{HEADERS['disputes']}\na,2024-01-09,du,stolen,lost\n", "disputes.csv")
    assert [row["is_fraud"] for row in loader.load(labels=loader.inbox)] == [False]
    payments.unlink()
    loader.change(feeds=FEEDS | {"disputes": FEEDS["disputes"] | {"is_fraud": {"sql": "why = 'stolen'"}}})
    with pytest.raises(Refusal, match=r"`feeds\.disputes\.is_fraud` changed") as refusal:
        loader.load()
    loader.vars["fraud_reread"] = str(refusal.value).split("fraud_reread: ")[1][:13]
    rows, (dispute,) = loader.append(input=str(loader.inbox))
    assert (rows, dispute["is_fraud"], dispute["load_number"], dispute["load_revision"]) == ([], True, 1, 1)


def reread(merchant, gone, **keys):
    for name in gone:
        next(merchant.loader.folder.rglob(name)).unlink()
    merchant.loader.change(**keys)
    merchant.loader.vars["fraud_reread"] = "now"
    return merchant.gets()


@pytest.mark.parametrize(
    ("gone", "first", "second"),
    [
        ("refunds_1.csv", ("a", 2, 30), ("a", 2.5, 50)),
        ("disputes_1.csv", ("a", 9, "d1", "general", ""), ("a", 9, "d2", "general", "")),
        ("disputes_2.csv", ("a", 9, "d", "general", "open"), ("a", 9, "d", "general", "won")),
    ],
)
def test_no_other_event_or_older_state_stands_in_for_one_whose_file_is_gone(
    shop, tmp_path, gone, first, second
):
    name = gone.partition("_")[0]
    merchant = (
        Merchant(shop, tmp_path).gets(payments=[payment("a")], **{name: [first]}).gets(**{name: [second]})
    )
    with pytest.raises(Refusal, match=f"cannot be read again: 1 of {gone}"):
        reread(merchant, [gone], time_zone="Asia/Tokyo")


def test_the_latest_state_stands_whatever_the_order_of_files_and_lines(shop, tmp_path):
    attempts = [
        payment("a", status="failed"),
        payment("b", 1),
        payment("b", 0.5, status="failed"),
        payment("c"),
    ]
    merchant = Merchant(shop, tmp_path).gets(
        payments=attempts + LATER,
        disputes=[("b", 40, "d1", "fraudulent", "won"), ("c", 9, "d2", "fraudulent", "")],
    )
    merchant.gets(
        payments=[payment("a")],
        disputes=[("b", 10, "d1", "fraudulent", "lost"), ("c", 9, "d2", f'"no\nfraud {"4111" * 4}"', "")],
    )
    rows = reread(merchant, ["payments_2.csv"]).transactions().loc[["a", "b", "c"]]
    assert (set(rows.outcome), rows.fraud_loss["b"], rows.is_fraud["c"]) == ({"paid"}, 0, False)
    assert rows.label_known_at["c"] == at(100)
    assert list(merchant.sandbox.run("disputes").reason) == ["fraudulent", "no fraud [digits]"]


def test_a_running_total_of_refunds_follows_the_latest_export_down_to_zero(shop, tmp_path):
    feed = {"kind": "refund", "where": "number(back) > 0", "id": "id", "transaction_id": "id"}
    story = Story(shop, tmp_path, feeds={"refunds": feed | {"amount": "back"}})

    def refunded(**totals):
        lines = [f"{id},2024-01-01 10:00,50,x,{total}" for id, total in totals.items()]
        story.load("\n".join(["id,time,amount,account,back", *lines, ""]))
        return story.transactions().refunded_amount.to_dict()

    assert refunded(a=20, b=10, c=0) == {"a": 20, "b": 10, "c": 0}
    assert refunded(a=0, c=0) == {"a": 0, "b": 10, "c": 0}
    assert refunded(a=5, b="") == {"a": 5, "b": 0, "c": 0}
    audit = story.sandbox.run("load_audit").query("feed_name == 'refunds'").sort_values("load_number")
    assert audit[["rows_read", "rows_left_out"]].values.tolist() == [[3, 1], [2, 1], [2, 0]]


def test_an_export_is_taken_back_with_its_own_feeds_and_no_feed_just_vanishes(tmp_path):
    feed = {
        "kind": "refund",
        "where": "back is not null",
        "id": "id",
        "transaction_id": "id",
        "amount": "back",
    }
    loader = Loader(tmp_path, feeds={"refunds": feed})
    (row,) = loader.read("id,time,amount,account,back\na,2024-01-01,5,x,2\n")
    loader.change(feeds={})
    with pytest.raises(Refusal, match="no longer has the feed `refunds`"):
        loader.load()
    loader.revoke(row["load_id"])
    assert loader.session.sql("select load_feed, is_active from loads order by 1").fetchall() == [
        ("refunds", False),
        (None, False),
    ]
    loader.change(feeds={"refunds": feed | {"where": "true"}})
    assert loader.append(input=str(loader.inbox)) == ([], [])
