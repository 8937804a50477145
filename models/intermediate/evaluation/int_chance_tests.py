from fraud_warehouse.ml.chance import chance_tests


def model(dbt, session):
    steps = dbt.ref("int_score_steps")
    versions = dbt.ref("int_detector_plan")
    return chance_tests(steps, versions)
