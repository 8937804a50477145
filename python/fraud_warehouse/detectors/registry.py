"""The detectors, by name. To add one, add a line: any scikit-learn-style estimator will do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from joblib import parallel_config
from sklearn.cluster import KMeans, MiniBatchKMeans
from sklearn.ensemble import RandomForestClassifier, VotingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier, LocalOutlierFactor
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, RobustScaler
from sklearn.svm import OneClassSVM
from sklearn.tree import DecisionTreeClassifier

from fraud_warehouse.detectors.estimators import (
    Autoencoder,
    BestSignal,
    CentreDistance,
    HardVoting,
    Resampled,
)
from fraud_warehouse.detectors.sampling import sample
from fraud_warehouse.detectors.version import Recipe
from fraud_warehouse.extras import lab_library
from fraud_warehouse.ml.matrix import Matrix, Split, Vector

ALL_ROWS = 2**62


@dataclass(frozen=True)
class Detector:
    """`rows` is the most rows of each class that it is fitted on. An anomaly detector sees no fraud."""

    make: Callable[[Recipe], Pipeline]
    rows: int = ALL_ROWS
    is_anomaly: bool = False

    def training_rows(self, train: Split, seed: int) -> Split:
        return sample(train, self.rows, 0 if self.is_anomaly else self.rows, seed)

    def fit(self, rows: Split, recipe: Recipe) -> Pipeline:
        # Only fitting is parallel: a forest that adds up its trees in any order scores a little differently.
        with parallel_config(backend="threading", n_jobs=-1):
            return self.make(recipe).fit(rows.features, rows.is_fraud)

    def score(self, fitted: Pipeline, features: Matrix) -> Vector:
        """Higher is more like fraud."""
        if self.is_anomaly:
            scores = -fitted.score_samples(features)
        elif hasattr(fitted, "predict_proba"):
            scores = fitted.predict_proba(features)[:, 1]
        else:
            scores = fitted.decision_function(features)
        return np.asarray(scores, dtype=np.float64)


def filled(*steps: Any) -> Pipeline:
    """A gap often means "never before", so a column that says where it was stands beside the median."""
    return make_pipeline(
        SimpleImputer(strategy="median", add_indicator=True, keep_empty_features=True), *steps
    )


def scaled(estimator: Any) -> Pipeline:
    """arcsinh leaves ordinary values as they are, and keeps one wild amount from drowning all else."""
    # Scaling a huge value overflows single precision.
    return filled(FunctionTransformer(np.float64), RobustScaler(), FunctionTransformer(np.arcsinh), estimator)


def logistic() -> LogisticRegression:
    return LogisticRegression(solver="newton-cholesky")


def forest(recipe: Recipe, trees: int = 60, **parameters: Any) -> RandomForestClassifier:
    return RandomForestClassifier(trees, **{"max_depth": 10, "random_state": recipe.seed} | parameters)


def tree(recipe: Recipe, depth: int = 6) -> DecisionTreeClassifier:
    return DecisionTreeClassifier(
        criterion="entropy", max_depth=depth, min_samples_leaf=10, random_state=recipe.seed
    )


def voting(recipe: Recipe, kind: str) -> VotingClassifier:
    voters = [("logistic", logistic()), ("forest", forest(recipe)), ("tree", tree(recipe))]
    return VotingClassifier(voters, voting=kind, weights=[1, 4, 1])


def best_signal(recipe: Recipe) -> Pipeline:
    return filled(BestSignal({name: recipe.features.index(name) for name in recipe.signals}))


def lightgbm(recipe: Recipe) -> Pipeline:
    # The small, capped steps of the XGBoost model: with few frauds, LightGBM's defaults collapse too.
    classifier = lab_library("lightgbm").LGBMClassifier(
        n_estimators=300,
        learning_rate=0.04,
        num_leaves=16,
        max_delta_step=2,
        min_child_weight=1,
        colsample_bytree=0.5,
        random_state=recipe.seed,
        n_jobs=1,
        force_col_wise=True,
        verbose=-1,
    )
    return make_pipeline(classifier)


def centres(clustering: Any) -> Detector:
    return Detector(
        lambda recipe: scaled(CentreDistance(clustering(8, n_init=3, random_state=recipe.seed))),
        rows=100_000,
        is_anomaly=True,
    )


EVERY_BUILD = {
    "logistic_regression": Detector(lambda _: scaled(logistic()), rows=50_000),
    "random_forest": Detector(lambda recipe: filled(forest(recipe)), rows=10_000),
    "best_signal": Detector(best_signal),
}

LAB = {
    "decision_tree": Detector(lambda recipe: filled(tree(recipe)), rows=100_000),
    "large_random_forest": Detector(lambda recipe: filled(forest(recipe, trees=200)), rows=40_000),
    "logistic_regression_smote": Detector(
        lambda recipe: scaled(Resampled(logistic(), "smote", recipe.seed)), rows=100_000
    ),
    "lightgbm": Detector(lightgbm),
    "k_nearest_neighbours": Detector(lambda _: scaled(KNeighborsClassifier(5)), rows=20_000),
    "hard_voting": Detector(lambda recipe: scaled(HardVoting(voting(recipe, "hard"))), rows=20_000),
    "soft_voting": Detector(lambda recipe: scaled(voting(recipe, "soft")), rows=20_000),
    "local_outlier_factor": Detector(
        lambda _: scaled(LocalOutlierFactor(novelty=True)), rows=10_000, is_anomaly=True
    ),
    "one_class_svm": Detector(lambda _: scaled(OneClassSVM(nu=0.05)), rows=10_000, is_anomaly=True),
    "k_means": centres(KMeans),
    "mini_batch_k_means": centres(MiniBatchKMeans),
    "autoencoder": Detector(
        lambda recipe: scaled(Autoencoder(epochs=30, seed=recipe.seed)), rows=50_000, is_anomaly=True
    ),
}
