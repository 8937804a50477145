from fraud_warehouse.publishing import publish
from fraud_warehouse.settings import Settings


def model(dbt, session):
    dbt.config(materialized="ledger")
    settings = dbt.ref("build_settings")
    gate = dbt.ref("publish_gate")
    return publish(session, Settings.read(settings), gate)
