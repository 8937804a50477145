"""XGBoost's exact SHAP values, worked out once for all the rows that a tree cannot tell apart."""

import numpy as np
import pandas as pd
import xgboost
from numpy.typing import NDArray

from fraud_warehouse.ml.matrix import Matrix

# Below this, grouping the rows takes longer than it saves.
FEW_ROWS = 12_000


def shap_values(booster: xgboost.Booster, features: Matrix) -> Matrix:
    """The base value is the last column. A row adds up to its raw score."""
    if len(features) < FEW_ROWS:
        return _each_row(booster, features)

    nodes = booster.trees_to_dataframe()
    trees_per_round = nodes["Tree"].nunique() // booster.num_boosted_rounds()
    splits = nodes[nodes["Feature"] != "Leaf"]
    splits = splits.assign(column=splits["Feature"].str.removeprefix("f").astype(int))
    columns = np.ascontiguousarray(features.T)
    totals = np.zeros((len(columns) + 1, len(features)), dtype=np.float32)
    totals[-1] = _each_row(booster, features[:1])[0, -1]
    for number, tree in splits.groupby(splits["Tree"] // trees_per_round):
        groups = _groups(tree, columns)
        examples = np.empty(groups.max() + 1, dtype=np.intp)
        examples[groups] = np.arange(len(groups))
        shares = _each_row(booster[number], features[examples])
        for column in set(tree["column"]):
            totals[column] += shares[:, column].take(groups)
    return totals.T


def _each_row(booster: xgboost.Booster, features: Matrix) -> Matrix:
    return booster.predict(xgboost.DMatrix(features), pred_contribs=True)


def _groups(splits: pd.DataFrame, columns: Matrix) -> NDArray[np.intp]:
    """Rows get one number if they turn the same way at every split, on their own path or not."""
    groups = np.zeros(columns.shape[1], dtype=np.intp)
    tests = list(zip(splits["column"], splits["Split"], splits["Missing"] == splits["Yes"], strict=True))
    for first in range(0, len(tests), 16):
        turns = np.zeros(len(groups), dtype=np.uint16)
        for column, threshold, gaps_go_left in tests[first : first + 16]:
            compare = np.greater_equal if gaps_go_left else np.less
            turns += turns + compare(columns[column], np.float32(threshold))
        groups, _ = pd.factorize(groups << 16 | turns)
    return groups
