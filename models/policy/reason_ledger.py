from fraud_warehouse.ml.scoring import explain


def model(dbt, session):
    dbt.config(materialized="ledger")
    versions = dbt.ref("standing_models")
    alerts = dbt.ref("unexplained_alerts")
    return explain(versions, alerts)
