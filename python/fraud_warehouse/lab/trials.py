"""One fit, and how well it ranks other rows. Every study is a series of these."""

import time
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import average_precision_score, roc_auc_score

from fraud_warehouse.detectors.registry import Detector
from fraud_warehouse.detectors.version import Recipe
from fraud_warehouse.ml.matrix import Split
from fraud_warehouse.ml.resampling import CannotResample

Result = dict[str, Any]


def trial(
    detector: Detector, rows: Split, recipe: Recipe, judged: dict[str, Split], name: str, **labels: Any
) -> Iterator[Result]:
    """One result for each split in `judged`. Where the fit is impossible, its problem says why."""
    labels["detector"] = name
    started = time.perf_counter()
    try:
        fitted = detector.fit(rows, recipe) if rows.has_both_classes else None
        problem = "The rows to fit on have one class only."
    except CannotResample as error:
        fitted, problem = None, str(error)
    if fitted is None:
        yield from (labels | {"split": split_name, "problem": problem} for split_name in judged)
        return
    fit = {
        "seconds": time.perf_counter() - started,
        "rows_used": getattr(fitted[-1], "rows_", len(rows.weight)),
        "frauds_used": getattr(fitted[-1], "frauds_", int(rows.is_fraud.sum())),
    }
    for split_name, split in judged.items():
        result = labels | fit | {"split": split_name}
        if not split.has_both_classes:
            yield result | {"problem": "The rows to judge on have one class only."}
            continue
        scores = detector.score(fitted, split.features)
        ranking = {
            "average_precision": average_precision_score(split.is_fraud, scores, sample_weight=split.weight),
            "roc_auc": roc_auc_score(split.is_fraud, scores, sample_weight=split.weight),
        }
        yield result | ranking | counts(split, scores >= 0.5)


def counts(split: Split, is_alert: NDArray[np.bool_]) -> Result:
    return {
        "transactions": round(split.weight.sum()),
        "frauds": round(split.weight[split.is_fraud].sum()),
        "frauds_caught": round(split.weight[split.is_fraud & is_alert].sum()),
        "false_alarms": round(split.weight[~split.is_fraud & is_alert].sum()),
    }
