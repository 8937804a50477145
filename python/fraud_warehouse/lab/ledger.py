"""Run the studies that the lab's model versions still lack, and return their rows of the study ledger."""

import pyarrow as pa

from fraud_warehouse.detectors.ledger import finished
from fraud_warehouse.detectors.version import read_versions
from fraud_warehouse.lab.studies import STUDIES
from fraud_warehouse.lab.switch import switched_on
from fraud_warehouse.log import say
from fraud_warehouse.relations import Relation
from fraud_warehouse.settings import Settings

SCHEMA = pa.schema(
    {
        "model_version": pa.int32(),
        **dict.fromkeys(["study", "detector", "setting", "split", "problem"], pa.string()),
        "step": pa.int32(),
        **dict.fromkeys(["rows_used", "frauds_used"], pa.int64()),
        **dict.fromkeys(["transactions", "frauds", "frauds_caught", "false_alarms"], pa.int64()),
        **dict.fromkeys(["average_precision", "roc_auc", "seconds"], pa.float64()),
    }
)


def run_missing(settings: Settings, plan: Relation, rows: Relation, ledger: Relation | None) -> pa.Table:
    wanted = switched_on(settings.vars["fraud_lab"])
    done = finished(ledger, "study")
    versions = list(read_versions(plan.filter("is_for_lab"), rows, []))
    if not (versions or settings.is_dry_run):
        say("Lab: there is no model version to study yet.")
    results = []
    for version in versions:
        for name, study in STUDIES.items():
            if name in wanted and (version.number, name) not in done and version.train.has_both_classes:
                say(f"Lab: {name} for model version {version.number}.")
                results += [row | {"model_version": version.number, "study": name} for row in study(version)]
    return pa.Table.from_pylist(results, schema=SCHEMA)
