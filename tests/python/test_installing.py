"""The product as users install it: in environments of its own, outside the checkout, with no extra."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
import yaml

from fraud_warehouse.cli import main
from harness import PROJECT

pytestmark = pytest.mark.installs

GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]


def run(*command, cwd=None, succeeds=True):
    ours = ("FRAUD_", "DBT_", "GIT_", "PYTHONPATH", "VIRTUAL_ENV")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    result = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=environment | {"DBT_USE_COLORS": "false"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert (result.returncode == 0) == succeeds, result.stdout[-6000:]
    return result.stdout


def query(warehouse, sql):
    with duckdb.connect(warehouse / "marts.duckdb", read_only=True) as connection:
        return connection.sql(sql).fetchall()


def install(requirement, folder):
    """A new environment's folder of commands. It has the versions of this one, so uv's cache has them all."""
    versions = folder.with_suffix(".txt")
    versions.write_text(run("uv", "pip", "freeze", "-q", "--exclude-editable", "--python", sys.executable))
    run("uv", "venv", "--python", sys.executable, folder, cwd=folder.parent)
    run("uv", "pip", "install", "--python", folder, "-c", versions, requirement, cwd=folder.parent)
    return folder / Path(sys.executable).parent.name


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout as it is now, committed or not, in a git repository of its own."""
    if not (shutil.which("uv") and shutil.which("git") and (PROJECT / ".git").exists()):
        pytest.skip("installing is tested in a git checkout, with uv and git on PATH")
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=PROJECT).splitlines():
        if (PROJECT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, folder / name)
    for command in [["init", "-b", "main"], ["add", "."], ["commit", "-m", "Release"], ["tag", "release"]]:
        run(*GIT, *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def from_wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    # uv makes the wheel from the source archive, so this shows that both are whole.
    run("uv", "build", "--out-dir", folder, cwd=repository)
    return install(*folder.glob("*.whl"), folder / "environment")


@pytest.fixture(scope="module")
def from_git(repository, tmp_path_factory):
    return install(f"git+{repository.as_uri()}@release", tmp_path_factory.mktemp("git") / "environment")


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_wheel_makes_a_project_that_trains_decides_and_publishes(from_wheel, tmp_path):
    run(from_wheel / "fraud-warehouse", "init", "fraud", cwd=tmp_path)
    log = run(from_wheel / "dbt", "build", "--vars", "fraud_demo_rows: 20000", cwd=tmp_path / "fraud")
    assert "deprecat" not in log.lower()
    decided = "select count(*), count(fraud_probability), bool_or(action = 'review') from decisions"
    assert query(tmp_path / "fraud/warehouse/demo", decided) == [(20_000, 20_000, True)]


def test_the_core_install_has_no_extra_and_says_how_to_get_one(from_wheel, tmp_path):
    listed = json.loads(run("uv", "pip", "list", "-q", "--format", "json", "--python", from_wheel.parent))
    extras = {"dbt-charts", "fastapi", "uvicorn", "lightgbm", "imbalanced-learn", "pyspark", "dbt-spark"}
    assert extras & {package["name"] for package in listed} == set()
    message = run(from_wheel / "fraud-warehouse", "report", cwd=tmp_path, succeeds=False)
    assert "[charts]" in message and "Traceback" not in message


def test_a_wheel_a_git_url_and_the_checkout_make_the_same_project(from_wheel, from_git, tmp_path):
    run(from_wheel / "fraud-warehouse", "init", tmp_path / "wheel")
    run(from_git / "fraud-warehouse", "init", tmp_path / "git")
    assert main(["init", str(tmp_path / "checkout")]) == 0
    assert files(tmp_path / "wheel") == files(tmp_path / "git") == files(tmp_path / "checkout")


def test_init_overwrites_nothing(tmp_path, capsys):
    (tmp_path / ".gitignore").write_text("mine")
    assert main(["init", str(tmp_path)]) == main(["init", str(tmp_path)]) == 0
    assert (tmp_path / ".gitignore").read_text() == "mine"

    (tmp_path / "seeds/rules.csv").write_text("mine")
    (tmp_path / "profiles.yml").unlink()
    before = files(tmp_path)
    assert main(["init", str(tmp_path)]) == main(["init", str(tmp_path / ".gitignore/below")]) == 1
    assert "already has its own seeds/rules.csv" in capsys.readouterr().err.replace(os.sep, "/")
    assert files(tmp_path) == before


HOST_FILES = {
    "profiles.yml": "shop: {target: dev, outputs: {dev: {type: duckdb, path: shop.duckdb, threads: 2}}}",
    # Its names are also ours.
    "models/transactions.sql": """
        select
            range as payment_id, timestamp '2024-01-01' + to_hours(range) as paid_at,
            cast(10 + range % 7 as decimal(9, 2)) as total, range % 20 as customer, false as was_disputed
        from range({{ var('payments', 300) }})
    """,
    "models/disputes.sql": "select 7 as transaction_id, true as is_fraud, date '2024-01-05' as reported_at",
    "models/int_clock.sql": "select 'ours' as owner",
    "models/docs.md": "{% docs transaction_id %}The host's words.{% enddocs %}",
    "models/alerts.sql": "select * from {{ ref('fraud_warehouse', 'decisions') }} where action = 'review'",
    # Its schemas have no prefix, which a source's YAML cannot know.
    "macros/schemas.sql": "{% macro generate_schema_name(name, node) %}{{ name or 'main' }}{% endmacro %}",
    "macros/names.sql": "".join(
        f"{{% macro {name}() %}}the host's own{{% endmacro %}}"
        for name in ["text", "layout", "stop", "report", "run", "ratio"]
    ),
}
HOST_PROJECT = """
name: shop
profile: shop
flags:
  send_anonymous_usage_stats: false
  require_ref_searches_node_package_before_root: true
vars:
  fraud_transactions_model: transactions
  fraud_labels_model: disputes
  fraud_layout: shop
  fraud_layouts:
    shop:
      {id: payment_id, time: paid_at, amount: total, account: customer, label: was_disputed,
       label_delay_days: 0}
  fraud_cost_model: shop_costs
  fraud_publish_parquet: true
seeds:
  fraud_warehouse:
    amount_buckets: {+enabled: false}
    cost_models: {+enabled: false}
    list_entries: {+enabled: false}
"""


@pytest.fixture(scope="module")
def host(repository, from_git, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    packages = yaml.safe_dump({"packages": [{"git": repository.as_uri(), "revision": "release"}]})
    for name, text in (HOST_FILES | {"dbt_project.yml": HOST_PROJECT, "packages.yml": packages}).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    run(from_git / "dbt", "deps", cwd=folder)
    (folder / "seeds").mkdir()
    for seed in ["amount_buckets", "cost_models", "list_entries"]:
        shutil.copy(folder / f"dbt_packages/fraud_warehouse/seeds/{seed}.csv", folder / "seeds")
    with (folder / "seeds/cost_models.csv").open("a") as costs:
        costs.write("shop_costs,42,1,2,3\n")
    return folder


def test_a_host_project_builds_it_as_a_package_from_a_git_url(host, from_git):
    log = run(from_git / "dbt", "build", cwd=host)
    assert "No model decides" in log and "deprecat" not in log.lower()
    results = json.loads((host / "target/run_results.json").read_text())["results"]
    assert {result["status"] for result in results if result["unique_id"].startswith("unit_test")} == {"pass"}

    warehouse = host / "warehouse/shop"
    assert query(warehouse, "select count(*), count(account_id) from decisions") == [(300, 300)]
    assert query(warehouse, "select transaction_id from transactions where is_fraud") == [("7",)]
    assert query(warehouse, "select cost_model, missed_fraud_fee from policy_versions") == [
        ("shop_costs", 42)
    ]
    assert query(warehouse, "from duckdb_columns() where comment like '%host%words%'") == []
    assert (warehouse / "parquet/decisions.parquet").exists()

    # The next build appends the new rows alone, and a part of a build publishes nothing.
    published = (warehouse / "marts.duckdb").read_bytes()
    part = ["--select", "+label_ledger", "publish_gate+", "--vars", "payments: 310"]
    log = run(from_git / "dbt", "run", *part, cwd=host)
    assert "read 10 rows from shop.main.transactions" in log and "shop.main.disputes" not in log
    assert "Not published" in log and (warehouse / "marts.duckdb").read_bytes() == published


def test_a_host_whose_model_would_shadow_ours_is_told_what_to_set(host, from_git, tmp_path):
    shutil.copytree(host, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("target"))
    (tmp_path / "dbt_project.yml").write_text(HOST_PROJECT.replace("before_root: true", "before_root: false"))
    log = run(from_git / "dbt", "build", cwd=tmp_path, succeeds=False)
    assert "in place of its own" in log and "OK created" not in log


def test_unit_tests_name_our_package_so_that_a_hosts_model_cannot_be_meant():
    seeds = {path.stem for path in (PROJECT / "seeds").glob("*.csv")}
    text = "".join(path.read_text() for path in (PROJECT / "models").rglob("*.yml"))
    unqualified = set(re.findall(r"input: \W?ref\('(\w+)'\)", text)) - seeds
    assert not unqualified, "write input: ref('fraud_warehouse', 'name')"
