"""dbt-spark sends Python models only to Databricks. This adds a way to run them in dbt's own session."""

import os
import sys
import warnings
from typing import Any

from dbt.adapters.base.impl import PythonJobHelper
from dbt.adapters.spark.impl import SparkAdapter


class InSession(PythonJobHelper):
    def __init__(self, parsed_model: dict[str, Any], credential: object) -> None:
        self.name = parsed_model["name"]

    def submit(self, compiled_code: str) -> None:
        exec(compile(compiled_code.lstrip(), f"{self.name}.py", "exec"), {})


def register() -> None:
    helpers = SparkAdapter.python_submission_helpers.fget  # type: ignore[attr-defined]
    SparkAdapter.python_submission_helpers = property(  # type: ignore[method-assign,assignment]
        lambda adapter: helpers(adapter) | {"fraud_session": InSession}
    )
    # Rows pass to and from Spark as Arrow, never as pandas.
    warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")
    # The executors score with this package, which the first `python3` on their path may lack.
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
