def model(dbt, session):
    dbt.config(materialized="ledger")
    return session.sql("select 1 as load_id")
