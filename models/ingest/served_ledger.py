from fraud_warehouse.ingest.served import served_decisions
from fraud_warehouse.settings import Settings


def model(dbt, session):
    dbt.config(materialized="ledger")
    build_settings = dbt.ref("build_settings")
    transactions = dbt.ref("transaction_ledger")
    return served_decisions(session, dbt.this, transactions, Settings.read(build_settings))
