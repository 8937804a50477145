from fraud_warehouse.relations import stored
from fraud_warehouse.rings import ring_changes


def model(dbt, session):
    dbt.config(materialized="ledger")
    shared_attributes = dbt.ref("int_shared_attributes")
    return ring_changes(shared_attributes, stored(session, dbt.this))
