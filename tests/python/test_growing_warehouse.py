"""A shop's warehouse, fed by a model with a lookup, as its layout grows and then changes."""

import re

import pytest

from fraud_warehouse.demo import simulate
from harness import PROJECT, SMALL_BOOSTER, Warehouse, copy_project

pytestmark = pytest.mark.slow

DECIDING = ["-s", "+int_decided_transactions", "--resource-type", "model", "seed"]
DECISIONS = "select transaction_id, action, fraud_probability, model_version from int_decided_transactions"
# The worked example of the manual, as it stands there.
(MODEL,) = re.findall(r"```sql\n({{ config.*?)```", (PROJECT / "docs/layouts.md").read_text(), re.DOTALL)
LAYOUT = {
    "id": "transaction_id",
    "time": "occurred_at",
    "amount": {"sql": "number(amount)"},
    "currency": "currency",
    "home_currency": "USD",
    "account": "customer_id",
    "label": "is_fraud",
    "label_delay_days": 1,
    "categories": ["country"],
    "signals": ["v14"],
}


def write_days(project, first, last):
    rows = simulate(rows=40_000, first_day=first, last_day=last, new_fraud_day=80).to_pandas()
    rows = rows.rename(columns={"account_id": "customer_id"}).assign(currency="USD")
    rows.loc[::3, "currency"] = "EUR"
    rows.to_csv(project / f"data/orders/{first}.csv", index=False)
    customers = rows[["customer_id"]].drop_duplicates()
    customers.assign(country=customers.customer_id.str[-1], signed_up_at="").to_csv(
        project / "data/customers.csv"
    )
    return rows.set_index("transaction_id")


def decisions(warehouse):
    return warehouse.inspect(DECISIONS).set_index("transaction_id").sort_index()


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    project = copy_project(tmp_path_factory.mktemp("project"))
    (project / "data/orders").mkdir(parents=True)
    (project / "models/orders_with_customers.sql").write_text(MODEL)
    (project / "seeds/exchange_rates.csv").write_text("rate_date,currency,rate\n2024-12-31,EUR,2\n")
    warehouse = Warehouse(project / "warehouse", "shop", project=project, fraud_layouts={"shop": LAYOUT})
    warehouse.vars |= SMALL_BOOSTER | {"fraud_transactions_model": "orders_with_customers"}
    warehouse.rows = write_days(project, 0, 45)
    warehouse.dbt("build", *DECIDING)
    return warehouse


def test_a_lookup_and_every_currency_reach_the_model(shop):
    staged = shop.inspect("from stg_transactions").set_index("transaction_id").loc[shop.rows.index]
    assert list(staged.country) == list(shop.rows.customer_id.str[-1])
    assert list(staged.amount) == list(shop.rows.amount * shop.rows.currency.map({"USD": 1, "EUR": 2}))
    assert decisions(shop).fraud_probability.count() == len(shop.rows)


def test_every_decision_stays_when_a_column_is_added_and_when_a_mapping_changes(shop):
    before = decisions(shop)
    (shop.project / "data/orders/0.csv").unlink()
    new = write_days(shop.project, 45, 46)
    grown = LAYOUT | {"signals": ["v14", "v17"], "device": "device_id"}
    shop.vars["fraud_layouts"] = {"shop": grown}
    shop.dbt("build", *DECIDING)
    after = decisions(shop)
    assert after.loc[before.index].equals(before) and set(after.model_version) == {1, 2}
    assert shop.inspect("select count(v17) from int_features").squeeze() == len(new)

    write_days(shop.project, 0, 45)
    shop.vars |= {
        "fraud_layouts": {"shop": grown | {"amount": {"sql": "number(amount) * 10"}}},
        "fraud_reread": "a",
    }
    shop.dbt("build", *DECIDING)
    assert decisions(shop).equals(after)
    amount = shop.inspect(
        f"select amount from int_features where transaction_id = '{shop.rows.index[0]}'"
    ).squeeze()
    assert amount == pytest.approx(shop.rows.amount.iloc[0] * 20)
    assert shop.inspect("from int_deciding_models").champion_base_version.squeeze() > 2
