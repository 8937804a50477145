from fraud_warehouse.publishing import copy_last_files


def model(dbt, session):
    settings = dbt.ref("build_settings")
    return copy_last_files(settings)
