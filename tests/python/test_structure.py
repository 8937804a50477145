"""The project keeps the shape that docs/architecture.md gives it."""

import ast
import inspect
import json

import pytest
from dbt.adapters.duckdb.environments import Environment
from dbt.task.base import BaseRunner
from uvicorn.protocols.http.h11_impl import H11Protocol

from harness import PROJECT, Warehouse

LAYERS = ["ingest", "staging", "intermediate", "marts", "lab"]
# A module may import only from its own package and from those on later lines.
PACKAGES = [
    ["cli"],
    ["boards", "card_ids", "publishing", "profile_plugin"],
    ["service", "drafting", "lab", "spark", "new_project", "sample_files"],
    ["database_files"],
    ["ingest", "detectors", "rings", "rule_mining", "p_values"],
    ["ml", "demo", "settings"],
    ["extras", "log", "paths", "relations", "store"],
    ["refusal"],
]


@pytest.fixture(scope="module")
def models(demo):
    nodes = json.loads((demo.folder / "target/manifest.json").read_text())["nodes"]
    return {name: node for name, node in nodes.items() if node["resource_type"] == "model"}


def layer(node):
    return LAYERS.index(node["fqn"][1]) if len(node["fqn"]) > 2 else len(LAYERS)


def test_data_moves_down_the_layers(models):
    for node in models.values():
        parents = [models[name] for name in node["depends_on"]["nodes"] if name in models]
        assert [parent["name"] for parent in parents if layer(parent) > layer(node)] == [], node["name"]


def test_each_step_is_named_for_its_layer_and_states_its_grain(models):
    for node in (node for node in models.values() if node["fqn"][1] in ("staging", "intermediate")):
        prefix = "stg_" if node["fqn"][1] == "staging" else "int_"
        assert node["name"].startswith(prefix) or node["name"].endswith("_ledger")
        assert node["description"].startswith("One row"), node["name"]


def test_every_table_that_a_model_reads_is_an_edge_of_the_graph(models):
    for node in (node for node in models.values() if node["language"] == "sql"):
        if node["name"] == "publish_gate":  # it lists the tables as text
            continue
        sql = node["compiled_code"]
        readers = [node, *(models[step["id"]] for step in node["extra_ctes"])]
        edges = {name.split(".")[-1] for reader in readers for name in reader["depends_on"]["nodes"]}
        read = {other["name"] for other in models.values() if (other["relation_name"] or "\0") in sql}
        assert read - {node["name"]} <= edges, node["name"]


def test_publishing_waits_for_every_test_and_training_for_those_of_its_rows(demo):
    """dbt runs a test before a model only if all that the test reads is upstream of that model."""
    manifest = json.loads((demo.folder / "target/manifest.json").read_text())
    parents = manifest["parent_map"]

    def tests_before(model):
        upstream, found = set(), {f"model.fraud_warehouse.{model}"}
        while found := {parent for node in found for parent in parents[node]} - upstream:
            upstream |= found
        return {name for name, node in tests.items() if set(parents[node]) <= upstream}

    tests = {node["name"]: key for key, node in manifest["nodes"].items() if node["resource_type"] == "test"}
    assert tests_before("publish_gate") == set(tests)
    guards = {"labelled_transactions_key", "features_key", "no_column_gives_the_label_away"}
    assert tests_before("model_ledger") >= guards


def test_the_graph_is_the_same_for_the_barest_layout(models, tmp_path):
    bare = Warehouse(tmp_path, "bare", fraud_layouts={"bare": {"time": "at", "amount": "total"}})
    bare.dbt("parse")
    nodes = json.loads((tmp_path / "target/manifest.json").read_text())["nodes"]
    for name, node in models.items():
        assert set(nodes[name]["depends_on"]["nodes"]) == set(node["depends_on"]["nodes"]), name


def test_only_python_ledgers_have_a_materialization_of_our_own(models):
    for node in models.values():
        kind = node["config"]["materialized"]
        if node["name"].endswith("_ledger") and node["language"] == "sql":
            assert (kind, node["config"]["full_refresh"]) == ("incremental", False)
        assert kind in ("table", "view", "ephemeral", "incremental") or node["language"] == "python"


def test_python_imports_run_one_way():
    rank = {name: number for number, names in enumerate(PACKAGES) for name in names}
    root = PROJECT / "python/fraud_warehouse"
    for path in root.rglob("*.py"):
        own = path.relative_to(root).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("fraud_warehouse"):
                for other in node.module.split(".")[1:2] or [name.name for name in node.names]:
                    assert other == own or rank[other] > rank[own], f"{path} imports {other}"


def test_the_private_interfaces_are_where_we_use_them():
    advice = "A library has changed an interface that docs/architecture.md lists under Private interfaces"
    assert list(inspect.signature(BaseRunner.do_skip).parameters)[1] == "cause", advice
    runner = inspect.getsource(Environment.run_python_job)
    assert "module.dbtObj(" in runner and "module.materialize(" in runner, advice
    protocol = inspect.getsource(H11Protocol)
    assert all(name in protocol for name in ["def on_response_complete", "self.cycle", "self.flow"]), advice
