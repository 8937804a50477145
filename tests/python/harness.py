"""Runs real dbt builds in a scratch folder, and reads what they leave."""

import json
import multiprocessing
import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import duckdb
import pandas as pd
import pytest

PROJECT = Path(__file__).parents[2]
WALL_CLOCK = ["loaded_at", "seconds_taken"]
# It fits in a fifth of the time. The build of ULB, and those of the installs, have the defaults.
SMALL_BOOSTER = {"fraud_xgboost_params": {"n_estimators": 100, "learning_rate": 0.12, "max_bin": 256}}
DBT = str(Path(sys.executable).with_name("dbt"))
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(
    [
        "quick_dbt",
        "warm_dbt",
        "dbt.task.build",
        "fraud_warehouse.detectors.ledger",
        "fraud_warehouse.ingest.ledgers",
        "fraud_warehouse.publishing",
        "scipy.stats",
        "sklearn.ensemble",
        "sknetwork.clustering",
        "treelite",
        "xgboost",
    ]
)


def public_data(name):
    folder = os.environ.get("FRAUD_PUBLIC_DATA")
    if not folder:
        pytest.skip("FRAUD_PUBLIC_DATA does not name the folder of public data sets")
    return Path(folder).resolve() / name


class Warehouse:
    scratch = None  # a folder that all the tests of a run share

    def __init__(self, folder, layout="demo", input=None, labels=None, project=PROJECT, **variables):
        self.folder = Path(folder)
        self.layout, self.input, self.labels, self.project = layout, input, labels, project
        self.vars = variables
        self.variables = {}  # of the environment

    @property
    def marts(self):
        return self.folder / "marts.duckdb"

    def environment(self):
        settings = {
            "FRAUD_LAYOUT": self.layout,
            "FRAUD_INPUT": self.input,
            "FRAUD_LABELS": self.labels,
            "FRAUD_WAREHOUSE": self.folder,
            "DBT_TARGET_PATH": self.folder / "target",
            "DBT_LOG_PATH": self.folder / "logs",
            "DBT_USE_COLORS": "false",
        } | self.variables
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("FRAUD_")}
        return inherited | {name: str(value) for name, value in settings.items() if value}

    def start(self, *arguments, output):
        """Fork dbt, which prints to the path `output`."""
        import quick_dbt  # and with it dbt, which pytest's own process does not need

        process = FORKS.Process(
            target=quick_dbt.run,
            args=(self.project, self.environment(), arguments, self.vars, output, self.scratch),
        )
        # Python 3.11 preloads the fork server before it hands over sys.path.
        with mock.patch.dict(os.environ, PYTHONPATH=os.pathsep.join(sys.path)):
            process.start()
        return process

    def dbt(self, *arguments, succeeds=True, as_command=False):
        """Run dbt to its end and return what it printed. `as_command` runs it just as a user does."""
        if as_command:
            process = subprocess.run(
                [DBT, *arguments, "--vars", json.dumps(self.vars)],
                cwd=self.project,
                env=self.environment(),
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            output, status = process.stdout, process.returncode
        else:
            log = self.scratch / f"{os.getpid()}.output"
            process = self.start(*arguments, output=log)
            process.join()
            output, status = log.read_text(), process.exitcode
        assert (status == 0) == succeeds, output[-6000:]
        return output

    def build(self, *arguments, **options):
        """dbt build, without the unit tests: they read no data, so once is enough."""
        return self.dbt("build", "--exclude-resource-type", "unit_test", *arguments, **options)

    def copy(self, folder):
        shutil.copytree(self.folder, folder, dirs_exist_ok=True)
        return Warehouse(folder, self.layout, self.input, self.labels, self.project, **self.vars)

    def query(self, sql):
        """Query the published marts."""
        with duckdb.connect(self.marts, read_only=True) as connection:
            return connection.sql(sql).df()

    def connect(self, read_only=True):
        """Open the working database, where every model and ledger is."""
        connection = duckdb.connect(self.folder / "warehouse.duckdb", read_only=read_only)
        connection.execute("use main_fraud")
        return connection

    def inspect(self, sql):
        with self.connect() as connection:
            return connection.sql(sql).df()


def copy_project(folder):
    """A copy of the dbt project whose seeds or models a test may edit."""
    for name in ["macros", "models", "seeds", "tests"]:
        shutil.copytree(PROJECT / name, folder / name, ignore=shutil.ignore_patterns("python"))
    for name in ["dbt_project.yml", "profiles.yml"]:
        shutil.copy(PROJECT / name, folder)
    return folder


def assert_same_rows(actual, expected, **options):
    if not actual.equals(expected):  # which is far quicker
        pd.testing.assert_frame_equal(actual, expected, **options)


def assert_same_marts(actual, expected):
    """Every published table is the same, but for wall-clock times and the last digits of sums."""
    with (
        duckdb.connect(actual.marts, read_only=True) as found,
        duckdb.connect(expected.marts, read_only=True) as wanted,
    ):
        tables = wanted.sql("show tables").fetchall()
        assert found.sql("show tables").fetchall() == tables
        for (table,) in tables:
            sql = f"select columns(lambda name: name not in {WALL_CLOCK}) from {table} order by all"
            assert_same_rows(found.sql(sql).df(), wanted.sql(sql).df(), rtol=1e-9, obj=table)


def assert_features_are_as_if_built_at_once(warehouse):
    afresh = warehouse.copy(warehouse.folder.with_name("afresh"))
    afresh.dbt("run", "--full-refresh", "-s", "int_due_days+,+int_features")
    for model in ["int_account_links", "int_category_rates", "int_features"]:
        sql = f"from {model} order by all"
        assert_same_rows(warehouse.inspect(sql), afresh.inspect(sql), check_exact=True)
