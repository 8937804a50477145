from fraud_warehouse.ingest.ledgers import new_labels
from fraud_warehouse.settings import Settings


def model(dbt, session):
    dbt.config(materialized="ledger")
    build_settings = dbt.ref("build_settings")
    loads = dbt.ref("earlier_loads")
    # No labels are loaded by a build whose transactions were refused.
    dbt.ref("transaction_ledger")
    transaction_ledger = str(dbt.this).rpartition(".")[0] + ".transaction_ledger"
    return new_labels(session, dbt.this, loads, Settings.read(build_settings), transaction_ledger)
