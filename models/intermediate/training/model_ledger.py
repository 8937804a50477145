from fraud_warehouse.ml.training import train_if_due


def model(dbt, session):
    dbt.config(materialized="ledger")
    plan = dbt.ref("int_training_plan")
    rows = dbt.ref("int_training_rows")
    return train_if_due(plan, rows)
