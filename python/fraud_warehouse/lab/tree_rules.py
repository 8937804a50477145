"""The leaves of a shallow tree, as conditions that a person can read and SQL can run."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fraud_warehouse.detectors.registry import tree
from fraud_warehouse.detectors.version import Version
from fraud_warehouse.lab.trials import Result, counts
from fraud_warehouse.ml.matrix import Matrix

DEPTH = 3


@dataclass(frozen=True)
class Condition:
    """One side of a split. An infinite threshold parts the gaps from the values."""

    column: int
    threshold: float
    is_below: bool
    takes_gaps: bool

    def holds(self, features: Matrix) -> NDArray[np.bool_]:
        values = features[:, self.column]
        return np.where(np.isnan(values), self.takes_gaps, (values <= self.threshold) == self.is_below)

    def text(self, name: str, has_gaps: bool) -> str:
        if np.isinf(self.threshold):
            return f"{name} is {'not ' if self.is_below else ''}null"
        if name.startswith("is_") and self.threshold == 0.5:
            text = f"{name} = {str(not self.is_below).lower()}"
        else:
            text = f"{name} {'<=' if self.is_below else '>'} {self.threshold:.15g}"
        return f"({text} or {name} is null)" if self.takes_gaps and has_gaps else text


def tree_rules(version: Version) -> Iterator[Result]:
    train, names = version.train, version.recipe.features
    fitted = tree(version.recipe, DEPTH).fit(train.features, train.is_fraud).tree_
    gaps = np.isnan(train.features).sum(axis=0) + np.isnan(version.test.features).sum(axis=0)
    for leaf, path in enumerate(_paths(fitted, 0, []), start=1):
        text = " and ".join(step.text(names[step.column], gaps[step.column] > 0) for step in path)
        for name, split in [("train", train), ("test", version.test)]:
            in_leaf = np.ones_like(split.is_fraud)
            for step in path:
                in_leaf &= step.holds(split.features)
            yield {"step": leaf, "setting": text or "true", "split": name} | counts(split, in_leaf)


def _paths(fitted: Any, node: int, path: list[Condition]) -> Iterator[list[Condition]]:
    if fitted.children_left[node] < 0:
        yield path
        return
    # Rounded before the rows are counted, so that the figures are those of the condition as written.
    threshold = float(f"{fitted.threshold[node]:.6g}")
    for child, is_below in [(fitted.children_left[node], True), (fitted.children_right[node], False)]:
        takes_gaps = bool(fitted.missing_go_to_left[node]) == is_below
        yield from _paths(
            fitted, child, [*path, Condition(fitted.feature[node], threshold, is_below, takes_gaps)]
        )
