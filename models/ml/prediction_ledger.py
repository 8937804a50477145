from fraud_warehouse.ml.scoring import score


def model(dbt, session):
    dbt.config(materialized="ledger")
    versions = dbt.ref("standing_models")
    features = dbt.ref("unscored_features")
    return score(versions, features)
