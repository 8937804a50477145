"""A team's first days with its own layout, seeds and mistakes, through dbt."""

import re
import shutil

import duckdb
import pytest

from fraud_warehouse.cli import main
from harness import PROJECT, Warehouse, copy_project
from serving import command, service

CARD = "4539987600000004"
LAYOUT = {
    "id": "id",
    "time": "time",
    "amount": "amount",
    "account": "card",
    "card_numbers": ["card"],
    "device": "device",
    "categories": ["card_country", "ip_country"],
}
ABROAD = 'abroad, "far"'
POLICY = ["-s", "+int_policies", "--resource-type", "model", "seed"]


def add(warehouse, **lines):
    for seed, line in lines.items():
        with (warehouse.project / "seeds" / f"{seed}.csv").open("a") as file:
            file.write(line + "\n")


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guards")
    duckdb.sql(f"""
        copy (
            select range as id, timestamp '2024-01-01' + to_hours(range) as time, 5 as amount,
                '{CARD}' as card, 4539987600000000 + range as device, 'FR' as card_country,
                if(range % 10 = 0, 'US', 'FR') as ip_country
            from range(200)
        ) to '{folder}/day.csv'
    """)
    project = copy_project(folder / "project")
    warehouse = Warehouse(folder / "warehouse", "shop", folder / "day.csv", None, project)
    warehouse.vars["fraud_layouts"] = {"shop": LAYOUT}
    # Both folders are given with a ~ that no shell has expanded.
    warehouse.variables = {"HOME": folder, "FRAUD_WAREHOUSE": "~/warehouse", "FRAUD_MARTS": "~/for bi"}
    add(
        warehouse,
        rules='"abroad, ""far""",,live,0,decline,',
        rule_conditions='"abroad, ""far""",card_country,!=,ip_country',
        list_entries=f"allow,device,{CARD},,A long id that passes for a card",
    )
    warehouse.build()
    return warehouse


@pytest.fixture
def copy(shop, tmp_path):
    warehouse = shop.copy(tmp_path / "warehouse")
    warehouse.project = copy_project(tmp_path / "project")
    return warehouse


def test_the_marts_can_have_a_folder_to_themselves(shop, monkeypatch):
    folder = shop.folder.parent / "for bi"
    assert [path.name for path in folder.iterdir()] == ["marts.duckdb"]
    assert (shop.folder / "hash.key").exists() and not shop.marts.exists()
    assert not (shop.project / "~").exists()
    monkeypatch.setenv("FRAUD_MARTS", str(folder))
    # One board of the project's own is enough here.
    (shop.project / "charts").mkdir()
    for name in ["meta.yml", "health.yml"]:
        shutil.copy(PROJECT / "charts" / name, shop.project / "charts")
    monkeypatch.chdir(shop.project)
    assert main(["report"]) == 0 and (folder / "report.html").exists()


def test_a_rule_compares_two_features_and_keeps_its_name_in_the_service(shop):
    decided = shop.inspect("from int_decided_transactions").set_index("transaction_id")
    assert set(decided.index[decided.action == "decline"]) == set(map(str, range(0, 200, 10)))
    assert list(decided.index[decided.decided_by == "allow_list"]) == ["4"]
    row = {"id": "new", "time": "2024-01-09 09:00", "amount": 5, "card": CARD, "device": CARD}
    with service(shop.folder) as client:
        answer = client.post("/decisions", json=row | {"card_country": "FR", "ip_country": "US"}).json()
    assert answer["rules_fired"] == [ABROAD]


def test_a_live_rule_that_would_decline_everyone_stops_the_build_until_it_is_confirmed(copy):
    add(copy, rules="typo,,live,0,decline,", rule_conditions="typo,card_country,!=,ip_contry")
    output = copy.dbt("build", *POLICY, succeeds=False)
    assert re.search(r"The live rule typo would decline (20\d) of the last \1 ", output)
    copy.vars["fraud_confirmed_rules"] = ["typo"]
    copy.dbt("build", "-s", "int_rule_reach", "int_policies")


@pytest.mark.parametrize(
    ("entry", "advice"),
    [
        ("block,account,4539 9876 0000 0004,,", "fraud-warehouse hash-card"),
        (f"block,counterparty,'{CARD},,", "fraud-warehouse hash-card"),
        (f"block,device,D1,,Used {CARD}", "card number in its column note"),
    ],
)
def test_a_card_number_in_a_list_stops_the_build_and_is_not_stored(copy, entry, advice):
    add(copy, list_entries=entry)
    output = copy.dbt("seed", "-s", "list_entries", succeeds=False)
    assert advice in output and "9876" not in output
    assert copy.inspect("from list_entries where list_name = 'block'").empty


def test_the_command_prints_the_id_that_the_marts_show(shop):
    printed = command("hash-card", "--warehouse", shop.folder, input=CARD).stdout.split()
    assert printed == list(
        shop.inspect("select distinct account_id from int_labelled_transactions").account_id
    )


def test_a_second_build_at_once_is_told_so(copy):
    with copy.connect(read_only=False):
        output = copy.build(succeeds=False)
    assert "Another build or program has it open" in output and "Traceback" not in output


def test_one_refusal_is_one_error_and_the_retry_that_completes_the_build_publishes(copy, tmp_path):
    copy.input = tmp_path / "other.csv"
    copy.input.write_text("other,columns\n")
    assert "Completed with 1 error," in copy.build(succeeds=False)
    assert not copy.marts.exists()
    copy.input.write_text("id,time,amount,card,device,card_country,ip_country\nlate,2024-01-05,5,,,FR,FR\n")
    assert "Published" in copy.dbt("retry")
    assert len(copy.query("from transactions where transaction_id = 'late'")) == 1


def test_source_freshness_catches_a_feed_that_has_stopped(copy):
    assert "WARN" not in copy.dbt("source", "freshness")
    with copy.connect(read_only=False) as connection:
        connection.execute("update transaction_ledger set loaded_at = loaded_at - interval 4 day")
    assert "ERROR STALE freshness of fraud_history.transaction_ledger" in copy.dbt(
        "source", "freshness", succeeds=False
    )
