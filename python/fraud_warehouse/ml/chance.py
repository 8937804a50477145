"""Whether scores rank fraud above the rest by more than luck: for training and for the leaderboard alike."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.special import ndtr

from fraud_warehouse.ml.matrix import Vector
from fraud_warehouse.relations import Relation, to_frame, to_rows

CHANCE_LEVEL = 0.001
SCHEMA = pa.schema(
    {
        "model_version": pa.int32(),
        "detector": pa.string(),
        "chance_p_value": pa.float64(),
        "beats_chance": pa.bool_(),
    }
)


def chance_p_value(scores: Vector, frauds: NDArray[np.generic], rows: Vector | None = None) -> float:
    """One-sided Mann-Whitney. Each score stands for `rows` rows, or one, of which `frauds` are fraud."""
    step = np.unique(scores, return_inverse=True)[1]
    tied, tied_frauds = np.bincount(step, rows), np.bincount(step, frauds.astype(float))
    total, total_frauds = tied.sum(), tied_frauds.sum()
    if len(tied) < 2 or total_frauds in (0, total):
        return 1.0
    ranks = tied.cumsum() - (tied + total) / 2  # centred on zero
    excess, variance = tied_frauds @ ranks, total_frauds * (tied @ ranks**2) / total
    if tied.max() <= 0.8 * total:
        return float(ndtr((0.5 - excess) / np.sqrt(variance * (total - total_frauds) / (total - 1))))
    # Where nearly all scores tie, as with a rule that seldom fires, the normal curve takes one lucky hit for
    # proof. Bennett's inequality holds there too.
    surprise = max(excess, 0) * ranks[-1] / variance
    return float(np.exp(-variance / ranks[-1] ** 2 * ((1 + surprise) * np.log1p(surprise) - surprise)))


def chance_tests(score_steps: Relation, versions: Relation) -> pa.Table:
    """Each detector's test on validation. XGBoost's is the one that it took when it was trained."""
    columns = ["model_version", "detector", "score", "sampled_frauds", "sampled_rows"]
    steps = to_frame(score_steps.filter("split = 'validation'").select(*columns))
    results = []
    for version in to_rows(versions.select("model_version", "chance_p_value", "beats_chance")):
        found = {
            name: chance_p_value(*(own[column].to_numpy() for column in columns[2:]))
            for name, own in steps[steps.model_version == version["model_version"]].groupby("detector")
        }
        found.pop("xgboost", None)
        # The combined detectors have thresholds that saw the validation labels, so their parts must pass too.
        parts = [version["chance_p_value"], found.get("isolation_forest", 1)]
        floors = {"either_alerts": min(1, 2 * min(parts)), "both_alert": max(parts)}
        results.append(version | {"detector": "xgboost"})
        for name, own_p_value in found.items():
            p_value = max(own_p_value, floors.get(name, 0))
            results.append(
                version
                | {"detector": name, "chance_p_value": p_value, "beats_chance": p_value < CHANCE_LEVEL}
            )
    return pa.Table.from_pylist(results, SCHEMA)
