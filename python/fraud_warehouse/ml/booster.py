"""The XGBoost model that decides, and its calibration."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from xgboost import XGBClassifier

from fraud_warehouse.ml.matrix import Vector

# With few frauds XGBoost's own defaults overshoot, and a run can collapse. Small, capped steps do not.
PARAMETERS = {
    "n_estimators": 300,
    "learning_rate": 0.04,
    "max_depth": 4,
    "max_delta_step": 2,
    # Fraud lives in the tails, where the default 256 quantile bins are too coarse to cut.
    "max_bin": 1024,
    "subsample": 0.8,
    "colsample_bytree": 0.5,
    # Threads wait for each other at every split, so on busy cores two are far slower than one.
    "n_jobs": 1,
}


def make_booster(seed: int, parameters: dict[str, Any] | None = None) -> XGBClassifier:
    return XGBClassifier(**PARAMETERS | {"random_state": seed} | (parameters or {}))


def fit_sigmoid(margin: Vector, is_fraud: NDArray[np.bool_], weight: Vector) -> tuple[float, float]:
    """Platt's slope and intercept. His softened targets keep them finite when the classes do not overlap."""
    frauds, legitimate = weight[is_fraud].sum(), weight[~is_fraud].sum()
    target = np.where(is_fraud, (frauds + 1) / (frauds + 2), 1 / (legitimate + 2))
    fitted = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10).fit(
        np.tile(margin, 2)[:, None],
        np.repeat([True, False], len(margin)),
        sample_weight=np.concatenate([weight * target, weight * (1 - target)]),
    )
    return float(fitted.coef_[0, 0]), float(fitted.intercept_[0])
