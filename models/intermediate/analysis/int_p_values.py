from fraud_warehouse.p_values import p_values


def model(dbt, session):
    tests = dbt.ref("int_test_statistics")
    distances = dbt.ref("int_signal_distances")
    return p_values(tests, distances)
