"""Daily loads of a user's own layout, through dbt."""

import json

import pytest

from harness import Warehouse
from loader import SHOP

LOADING = [
    *["-s", "+load_audit", "+rejected_rows", "+int_mature_transactions", "+int_daily_volumes"],
    "--indirect-selection=cautious",
]
HEADER = "id,time,amount,account,fraud,Risk Score,order\n"
FILES = {
    "inbox/1.csv": f"{HEADER}a,2024-01-01,10,x,0,1,web\nb,2024-01-02,20,x,0,1,web\n"
    "c,2024-01-02,oops,x,0,1,web\n",
    # A longer export: one row relabelled, one with another amount, one late, and a refund.
    "inbox/2.csv": f"{HEADER}a,2024-01-01,10,x,1,1,web\nb,2024-01-02,21,x,0,1,web\n"
    "d,2023-12-31,40,y,,1,web\ne,2024-01-03,-5,y,0,1,web\n",
    "labels.csv": "transaction_id,is_fraud,reported_at\nd,1,2024-01-05\nd,1,2024-01-05\nlater,1,2024-01-05\n",
}


def rows(warehouse, sql):
    with warehouse.connect() as connection:
        return connection.sql(sql).fetchall()


def transactions(warehouse):
    return rows(
        warehouse, "select transaction_id, amount, is_fraud from int_labelled_transactions order by all"
    )


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    (folder / "inbox").mkdir()
    for name, content in FILES.items():
        (folder / name).write_text(content)
    layouts = {"shop": SHOP | {"signals": ["Risk Score"], "categories": ["order"]}}
    warehouse = Warehouse(
        folder / "warehouse", "shop", folder / "inbox", folder / "labels.csv", fraud_layouts=layouts
    )
    warehouse.log = warehouse.build(*LOADING)
    return warehouse


def test_every_row_of_every_file_is_accounted_for(shop):
    assert transactions(shop) == [("a", 10, True), ("b", 20, False), ("d", 40, True)]
    audit = """
        select file_name, rows_read, rows_loaded, rows_already_known, rows_rejected, rows_without_label,
            labels_without_transaction, amount_loaded
        from load_audit order by file_name
    """
    assert rows(shop, audit) == [
        ("1.csv", 3, 2, 0, 1, 0, 0, 30),
        ("2.csv", 4, 1, 1, 2, 1, 0, 40),
        ("labels.csv", 3, 2, 1, 0, 0, 1, None),
    ]
    assert rows(shop, "select file_name, line_number, reason from rejected_rows order by all") == [
        ("1.csv", 4, 'amount "oops" is not a number'),
        ("2.csv", 3, "the id b came first with other contents, in 1.csv line 3"),
        ("2.csv", 5, "a refund: the amount is negative"),
    ]
    assert "WARN 2 latest_files_have_no_faulty_rows" in shop.log
    assert not (shop.folder / ".loading").exists()


def test_a_load_is_taken_back_and_restored(shop, tmp_path):
    warehouse = shop.copy(tmp_path)
    ((load_id,),) = rows(shop, "select load_id from load_audit where file_name = '1.csv'")

    warehouse.vars = shop.vars | {"fraud_revoke": [load_id, "t0"]}
    output = warehouse.build(*LOADING, succeeds=False)
    assert "This warehouse has no load 't0'" in output

    warehouse.vars = shop.vars | {"fraud_revoke": [load_id]}
    warehouse.build(*LOADING)
    assert transactions(warehouse) == [("a", 10, True), ("b", 21, False), ("d", 40, True)]
    assert rows(warehouse, "select status, rows_loaded from load_audit order by file_name") == [
        ("revoked", None),
        ("active", 3),
        ("active", 2),
    ]

    warehouse.vars = shop.vars | {"fraud_restore": [load_id]}
    warehouse.input = tmp_path / "emptied"
    warehouse.input.mkdir()
    warehouse.build(*LOADING, "--full-refresh")
    assert transactions(warehouse) == transactions(shop)


@pytest.fixture(scope="module")
def giveaways(shop, tmp_path_factory):
    """Runs the compiled test on made-up transactions, each given as SQL over `n` and `is_fraud`."""
    nodes = json.loads((shop.folder / "target/manifest.json").read_text())["nodes"]
    test = nodes["test.fraud_warehouse.no_column_gives_the_label_away"]["compiled_code"]
    with shop.copy(tmp_path_factory.mktemp("giveaway")).connect(read_only=False) as connection:

        def run(score="n % 97", order="'web'", count=10_000, fraud="n % 50 = 0"):
            connection.execute(f"""
                create or replace view int_mature_transactions as
                    select n as arrival_order, 1 as load_number, n, {fraud} as is_fraud
                    from range({count}) as numbers (n);
                create or replace table int_daily_volumes as
                    select 1 as load_number, {count} as row_count, true as is_judged;
                create or replace view stg_transactions as
                    select arrival_order, cast({score} as double) as risk_score,
                        cast({order} as text) as "order"
                    from int_mature_transactions
            """)
            return [row[0] for row in connection.sql(test).fetchall()]

        yield run


@pytest.mark.parametrize(
    "score",
    [
        "if(is_fraud, 200, 0) + n % 97",
        "if(is_fraud and n % 2500 > 0, 1 + n % 3, 0)",
        "if(is_fraud, n % 7 - 3.5, 0)",
        "if(is_fraud, null, n)",
    ],
)
def test_a_signal_that_gives_the_label_away_is_caught(giveaways, score):
    assert giveaways(score=score) == ["risk_score"]


@pytest.mark.parametrize("order", ["if(is_fraud, 'stolen', 'web')", "if(is_fraud, 'dispute ' || n, null)"])
def test_a_category_that_gives_the_label_away_is_caught(giveaways, order):
    assert giveaways(order=order) == ["order"]


@pytest.mark.parametrize(
    "data",
    [
        {"order": "n"},
        {"order": "n // 3", "fraud": "n % 20 > 0"},
        {"score": "is_fraud", "order": "is_fraud", "count": 500},
        {"score": "if(is_fraud, 95, 0) + n % 97"},
        {"fraud": "false"},
        {"fraud": "true"},
        {"count": 0},
    ],
)
def test_unique_values_few_rows_and_strong_signals_give_nothing_away(giveaways, data):
    assert giveaways(**data) == []
