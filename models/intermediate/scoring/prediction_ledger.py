from fraud_warehouse.ml.scoring import score


def model(dbt, session):
    dbt.config(materialized="ledger")
    versions = dbt.ref("int_standing_models")
    features = dbt.ref("int_unscored_features")
    return score(versions, features)
