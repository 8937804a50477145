from fraud_warehouse.ml.scoring import explain


def model(dbt, session):
    dbt.config(materialized="ledger")
    versions = dbt.ref("int_standing_models")
    alerts = dbt.ref("int_unexplained_alerts")
    return explain(versions, alerts)
