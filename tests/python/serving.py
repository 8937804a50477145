"""Starts the service on a copy of what a warehouse published, and talks to it."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import duckdb
import httpx
import numpy as np
import pandas as pd

from fraud_warehouse.demo import simulate
from fraud_warehouse.demo.shop.files import shop_files
from fraud_warehouse.ingest.formulas import sealed_session
from fraud_warehouse.service import bundle, replay
from fraud_warehouse.service.decider import Request
from loader import project_vars

COMMAND = str(Path(sys.executable).with_name("fraud-warehouse"))


def demo_day(day):
    """One day of the `demo` fixture's simulation. It holds days 0 to 89."""
    new_fraud_day = project_vars()["fraud_demo_new_fraud_day"]
    return simulate(rows=40_000, first_day=day, last_day=day + 1, new_fraud_day=new_fraud_day)


def shop_day(day):
    return shop_files(200, 0, day + 1)["payments"][len(shop_files(200, 0, day)["payments"]) :]


def published(warehouse, folder):
    """A folder with the bundle alone: the service needs nothing else."""
    (folder / bundle.FILE).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(warehouse.folder / bundle.FILE, folder / bundle.FILE)
    return folder


def republish(folder, sql):
    """Replace the bundle, as a build does, with one that this SQL has changed."""
    draft = shutil.copy(folder / bundle.FILE, folder / "draft.duckdb")
    with duckdb.connect(draft) as connection:
        connection.execute(sql)
    draft.replace(folder / bundle.FILE)


def command(*arguments, input=None, **environment):
    arguments = [COMMAND, *map(str, arguments)]
    return subprocess.run(
        arguments, input=input, capture_output=True, text=True, env=os.environ | environment, timeout=3000
    )


def eventually(condition):
    for _ in range(1200):
        if found := condition():
            return found
        time.sleep(0.1)
    raise AssertionError("it never happened")


@contextmanager
def service(folder, program=(COMMAND,), **environment):
    """A client of a running service, which carries its `process` and the path of its `log`."""
    log = folder / "service.log"
    with log.open("w") as output:
        arguments = [*program, "serve", "--warehouse", folder, "--port", "0"]
        process = subprocess.Popen(arguments, stdout=output, stderr=output, env=os.environ | environment)
    try:
        eventually(lambda: "Serving" in log.read_text() or process.poll() is not None)
        assert process.poll() is None, log.read_text()
        url = re.search(r"http://127\.0\.0\.1:\d+", log.read_text())[0]
        with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
            client.process, client.log = process, log
            yield client
    finally:
        process.kill()
        process.wait()


def bodies(file, layout):
    """The file's rows as `replay` would send them: (idempotency key, body)."""
    with sealed_session() as session:
        replay.read_rows(session, file, layout)
        return [(key, body) for _, key, body, _ in replay.requests(session, layout)]


def ask(decider, store, *rows, key=None):
    return decider.answer(store, [Request(json.dumps(row).encode(), key) for row in rows])


def stored_decisions(store):
    rows = [{"transaction_id": answer.row["transaction_id"]} | answer.decision for answer in store.served(0)]
    return pd.DataFrame(rows).set_index("transaction_id")


def assert_as_built(served, warehouse):
    """The service's decisions are those that a build made for the same rows without it."""
    built = warehouse.inspect("from decisions").set_index("transaction_id").loc[served.index]
    assert not built.is_served.any()
    for name in [
        "action",
        "decided_by",
        "rules_fired",
        "shadow_rules_fired",
        "model_version",
        "policy_version",
    ]:
        assert [None if pd.isna(value) else value for value in served[name]] == [
            None if pd.isna(value) else value for value in built[name]
        ], name
    for name in ["fraud_probability", "anomaly_score"]:
        np.testing.assert_allclose(served[name].astype(float), built[name], rtol=0, atol=1e-6)
    reasons = warehouse.inspect("from decision_reasons order by reason_rank").groupby("transaction_id")
    columns = ["feature_name", "feature_value", "contribution", "description"]
    for name, own in served.reasons[built.action.isin(["review", "decline"])].items():
        given, expected = pd.DataFrame(own)[columns], reasons.get_group(name)[columns].reset_index(drop=True)
        pd.testing.assert_frame_equal(given.astype({"feature_value": float}), expected, atol=1e-6)
