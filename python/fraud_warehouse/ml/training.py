"""Turn the training plan into a row of the model ledger."""

import json
import time

import pyarrow as pa

from fraud_warehouse.log import say
from fraud_warehouse.ml.chance import CHANCE_LEVEL, chance_p_value
from fraud_warehouse.ml.matrix import Split
from fraud_warehouse.relations import Relation, to_rows

MOMENTS = "trained warm train_starts validation_starts gap_starts test_starts test_ends"
SCHEMA = pa.schema(
    {
        "model_version": pa.int32(),
        **{f"{moment}_at": pa.timestamp("us") for moment in MOMENTS.split()},
        "trained_because": pa.string(),
        "request": pa.string(),
        **dict.fromkeys(["recipe_parameters", "recipe_resampling"], pa.string()),
        **{
            f"recipe_{name}": pa.int64()
            for name in ["seed", "training_rows", "hub_accounts", "label_delay_seconds"]
        },
        "feature_definition": pa.string(),
        "labels_digest": pa.string(),
        "load_ids": pa.string(),
        "last_load_number": pa.int32(),
        "training_rows": pa.int64(),
        "training_frauds": pa.int64(),
        "training_seconds": pa.float64(),
        "chance_p_value": pa.float64(),
        "beats_chance": pa.bool_(),
        "feature_names": pa.string(),
        "feature_count": pa.int32(),
        "booster": pa.binary(),
        "calibration_slope": pa.float64(),
        "calibration_intercept": pa.float64(),
        "isolation_forest": pa.binary(),
        "medians": pa.string(),
    }
)


def train_if_due(training_plan: Relation, training_rows: Relation) -> pa.Table:
    due = to_rows(training_plan.filter("trained_because is not null"))
    if not due:
        return SCHEMA.empty_table()
    from fraud_warehouse.ml.fitting import fit  # slow to import, and most builds fit nothing

    plan = due[0]
    recipe = {
        "features": json.loads(plan["feature_names"]),
        "parameters": json.loads(plan["recipe_parameters"]),
        "resampling": plan["recipe_resampling"],
        "seed": plan["recipe_seed"],
    }
    train = Split.read(training_rows, ["train"], recipe["features"])
    validation = Split.read(training_rows, ["validation"], recipe["features"])
    if not (train.has_both_classes and validation.has_both_classes):
        say("No model is trained: the training and validation periods each need both classes.")
        return SCHEMA.empty_table()

    rows, frauds = len(train.is_fraud), int(train.is_fraud.sum())
    version, because = plan["model_version"], plan["trained_because"]
    say(f"Training model version {version} ({because}) on {rows:,} rows, {frauds:,} of them fraud.")
    started = time.perf_counter()
    model = fit(train, validation, recipe)
    seconds = time.perf_counter() - started
    p_value = chance_p_value(model.raw_score(validation.features), validation.is_fraud)
    outcome = {
        "training_rows": rows,
        "training_frauds": frauds,
        "training_seconds": seconds,
        "chance_p_value": p_value,
        "beats_chance": p_value < CHANCE_LEVEL and model.slope > 0,
    }
    return pa.Table.from_pylist([plan | outcome | model.to_row()], schema=SCHEMA)
