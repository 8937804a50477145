from fraud_warehouse.detectors.ledger import fit_missing
from fraud_warehouse.lab.switch import switched_on
from fraud_warehouse.relations import stored
from fraud_warehouse.settings import Settings


def model(dbt, session):
    dbt.config(materialized="ledger")
    build_settings = dbt.ref("build_settings")
    plan = dbt.ref("int_detector_plan")
    rows = dbt.ref("int_detector_rows")
    settings = Settings.read(build_settings)
    return fit_missing(
        settings, switched_on(settings.vars["fraud_lab"]), plan, rows, stored(session, dbt.this)
    )
