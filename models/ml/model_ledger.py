from fraud_warehouse.ml.training import train_if_due


def model(dbt, session):
    dbt.config(materialized="ledger")
    plan = dbt.ref("training_plan")
    rows = dbt.ref("training_rows")
    return train_if_due(plan, rows)
