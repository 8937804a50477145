"""Bounded samples of a split."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fraud_warehouse.ml.matrix import Split


def take(split: Split, rows: NDArray[Any]) -> Split:
    return Split(split.arrival_order[rows], split.features[rows], split.is_fraud[rows], split.weight[rows])


def sample(split: Split, legitimate: int, frauds: int, seed: int) -> Split:
    """At most this many rows of each class, in their order, weighted to stand for the rest."""
    random = np.random.default_rng(seed)
    weight = np.zeros_like(split.weight)
    for members, limit in [(~split.is_fraud, legitimate), (split.is_fraud, frauds)]:
        chosen = random.permutation(np.flatnonzero(members))[:limit]
        weight[chosen] = split.weight[chosen] * members.sum() / max(len(chosen), 1)
    return take(Split(split.arrival_order, split.features, split.is_fraud, weight), weight > 0)
