"""Each dbt test of our own making passes on the demo, and fails once its rows are spoilt."""

import json

import pytest

# test name: (the model to spoil, a select over its rows `good` that gives the spoilt rows)
SPOILT = {
    "a_model_beats_chance": ("model_versions", "select * replace ('no_signal' as status) from good"),
    "analyses_reconcile": (
        "fraud_by_hour",
        "select * replace (fraud_amount + 0.01 as fraud_amount) from good",
    ),
    "decisions_in_range": ("decisions", "select * replace (null as action) from good"),
    "decisions_key": ("decisions", "from good union all (from good limit 1)"),
    "every_transaction_reaches_the_marts": ("int_decided_transactions", "from good offset 1"),
    "files_reconcile_with_transactions": (
        "int_daily_volumes",
        "select * replace (exact_amount + 0.01 as exact_amount) from good",
    ),
    "latest_files_are_not_mostly_refunds": (
        "rejected_rows",
        "from good union all by name select load_id, 'refund' as reason_kind from stg_loads, range(20001)",
    ),
    "latest_files_have_no_faulty_rows": (
        "rejected_rows",
        "from good union all by name select load_id, 'unreadable' as reason_kind from stg_loads",
    ),
    "names_known_layouts_rules_": ("rules", "select * replace ('ulb,demo' as layouts) from good"),
    "names_the_scheme_region_scheme_limits_": ("scheme_limits", "from good where region <> 'default'"),
    "no_column_gives_the_label_away": (
        "transaction_ledger",
        "select * replace (if(is_fraud, 'disputed', channel) as channel) from good",
    ),
    "predictions_in_range": ("predictions", "select * replace (1.01 as fraud_probability) from good"),
    "splits_are_in_time_order": (
        "int_scored_transactions",
        "select * replace (if(split = 'gap', 'validation', split) as split) from good",
    ),
    "transactions_key": ("transactions", "select * replace (null as transaction_id) from good"),
}


@pytest.fixture(scope="module")
def database(demo, tmp_path_factory):
    with demo.copy(tmp_path_factory.mktemp("spoilt")).connect(read_only=False) as connection:
        yield connection


@pytest.fixture(scope="module")
def dbt_tests(demo):
    nodes = json.loads((demo.folder / "target" / "manifest.json").read_text())["nodes"].values()
    tests = (node for node in nodes if node["resource_type"] == "test" and node["config"]["enabled"])
    return {node["name"]: node for node in tests}


@pytest.mark.parametrize("name", SPOILT)
def test_fails_on_bad_rows(name, database, dbt_tests):
    model, spoilt_rows = SPOILT[name]
    failures = dbt_tests[name]["compiled_code"]
    assert database.sql(failures).fetchall() == []

    kind = database.execute(
        "select if(table_type = 'VIEW', 'view', 'table') from information_schema.tables where table_name = ?",
        [model],
    ).fetchone()[0]
    database.begin()
    try:
        database.execute(f"create table spoilt as with good as (from {model}) ({spoilt_rows})")
        database.execute(f"drop {kind} {model}; alter table spoilt rename to {model}")
        assert database.sql(failures).fetchall()
    finally:
        database.rollback()


def test_every_kind_of_test_is_shown_to_fail(dbt_tests):
    def kind(name):
        return dbt_tests[name].get("test_metadata", {}).get("name", name)

    built_in = {"unique", "not_null", "accepted_values", "relationships"}
    assert {kind(name) for name in dbt_tests} - built_in == {kind(name) for name in SPOILT}
