"""The XGBoost model that decides, and its calibration."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from xgboost import XGBClassifier

from fraud_warehouse.ml.matrix import Vector
from fraud_warehouse.refusal import Refusal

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
# XGBoost's own names for what its scikit-learn interface calls otherwise.
ALIASES = {
    "eta": "learning_rate",
    "lambda": "reg_lambda",
    "alpha": "reg_alpha",
    "min_split_loss": "gamma",
    "num_boost_round": "n_estimators",
    "nthread": "n_jobs",
    "seed": "random_state",
}
NOT_FOR_USERS = {
    "early_stopping_rounds": "validation is kept for calibration. Set n_estimators instead",
    "callbacks": "a var cannot hold code",
    "missing": "a gap is always null",
}


def make_booster(seed: int, parameters: dict[str, Any] | None = None) -> XGBClassifier:
    chosen = {ALIASES.get(name, name): value for name, value in (parameters or {}).items()}
    return XGBClassifier(**PARAMETERS | {"random_state": seed} | chosen)


def check_parameters(parameters: dict[str, Any]) -> None:
    names = [ALIASES.get(name, name) for name in parameters]
    for name in names:
        if names.count(name) > 1:
            raise Refusal(f"fraud_xgboost_params gives {name} under two of its names. Keep one.")
        if name in NOT_FOR_USERS:
            raise Refusal(f"fraud_xgboost_params cannot set {name}: {NOT_FOR_USERS[name]}.")
        if name not in XGBClassifier().get_params():
            raise Refusal(f"fraud_xgboost_params names {name}, which is not a parameter of XGBClassifier.")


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
