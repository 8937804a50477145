import json

import duckdb
import numpy as np
import pandas as pd
import pytest

from fraud_warehouse.demo import simulate
from fraud_warehouse.rings import LEDGER, communities, ring_changes
from fraud_warehouse.service.state.declarations import NULL, code_sql

MODELS = [
    "int_ring_accounts",
    "ring_attributes",
    "rings",
    "ring_members",
    "compromised_counterparties",
    "exposed_accounts",
]


@pytest.fixture(scope="module")
def network(demo):
    """Runs the compiled network models on any transactions, with labels seven days late."""
    nodes = json.loads((demo.folder / "target" / "manifest.json").read_text())["nodes"]
    columns = {"account": "account_id", "device": "device_id", "ip_address": "ip_address"}
    codes = ", ".join(f"nullif({code_sql(column)}, {NULL}) as {name}" for name, column in columns.items())

    def build(transactions):
        database = duckdb.connect()
        database.execute(
            "attach ':memory:' as warehouse; create schema warehouse.main_fraud; use warehouse.main_fraud"
        )
        database.register("given", transactions)
        database.execute(f"""
            create table int_clock as
            select max(occurred_at) as last_occurred_at,
                last_occurred_at - interval 7 day as mature_through_at
            from given;
            create table stg_transactions as select *, row_number() over () as arrival_order from given;
            create table int_keyed_transactions as
            select arrival_order, occurred_at, {codes} from stg_transactions;
            create table int_labelled_transactions as
            select * replace (if(occurred_at <= mature_through_at, is_fraud, null) as is_fraud),
                occurred_at <= mature_through_at as is_mature, is_mature as is_judged,
                is_mature as is_at_risk, amount as paid_amount, occurred_at as occurred_local_at,
                cast(occurred_at as date) as occurred_on
            from given, int_clock
        """)
        for name in ["int_shared_attributes", "ring_ledger", *MODELS]:
            if name == "ring_ledger":
                database.register("changes", ring_changes(database.table("int_shared_attributes"), None))
            sql = (
                "from changes"
                if name == "ring_ledger"
                else nodes[f"model.fraud_warehouse.{name}"]["compiled_code"]
            )
            database.execute(f"create table {name} as {sql}")
        return {name: database.table(name).df() for name in MODELS}

    return build


@pytest.fixture(scope="module", params=[0, 1])
def world(request, network):
    frame = simulate(rows=150_000, first_day=0, last_day=90, new_fraud_day=70, seed=request.param).to_pandas()
    frame = frame.drop(columns=[f"v{number}" for number in range(1, 29)])
    return frame, network(frame)


def planted(frame):
    return set(frame.account_id[frame.planted_ring.notna()])


def suspects(marts):
    return set(marts["ring_members"].query("is_suspicious").account_id)


def test_planted_rings_are_found_and_suspicious_rings_are_planted(world):
    frame, marts = world
    assert len(planted(frame) & set(marts["ring_members"].account_id)) >= 0.9 * len(planted(frame))
    assert len(planted(frame) & suspects(marts)) >= 0.9 * len(suspects(marts)) > 0
    assert len(planted(frame) & suspects(marts)) >= 0.75 * len(planted(frame))
    ranked = marts["rings"].sort_values("ring_rank")
    assert ranked.is_suspicious.is_monotonic_decreasing
    assert (~ranked.is_suspicious).sum() > 100, "the families and offices are there too"


def test_a_members_frauds_are_counted_one_by_one_and_by_the_day(world):
    frame, marts = world
    members = marts["int_ring_accounts"].set_index("account_id").sort_index()
    rows = frame[frame.account_id.isin(members.index)]
    frauds = rows[rows.is_fraud & (rows.occurred_at <= frame.occurred_at.max() - pd.Timedelta(days=7))]
    expected = pd.DataFrame(
        {
            "transactions": rows.groupby("account_id").size(),
            "known_frauds": frauds.groupby("account_id").size(),
            "known_fraud_amount": frauds.groupby("account_id").amount.sum(),
            "fraud_days": frauds.occurred_at.dt.date.groupby(frauds.account_id).nunique(),
        }
    ).fillna(0)
    assert (expected.known_frauds > expected.fraud_days).any()
    assert np.allclose(members[expected.columns], expected.sort_index())


