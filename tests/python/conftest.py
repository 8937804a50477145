"""Warehouses that are built once per run and shared. A test that would change one takes a .copy()."""

import fcntl
import gc
import os

import pytest

# Each core has a worker, and threads that spin while they wait would starve it. Set before NumPy loads.
os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

from harness import SMALL_BOOSTER, Warehouse, public_data

# These go first, so that neither worker is left with a long file when the other has finished.
LONG_FILES = [
    *["boards", "days", "declared_features", "feature_edits", "guards", "lab", "late_arrivals", "lifecycle"],
    *["growing_warehouse", "rebuilds", "recovery", "refits", "service_builds", "service_outcomes"],
]


def pytest_collection_modifyitems(items):
    items.sort(key=lambda test: test.path.stem.removeprefix("test_") not in LONG_FILES)
    # Drawing a board makes millions of objects, and Python would search them for garbage far too often.
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(scope="session", autouse=True)
def root(tmp_path_factory):
    folder = tmp_path_factory.getbasetemp()
    Warehouse.scratch = folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder
    return Warehouse.scratch


def shared(root, name, meanwhile=None, as_command=False, **settings):
    warehouse = Warehouse(root / name, **settings)
    log = root / f"{name}.log"
    with (root / f"{name}.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if meanwhile and not log.exists():
                meanwhile(root)
            fcntl.flock(lock, fcntl.LOCK_EX)
        if not log.exists():
            log.write_text(warehouse.dbt("build", as_command=True) if as_command else warehouse.build())
    warehouse.log = log.read_text()
    return warehouse


def build_ulb(root):
    return shared(root, "ulb", layout="ulb", input=public_data("creditcard.csv.gz"))


def build_shop(root):
    return shared(root, "shop", layout="shop_demo", fraud_shop_orders=200, **SMALL_BOOSTER)


@pytest.fixture(scope="session")
def demo(root, request):
    # While one worker builds the demo, the other has time for ULB or the shop.
    wanted = {name for test in request.session.items for name in test.fixturenames}
    has_ulb = "ulb" in wanted and os.environ.get("FRAUD_PUBLIC_DATA")
    meanwhile = build_ulb if has_ulb else build_shop if "shop" in wanted else None
    return shared(root, "demo", meanwhile, as_command=True, fraud_demo_rows=40_000, **SMALL_BOOSTER)


@pytest.fixture(scope="session")
def ulb(root):
    return build_ulb(root)


@pytest.fixture(scope="session")
def shop(root):
    return build_shop(root)
