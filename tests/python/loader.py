"""Loads files through the library and the layout macros, without starting dbt."""

import re
from functools import cache
from pathlib import Path

import duckdb
import jinja2
import yaml

from fraud_warehouse.ingest.ledgers import new_labels, new_transactions
from fraud_warehouse.ingest.values import quoted
from fraud_warehouse.refusal import Refusal
from fraud_warehouse.settings import Settings
from harness import PROJECT
from lean_dbt import ONE_THREAD

SHOP = {
    "id": "id",
    "time": "time",
    "amount": "amount",
    "account": "account",
    "label": "fraud",
    "label_delay_days": 0,
}
HEADER = "id,time,amount,account,fraud"


class Returned(Exception):
    pass


def _return(value):
    raise Returned(value)


def _stop(message):
    raise Refusal(message)


def _called(macro, *arguments):
    try:
        return macro(*arguments)
    except Returned as returned:
        return returned.args[0]


@cache
def _macros():
    """Each macro is compiled alone, so that it reaches the others through `_called`, as in dbt."""
    environment = jinja2.Environment(extensions=["jinja2.ext.do"])
    return [
        (name, environment.from_string(source))
        for path in (PROJECT / "macros").rglob("*.sql")
        if path.parent.name in ("layouts", "features") or path.stem in ("loads", "statistics", "totals")
        for source, name in re.findall(r"({% macro (\w+).*?endmacro %})", path.read_text(), re.DOTALL)
    ]


class Layout(dict):
    def __init__(self, context, as_written):
        super().__init__(context["layout"]())
        self.as_written, self.declared_features = as_written, context["declared_features"]


def layout(name, own=None):
    """What layout() gives for a built-in name, or for a user's block under that name."""
    context = {
        "return": _return,
        "stop": _stop,
        "fromyaml": lambda text: yaml.load(text, yaml.CSafeLoader),
        "modules": {"re": re},
        "adapter": {"quote": quoted},
        "target": {"type": "duckdb"},
        "project_name": "fraud_warehouse",
        "env_var": lambda *_: name,
        "var": (project_vars() | {"fraud_layouts": {} if own is None else {name: own}}).get,
    }
    modules = {}
    context |= {
        macro: lambda *arguments, macro=macro: _called(getattr(modules[macro], macro), *arguments)
        for macro, _ in _macros()
    }
    modules |= {macro: template.make_module(context) for macro, template in _macros()}
    return Layout(context, yaml.safe_dump({} if own is None else own))


@cache
def project_vars():
    return yaml.safe_load((PROJECT / "dbt_project.yml").read_text())["vars"]


@cache
def _ledger_columns():
    (source,) = yaml.safe_load((PROJECT / "models/sources.yml").read_text())["sources"]
    return ", ".join(f"{each['name']} {each['data_type']}" for each in source["tables"][0]["columns"])


class Loader:
    def __init__(self, folder, name="shop", **keys):
        self.folder = Path(folder)
        self.inbox = self.folder / "inbox"
        self.inbox.mkdir(parents=True, exist_ok=True)
        self.layout = layout(name, SHOP | keys if name == "shop" else None)
        self.keys = keys
        self.vars = dict(project_vars())
        self.session = duckdb.connect(config=ONE_THREAD)
        # As a build begins: with the source's tables, and the view of their loads.
        columns = _ledger_columns()
        loads = dict(_macros())["ledger_loads"].module.ledger_loads("transactions", "labels", "revocations")
        self.session.execute(f"""
            create table revocations (load_id text, revocation_number int, is_revoked bool);
            create table rates (rate_date date, currency text, rate double);
            create table transactions ({columns});
            create table labels ({columns});
            create view loads as {loads}
        """)

    def write(self, content, name="day.csv"):
        path = self.inbox / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def load(self, input=None, labels=None, is_dry_run=False):
        """Append as a build would. Returns the new labels if labels are given, else the transactions."""
        input = None if self.layout["name"] == "demo" and not input else str(input or self.inbox)
        rows, reports = self.append(input=input, labels=labels and str(labels), is_dry_run=is_dry_run)
        return reports if labels else rows

    def append(self, **settings):
        """The transactions and the labels that a build with these settings appends."""
        if self.layout["derived"] or self.layout["aggregates"]:
            declared = self.layout.declared_features()["columns"]
            settings["declared_columns"] = {name: column["type"] for name, column in declared.items()}
        ours = Settings(
            self.layout,
            self.vars,
            self.folder / "warehouse",
            layout_as_written=self.layout.as_written,
            **settings,
        )
        session, loads = self.session, self.session.table("loads")
        new = new_transactions(session, "transactions", "labels", loads, session.table("rates"), ours)
        rows = self._append("transactions", new)
        return rows, self._append("labels", new_labels(session, "labels", loads, ours, "transactions"))

    def read(self, content, name="day.csv"):
        return self.load(self.write(content, name))

    def revoke(self, load_id, is_revoked=True):
        self.session.execute(
            "insert into revocations select ?, count(*), ? from revocations", [load_id, is_revoked]
        )

    def change(self, **keys):
        self.keys |= keys
        self.layout = layout("shop", SHOP | self.keys)

    def _append(self, ledger, relation):
        rows = relation.order("arrival_order").to_arrow_table()
        self.session.register("incoming", rows)
        whole = f"create or replace table {ledger} as from {ledger} union all by name from incoming"
        self.session.execute(whole)
        return rows.to_pylist()


def column(rows, name):
    return [row[name] for row in rows]
