"""Scores with a stored Isolation Forest through XGBoost, which walks trees far faster than Treelite."""

import json
from typing import Any

import numpy as np
import treelite
import xgboost

from fraud_warehouse.ml.matrix import Matrix

NO_PARENT = 2**31 - 1


def as_booster(forest: treelite.Model, medians: Matrix) -> xgboost.Booster:
    """A booster whose margin is the base-2 logarithm of the forest's score. A gap counts as the median."""
    scale = -1 / (forest.get_header_accessor().get_field("ratio_c")[0] * forest.num_tree)
    trees = [_tree(forest, number, medians, float(scale)) for number in range(forest.num_tree)]
    model = {
        "gbtree_model_param": {"num_trees": str(len(trees)), "num_parallel_tree": "1"},
        "tree_info": [0] * len(trees),
        "trees": trees,
    }
    learner = {
        "attributes": {},
        "gradient_booster": {"name": "gbtree", "model": model},
        "learner_model_param": {"base_score": "[0]", "num_class": "0", "num_feature": str(len(medians))},
        "objective": {"name": "reg:squarederror", "reg_loss_param": {}},
    }
    return xgboost.Booster(
        model_file=bytearray(json.dumps({"version": [3, 2, 0], "learner": learner}), "ascii")
    )


def _tree(forest: treelite.Model, number: int, medians: Matrix, scale: float) -> dict[str, Any]:
    read = forest.get_tree_accessor(number).get_field
    # XGBoost expects a right child just after its sibling.
    left, right, order = read("cleft"), read("cright"), [0]
    for node in order:
        order += [left[node], right[node]] if left[node] >= 0 else []
    columns, limits, depths = (read(name)[order] for name in ["split_index", "threshold", "leaf_value"])
    is_split = left[order] >= 0
    children = np.where(is_split, 2 * is_split.cumsum() - 1, -1)
    # The forest goes left up to and including a 64-bit limit, XGBoost below a 32-bit one.
    nearest = limits.astype(np.float32)
    above = np.where(nearest > limits, nearest, np.nextafter(nearest, np.inf))
    fields = {
        "left_children": children,
        "right_children": children + is_split,
        "parents": np.append(NO_PARENT, np.flatnonzero(is_split).repeat(2)),
        "split_indices": columns.clip(0),
        "split_conditions": np.where(is_split, above, depths * scale),
        "default_left": (medians[columns] <= limits).astype(int),
        **dict.fromkeys(["base_weights", "loss_changes", "sum_hessian"], np.zeros(len(order))),
    }
    shape = {"num_nodes": str(len(order)), "num_feature": str(len(medians)), "size_leaf_vector": "1"}
    return {"id": number, "tree_param": shape} | {name: values.tolist() for name, values in fields.items()}
