"""The estimators that scikit-learn does not have ready-made."""

import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.ensemble import VotingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor

from fraud_warehouse.ml.matrix import Matrix, Vector
from fraud_warehouse.ml.resampling import resample

Labels = NDArray[np.bool_]


class Estimator(BaseEstimator):  # type: ignore[misc]
    """scikit-learn's base class, which has no types."""


class BestSignal(Estimator):
    """The one column, and the direction, with the best average precision on the training rows."""

    def __init__(self, columns: dict[str, int]) -> None:
        self.columns = columns

    def fit(self, features: Matrix, is_fraud: Labels) -> Self:
        def merit(choice: tuple[str, int]) -> float:
            self.signal_, self.sign_ = choice
            return _average_precision(self.decision_function(features), is_fraud)

        self.signal_, self.sign_ = max(((name, sign) for name in self.columns for sign in (1, -1)), key=merit)
        return self

    def decision_function(self, features: Matrix) -> Vector:
        return self.sign_ * features[:, self.columns[self.signal_]].astype(np.float64)


def _average_precision(score: Vector, is_fraud: Labels) -> float:
    """scikit-learn's figure in a tenth of its time."""
    frauds, everything = np.sort(score[is_fraud]), np.sort(score)
    caught = len(frauds) - np.searchsorted(frauds, frauds)
    return float(np.mean(caught / (len(everything) - np.searchsorted(everything, frauds))))


class HardVoting(Estimator):
    """Scores by the weighted share of the votes, so that a threshold can ask for more or less than half."""

    def __init__(self, voting: VotingClassifier) -> None:
        self.voting = voting

    def fit(self, features: Matrix, is_fraud: Labels) -> Self:
        self.voting_ = self.voting.fit(features, is_fraud)
        return self

    def decision_function(self, features: Matrix) -> Vector:
        return np.asarray(np.average(self.voting_.transform(features), axis=1, weights=self.voting.weights))


class Resampled(Estimator):
    """A classifier that resamples the rows it is fitted on, and no others."""

    def __init__(self, classifier: Any, method: str, seed: int) -> None:
        self.classifier, self.method, self.seed = classifier, method, seed

    def fit(self, features: Matrix, is_fraud: Labels) -> Self:
        features, is_fraud, weight = resample(self.method, features, is_fraud, self.seed)
        self.rows_, self.frauds_ = len(is_fraud), int(is_fraud.sum())
        self.classifier.fit(features, is_fraud, sample_weight=weight)
        return self

    def predict_proba(self, features: Matrix) -> Vector:
        return np.asarray(self.classifier.predict_proba(features))


class CentreDistance(Estimator):
    """The distance to the nearest centre of a clustering."""

    def __init__(self, clustering: Any) -> None:
        self.clustering = clustering

    def fit(self, features: Matrix, _: Labels) -> Self:
        self.clustering_ = self.clustering.fit(features)
        return self

    def score_samples(self, features: Matrix) -> Vector:
        return np.asarray(-self.clustering_.transform(features).min(axis=1))


class Autoencoder(Estimator):
    """The mean squared error of squeezing a row through a third of its width and back."""

    def __init__(self, epochs: int, seed: int) -> None:
        self.epochs, self.seed = epochs, seed

    def fit(self, features: Matrix, _: Labels) -> Self:
        wide, narrow = (max(2, features.shape[1] * thirds // 3) for thirds in (2, 1))
        self.network_ = MLPRegressor(
            hidden_layer_sizes=(wide, narrow, wide), max_iter=self.epochs, random_state=self.seed
        )
        with warnings.catch_warnings():
            warnings.simplefilter(
                "ignore", ConvergenceWarning
            )  # the epochs are a budget; the loss is published
            self.network_.fit(features, features)
        self.loss_curve_ = self.network_.loss_curve_
        return self

    def score_samples(self, features: Matrix) -> Vector:
        return np.asarray(-((self.network_.predict(features) - features) ** 2).mean(axis=1))
