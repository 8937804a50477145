"""A model version's own rows and recipe, which all its detectors and studies share."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fraud_warehouse.ml.matrix import Split
from fraud_warehouse.relations import Relation, to_rows


@dataclass(frozen=True)
class Recipe:
    features: list[str]
    signals: list[str]
    seed: int
    parameters: dict[str, Any]


class Version:
    """Reads a split only when it is first asked for."""

    def __init__(self, row: dict[str, Any], rows: Relation, signals: list[str]) -> None:
        features, parameters = json.loads(row["feature_names"]), json.loads(row["trained_with_parameters"])
        self.row = row
        self.number: int = row["model_version"]
        self.rows = rows.filter(f"model_version = {self.number}")
        known = [name for name in ["amount", *signals] if name in features]
        self.recipe = Recipe(features, known, row["trained_with_seed"], parameters)

    @cached_property
    def train(self) -> Split:
        return Split.read(self.rows, ["train"], self.recipe.features)

    @cached_property
    def validation(self) -> Split:
        return self._labelled("validation")

    @cached_property
    def test(self) -> Split:
        return self._labelled("test")

    @cached_property
    def held_out(self) -> Split:
        """Validation and test together, with the rows whose label may yet come."""
        return Split.read(self.rows, ["validation", "test"], self.recipe.features)

    def times_before_gap(self) -> NDArray[np.datetime64]:
        """When each row of train, then of validation, happened."""
        rows = self.rows.filter("is_labelled and split <> 'test'").select("occurred_at")
        return np.sort(rows.to_arrow_table()["occurred_at"].to_numpy())

    def _labelled(self, split: str) -> Split:
        return Split.read(self.rows.filter("is_labelled"), [split], self.recipe.features)


def read_versions(detector_plan: Relation, rows: Relation, signals: list[str]) -> Iterator[Version]:
    """One at a time, so that memory holds one version's rows. Those whose features are gone are left out."""
    for row in sorted(to_rows(detector_plan), key=lambda row: row["model_version"]):
        version = Version(row, rows, signals)
        if set(version.recipe.features) <= set(rows.columns):
            yield version