def test_a_hub_of_5000_accounts_changes_nothing(world, network):
    frame, before = world
    visits = frame.drop_duplicates("account_id").assign(is_fraud=False)
    newcomers = visits.sample(5000 - len(visits), replace=True, random_state=0)
    newcomers["account_id"] = [f"new {number}" for number in range(len(newcomers))]
    hub = pd.concat([visits, newcomers]).assign(device_id="hub", ip_address="hub")
    after = network(pd.concat([frame, hub]))

    def rings(marts):
        return marts["ring_members"].set_index("account_id").ring_id.to_dict()

    assert rings(after) == rings(before)
    assert suspects(after) == suspects(before)


def test_compromised_merchants_are_listed_with_the_accounts_that_were_there(world):
    frame, marts = world
    breaches = frame[frame.fraud_kind == "compromised_merchant"]
    recent = breaches[breaches.occurred_at.between("2025-03-11", "2025-03-24")].counterparty_id.value_counts()
    listed = marts["compromised_counterparties"].set_index("counterparty_id")
    assert {recent.idxmax(), *recent.index[recent >= 8]} <= set(listed.index) <= set(breaches.counterparty_id)

    there = frame[frame.occurred_at >= frame.counterparty_id.map(listed.first_fraud_at)]
    columns = ["counterparty_id", "account_id"]
    assert set(map(tuple, marts["exposed_accounts"][columns].values)) == set(
        map(tuple, there[columns].values)
    )


def uses(*groups, kind="device"):
    """Each group is the accounts, one letter each, that share one attribute."""
    return pd.DataFrame(
        [
            (account, kind, str(number), kind != "ip_address")
            for number, group in enumerate(groups)
            for account in group
        ],
        columns=["account_id", "attribute_kind", "attribute_value", "is_personal"],
    ).astype(
        {"account_id": "string", "attribute_kind": "string", "attribute_value": "string", "is_personal": bool}
    )


@pytest.mark.parametrize("others", [0, 30_000])
def test_a_cafe_does_not_join_a_ring_however_large_the_rest_of_the_graph(others):
    families = [[f"family {number} {member}" for member in range(3)] for number in range(others)]
    found = communities(
        pd.concat([uses("abcde", "abcde", *families), uses("efghijklmnop", kind="ip_address")])
    )
    groups = set(found.groupby("community").account_id.agg("".join))
    assert {"abcde", "fghijklmnop"} <= groups
    assert len(groups) == 2 + others


def play(*days):
    """The rings after each day, as {number: members}, and the ledger rows that the day added."""
    database, ledger = duckdb.connect(), LEDGER.empty_table().to_pandas()
    for groups in days:
        changes = ring_changes(
            database.from_df(uses(*groups)), database.from_df(ledger) if len(ledger) else None
        )
        ledger = pd.concat([ledger, changes.to_pandas()], ignore_index=True)
        now = ledger.drop_duplicates("account_id", keep="last").query("is_member").sort_values("account_id")
        yield now.groupby("ring_number").account_id.agg("".join).to_dict(), len(changes)


@pytest.mark.parametrize(
    ("days", "expected"),
    [
        pytest.param([["mno"], ["abc", "mno"]], {1: "mno", 2: "abc"}, id="another ring appears"),
        pytest.param([["abcd"], ["cdef"], ["efgh"]], {1: "efgh"}, id="every member is replaced in time"),
        pytest.param([["abcdefg"], ["abc", "defg"]], {1: "defg", 2: "abc"}, id="the larger part of a split"),
        pytest.param([["abc", "defg"], ["abcdefg"]], {2: "abcdefg"}, id="the larger part of a merger"),
        pytest.param([["abc"], [], ["xyz"], ["abc", "xyz"]], {1: "abc", 2: "xyz"}, id="a ring comes back"),
        pytest.param([["abc"], ["cxy"]], {2: "cxy"}, id="one account in common is another ring"),
        pytest.param([["abcdxyz"], ["xyz"], ["abcd", "xyz"]], {1: "xyz", 2: "abcd"}, id="leavers take no id"),
    ],
)
def test_ring_ids_last(days, expected):
    *_, (rings, _), again = play(*days, days[-1])
    assert rings == expected
    assert again == (expected, 0)


def test_ring_ids_survive_more_days_and_a_full_refresh(demo, tmp_path):
    later = demo.copy(tmp_path)
    later.vars["fraud_demo_days"] = 110
    later.dbt("run", "--full-refresh", "--select", "+ring_members")
    before, after = (
        warehouse.inspect("select account_id, ring_id from ring_members") for warehouse in (demo, later)
    )
    both = before.merge(after, on="account_id")
    assert set(after.account_id) - set(before.account_id) and set(before.account_id) - set(after.account_id)
    assert np.mean(both.ring_id_x == both.ring_id_y) > 0.98
