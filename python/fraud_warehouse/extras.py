"""The libraries that only the lab needs."""

from importlib import import_module
from typing import Any

from fraud_warehouse.refusal import Refusal


def lab_library(module: str) -> Any:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise Refusal(
            f"The lab and resampling need the Python module {error.name}, which is not installed. "
            "Run `uv run --extra lab dbt build ...`, or `pip install '.[lab]'` in the project's folder."
        ) from error
