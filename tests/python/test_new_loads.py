"""What is kept by load, and the labels that follow from it, equal what is made at once."""

import pytest

from harness import Warehouse, assert_same_rows
from loader import SHOP
from merchant import FEEDS, payment, write_files

pytestmark = pytest.mark.slow

LAYOUT = SHOP | {"outcome": "status", "network": "brand", "feeds": FEEDS, "time_zone": "Asia/Tokyo"}
RESULTS = [
    *["int_labelled_transactions", "int_label_history", "int_feature_days", "stg_served_decisions"],
    *["load_audit", "rejected_rows", "disputes", "scheme_ratios", "reviewer_performance"],
]
SELECTED = ["-s", *(f"+{model}" for model in RESULTS)]


def gets(warehouse, **files):
    write_files(warehouse.input, warehouse.labels, len(list(warehouse.folder.parent.glob("*/*.csv"))), files)
    warehouse.dbt("run", "-s", "+served_ledger", "+label_ledger")


def serve(warehouse, **answers):
    """As if the service had sent the last sightings of these ids."""
    with warehouse.connect(read_only=False) as connection:
        for id, decided_by in answers.items():
            action, probability = ("approve", 0.5) if decided_by == "holdout" else ("decline", None)
            connection.execute(
                """
                insert into served_ledger by name
                select load_number, arrival_order, transaction_id, ? as action, ? as decided_by,
                    ? as holdout_probability
                from transaction_ledger where transaction_id = ? order by arrival_order desc limit 1
                """,
                [action, decided_by, probability, id],
            )


def assert_as_if_made_at_once(warehouse):
    afresh = warehouse.copy(warehouse.folder.with_name("afresh"))
    afresh.dbt("run", "--full-refresh", *SELECTED)
    for model in RESULTS:
        columns = "columns(lambda name: not regexp_matches(name, '^through_|loads_digest|append_id'))"
        rows = "where arrival_order is not null" if model == "stg_served_decisions" else ""
        sql = f"select {columns} from {model} {rows} order by all"
        assert_same_rows(warehouse.inspect(sql), afresh.inspect(sql), obj=model)


def payments(warehouse):
    return warehouse.inspect("from int_labelled_transactions").set_index("transaction_id")


@pytest.fixture(scope="module")
def merchant(tmp_path_factory):
    """Each later file speaks of a day of its own, so that none hides what another was to change."""
    folder = tmp_path_factory.mktemp("merchant")
    warehouse = Warehouse(
        folder / "warehouse", "shop", folder / "inbox", folder / "labels", fraud_layouts={"shop": LAYOUT}
    )
    warehouse.input.mkdir()
    warehouse.labels.mkdir()
    warehouse.dbt("seed")
    gets(
        warehouse,
        payments=[payment(f"p{day}", day + 0.5, label=0, status="") for day in range(0, 40, 2)],
        disputes=[("late", 9, "du 1", "fraudulent", "open"), ("p0", 9, "du 2", "fraudulent", "open")],
        labels=[("p38", None, 1)],
    )
    warehouse.dbt("run", *SELECTED)

    gets(
        warehouse,
        payments=[
            *[payment("p2", 2.5, status="failed"), payment("p4", 4.5, label=1), payment("p6", 6.6)],
            *[payment("p8", 8.5, label=0), payment("p10", 10.5, label=1, status=""), payment("late", 7)],
        ],
        refunds=[("p12", 13, 30)],
        verdicts=[("p14", 15, 1, "ann"), ("unknown", 15, 0, "ann")],
    )
    serve(warehouse, p8="holdout", p10="model")
    # The models that come after it must not take these loads as seen.
    warehouse.dbt("run", *SELECTED, "--exclude", "stg_repeated_rows")
    warehouse.dbt("run", *SELECTED)

    gets(
        warehouse,
        payments=[payment("p10", 10.5, label=0, status=""), *(payment(f"q{n}", 46) for n in range(12))],
        disputes=[("p0", 9, "du 2", "fraudulent", "won")],
        refunds=[("p12", 13, 30), ("p12", 14, 20)],
    )
    serve(warehouse, p10="holdout", q0="model")
    warehouse.dbt("run", *SELECTED)
    return warehouse


def test_later_loads_change_their_transactions_and_add_to_what_is_kept(merchant):
    rows = payments(merchant)
    assert dict(rows.outcome[rows.outcome != "paid"]) == {"p2": "failed", "p10": "blocked"}
    assert set(rows.index[rows.is_fraud.fillna(False)]) == {"late", "p0", "p4", "p14", "p38"}
    assert (rows.fraud_loss["p0"], rows.refunded_amount["p12"], rows.holdout_weight["p8"]) == (0, 50, 2)
    appends = "select count(distinct ledger_append_id) from stg_transaction_minutes where transactions > 0"
    assert merchant.inspect(appends).squeeze() == 3
    assert_as_if_made_at_once(merchant)


def test_all_is_made_again_when_a_load_is_taken_back(merchant, tmp_path):
    warehouse = merchant.copy(tmp_path / "warehouse")
    first = "select load_id from load_audit where load_kind = 'transactions' and load_number = 1"
    warehouse.vars["fraud_revoke"] = warehouse.inspect(first).squeeze()
    warehouse.dbt("run", *SELECTED)
    rows = payments(warehouse)
    assert "p0" not in rows.index and rows.occurred_at["p6"].hour != payments(merchant).occurred_at["p6"].hour
    assert_as_if_made_at_once(warehouse)
