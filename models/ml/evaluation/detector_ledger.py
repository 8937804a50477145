from fraud_warehouse.detectors.ledger import fit_missing
from fraud_warehouse.relations import stored
from fraud_warehouse.settings import Settings


def model(dbt, session):
    dbt.config(materialized="ledger")
    settings = dbt.ref("build_settings")
    plan = dbt.ref("detector_plan")
    rows = dbt.ref("detector_rows")
    ledger = stored(session, dbt.this)
    return fit_missing(Settings.read(settings), plan, rows, ledger)
