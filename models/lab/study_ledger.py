from fraud_warehouse.lab.ledger import run_missing
from fraud_warehouse.relations import stored
from fraud_warehouse.settings import Settings


def model(dbt, session):
    dbt.config(materialized="ledger")
    settings = dbt.ref("build_settings")
    plan = dbt.ref("int_detector_plan")
    rows = dbt.ref("int_detector_rows")
    dbt.ref("detector_ledger")  # wait for it: both want every core, and both record their seconds
    ledger = stored(session, dbt.this)
    return run_missing(Settings.read(settings), plan, rows, ledger)
