"""Faults that are the user's to mend, reported as one plain message."""

from collections.abc import Callable

import pyarrow as pa


class Refusal(Exception):
    """Names the file or setting, the cause and what to do."""


def as_row(model: Callable[..., object]) -> Callable[..., object]:
    """Make a dbt Python model return its Refusal as a row, for the ledger materialization to raise."""

    def guarded(*arguments: object) -> object:
        try:
            return model(*arguments)
        except Refusal as refusal:
            return pa.table({"refusal": [str(refusal)]})

    return guarded
