from fraud_warehouse.ingest.ledgers import new_labels
from fraud_warehouse.settings import Settings


def model(dbt, session):
    dbt.config(materialized="ledger")
    build_settings = dbt.ref("build_settings")
    return new_labels(session, dbt.this, Settings.read(build_settings))
