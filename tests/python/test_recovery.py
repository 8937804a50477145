"""kill -9 loses and doubles nothing."""

import time

import pytest

from harness import Warehouse, assert_same_marts

# A build is killed this many seconds after the model starts.
POINTS = {
    "transaction_ledger": 0.8,
    "labelled_transactions": 0.05,
    "features": 0.5,
    "model_ledger": 1,
    "prediction_ledger": 0.3,
    "promotion_ledger": 0.05,
    "reason_ledger": 0.1,
    "decision_ledger": 0.08,
    "decided_transactions": 0,
    "publications": 0.5,
}


def kill(warehouse, model, *arguments):
    with warehouse.start("build", *arguments) as process:
        assert any("START" in line and f"main_fraud.{model} " in line for line in process.stdout)
        time.sleep(POINTS[model])
        process.kill()


def test_a_build_killed_again_and_again_ends_as_an_unbroken_one(demo, tmp_path):
    warehouse = Warehouse(tmp_path, **demo.vars)
    for model in ["transaction_ledger", "features", "prediction_ledger", "decision_ledger"]:
        kill(warehouse, model, "-s", f"+{model}", "--resource-type", "model", "seed")
    warehouse.build()
    assert_same_marts(warehouse, demo)


@pytest.mark.exhaustive
@pytest.mark.parametrize("model", POINTS)
def test_the_build_after_a_kill_ends_as_an_unbroken_one(demo, tmp_path, model):
    warehouse = Warehouse(tmp_path, **demo.vars)
    kill(warehouse, model, "--exclude-resource-type", "unit_test")
    warehouse.build()
    assert_same_marts(warehouse, demo)
