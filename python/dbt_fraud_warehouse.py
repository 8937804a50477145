"""Lets dbt-spark run Python models on open-source Spark. dbt imports every module named dbt_*."""

import sys

if "dbt.adapters.spark" in sys.modules:
    from fraud_warehouse.spark.adapter import register

    register()
