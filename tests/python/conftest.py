"""Warehouses that are built once per run and shared. A test that would change one takes a .copy()."""

import fcntl
import os

import pytest

from harness import Warehouse, public_data


def shared(tmp_path_factory, name, **settings):
    root = tmp_path_factory.getbasetemp()
    root = root.parent if "PYTEST_XDIST_WORKER" in os.environ else root
    warehouse = Warehouse(root / name, **settings)
    log = root / f"{name}.log"
    with (root / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not log.exists():
            log.write_text(warehouse.dbt("build"))
    warehouse.log = log.read_text()
    return warehouse


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    return shared(tmp_path_factory, "demo", fraud_demo_rows=40_000)


@pytest.fixture(scope="session")
def ulb(tmp_path_factory):
    return shared(tmp_path_factory, "ulb", layout="ulb", input=public_data("creditcard.csv.gz"))
