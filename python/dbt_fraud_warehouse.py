"""What dbt needs from this package before it runs a model. dbt imports every module named dbt_*."""

import sys
from typing import Any

from dbt.task.base import BaseRunner

if "dbt.adapters.spark" in sys.modules:
    from fraud_warehouse.spark.adapter import register

    register()


def _skip(runner: BaseRunner, cause: Any = None, skip: Any = BaseRunner.do_skip) -> None:
    """dbt counts a model as an error if an ephemeral parent was merely skipped: one error reads as many."""
    skip(runner, None if cause is not None and cause.status == "skipped" else cause)


BaseRunner.do_skip = _skip  # type: ignore[method-assign,assignment]
