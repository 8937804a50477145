from fraud_warehouse.ingest.ledgers import new_transactions
from fraud_warehouse.settings import Settings


def model(dbt, session):
    dbt.config(materialized="ledger")
    build_settings = dbt.ref("build_settings")
    revocations = dbt.ref("revocation_ledger")
    label_ledger = str(dbt.this).rpartition(".")[0] + ".label_ledger"
    return new_transactions(session, dbt.this, label_ledger, revocations, Settings.read(build_settings))
