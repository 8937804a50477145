"""One model version, as it is stored and as it scores. Stored models are data: nothing is pickled."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
import treelite
import xgboost
from scipy.special import expit

from fraud_warehouse.ml.matrix import Matrix, Vector
from fraud_warehouse.ml.shap import shap_values


@dataclass(frozen=True)
class FittedModel:
    feature_names: list[str]
    booster: xgboost.Booster
    slope: float
    intercept: float
    forest: treelite.Model
    medians: Matrix

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> "FittedModel":
        return cls(
            feature_names=json.loads(row["feature_names"]),
            booster=xgboost.Booster(model_file=bytearray(row["booster"])),
            slope=row["calibration_slope"],
            intercept=row["calibration_intercept"],
            forest=treelite.Model.deserialize_bytes(row["isolation_forest"]),
            medians=np.array(json.loads(row["medians"]), dtype=np.float32),
        )

    def to_row(self) -> dict[str, Any]:
        return {
            "feature_names": json.dumps(self.feature_names, ensure_ascii=False),
            "feature_count": len(self.feature_names),
            "booster": bytes(self.booster.save_raw("ubj")),
            "calibration_slope": self.slope,
            "calibration_intercept": self.intercept,
            "isolation_forest": self.forest.serialize_bytes(),
            "medians": json.dumps(self.medians.tolist()),
        }

    def raw_score(self, features: Matrix) -> Vector:
        """XGBoost's margin: the log-odds before calibration."""
        return np.asarray(self.booster.inplace_predict(features, predict_type="margin"), dtype=np.float64)

    def probability(self, raw_score: Vector) -> Vector:
        return np.asarray(expit(self.slope * raw_score + self.intercept))

    def anomaly_score(self, features: Matrix) -> Vector:
        """From 0 to 1; higher is less like the legitimate training rows."""
        filled = features.astype(np.float64)
        np.copyto(filled, self.medians, where=np.isnan(features))
        return np.asarray(treelite.gtil.predict(self.forest, filled), dtype=np.float64).ravel()

    def gains(self) -> list[float]:
        """For each feature, the loss that its splits removed in training."""
        found = self.booster.get_score(importance_type="total_gain")
        return [cast(float, found.get(f"f{index}", 0.0)) for index in range(len(self.feature_names))]

    def contributions(self, features: Matrix) -> Matrix:
        return shap_values(self.booster, features)
