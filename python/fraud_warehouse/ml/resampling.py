"""Ways to even out the classes of training rows. Rows that judge a model never come here."""

import numpy as np
from numpy.typing import NDArray
from sklearn.impute import SimpleImputer
from sklearn.utils.class_weight import compute_sample_weight

from fraud_warehouse.extras import lab_library
from fraud_warehouse.ml.matrix import Matrix, Vector
from fraud_warehouse.refusal import Refusal

SAMPLERS = {
    "random_undersampling": ("under_sampling", "RandomUnderSampler"),
    "random_oversampling": ("over_sampling", "RandomOverSampler"),
    "smote": ("over_sampling", "SMOTE"),
    "borderline_smote": ("over_sampling", "BorderlineSMOTE"),
    "adasyn": ("over_sampling", "ADASYN"),
    "smote_tomek": ("combine", "SMOTETomek"),
}
METHODS = ["none", "class_weights", *SAMPLERS]

# Finding Tomek links compares every row with every other.
TOMEK_ROWS = 30_000


class CannotResample(Refusal):
    """The method does not work on these rows, as when there are too few frauds to have neighbours."""


def resample(
    method: str, features: Matrix, is_fraud: NDArray[np.bool_], seed: int
) -> tuple[Matrix, NDArray[np.bool_], Vector | None]:
    """The rows, labels and weights to fit on. Real rows come back exactly as they were, gaps included."""
    if method not in METHODS:
        raise Refusal(f"fraud_resampling is '{method}'. Use one of {', '.join(METHODS)}.")
    if method not in SAMPLERS:
        return features, is_fraud, None if method == "none" else compute_sample_weight("balanced", is_fraud)
    if method == "smote_tomek":
        left_out = np.random.default_rng(seed).permutation(np.flatnonzero(~is_fraud))[TOMEK_ROWS:]
        features, is_fraud = np.delete(features, left_out, axis=0), np.delete(is_fraud, left_out)

    module, name = SAMPLERS[method]
    sampler = getattr(lab_library(f"imblearn.{module}"), name)(random_state=seed)
    gaps = np.isnan(features)
    gappy = np.flatnonzero(gaps.any(axis=0))
    values = SimpleImputer(strategy="median", keep_empty_features=True).fit_transform(features)
    # Neighbours are found on one scale. Dividing by a power of two can be undone without rounding.
    scale = np.ldexp(0.5, np.frexp(values.std(axis=0, dtype=np.float64))[1]).astype(values.dtype)
    try:
        rows, labels = sampler.fit_resample(np.hstack([values / scale, gaps[:, gappy]]), is_fraud)
    except (ValueError, RuntimeError) as error:
        raise CannotResample(f"{method} cannot resample these {is_fraud.sum()} frauds: {error}") from error
    width = features.shape[1]
    resampled = rows[:, :width] * scale
    resampled[:, gappy] = np.where(rows[:, width:] > 0.5, np.nan, resampled[:, gappy])
    return resampled, labels, None
