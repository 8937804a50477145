"""Runs a bundle's features, models and policy on new rows. It defines none of them."""

import math

import pyarrow as pa
import pyarrow.compute as pc

from fraud_warehouse.ml.fitted import FittedModel
from fraud_warehouse.ml.scoring import REASONS, SCORES, reasons_of, scores_of
from fraud_warehouse.refusal import Refusal
from fraud_warehouse.service.bundle import Bundle
from fraud_warehouse.service.history import History
from fraud_warehouse.service.prepared import Prepared
from fraud_warehouse.store import Row

ALERTS = ("review", "decline")
SETTINGS = ["policies", "deciding_models"]


class Engine:
    def __init__(self, bundle: Bundle) -> None:
        self.bundle, self.tables = bundle, bundle.tables
        self.history = History(bundle)
        self.models = {
            row["model_version"]: FittedModel.from_row(row) for row in self.tables["models"].to_pylist()
        }
        catalog = self.tables["feature_catalog"].sort_by("feature_order").to_pylist()
        self.descriptions = {row["feature_name"]: row["description"] for row in catalog}

        self.schema = self.tables["probe_rows"].schema
        self.feature_plan = Prepared(
            f"from ({bundle.sql['int_service_features']}) where arrival_order in (from new_rows)",
            {
                "stg_readable_rows": self.schema,
                "new_rows": pa.schema({"arrival_order": pa.int64()}),
                "int_label_history": self.history.labels.schema,
                **{f"int_{name}": self.tables[name].schema for name in ["category_rates", "account_links"]},
            },
            {
                "stg_repeated_rows": "select 0 as arrival_order where false",
                "stg_transactions": bundle.sql["stg_transactions"],
            },
        )
        policy = bundle.sql["int_decision_policy"]
        named = [column for column in self.tables["probe_features"].schema if column.name in policy]
        self.policy_plan = Prepared(
            policy,
            {
                "int_features": pa.schema(named),
                "int_undecided_rows": pa.schema({"arrival_order": pa.int64()}),
                "prediction_ledger": SCORES,
                "list_entries": self.tables["list_entries"].schema,
                **{f"int_{name}": self.tables[name].schema for name in SETTINGS},
            },
        )
        # A window costs time for each distinct key, and most keys in a slice are other people's. Blanking
        # those halves the work, unless a feature tells other people apart.
        self.blanked = bundle.entities

    def check(self, like: "Engine | None" = None) -> None:
        """Compute features that the warehouse also computed, and stop unless they agree."""
        probes = self.tables["probe_rows"].to_pylist()
        if like and like.bundle.sql["int_service_features"] == self.bundle.sql["int_service_features"]:
            self.blanked, probes = like.blanked, probes[:1]
        if self._differing(probes):
            self.blanked = []
            if names := self._differing(probes):
                raise Refusal(
                    f"The service would compute {', '.join(names)} differently from the warehouse. "
                    "A feature may read only its transaction, the earlier ones of its entities, "
                    "and the 100 before it."
                )
        if probes:
            self.decide(probes[:1])  # the first call of each library is slow

    def decide(self, rows: list[Row]) -> list[tuple[Row, Row]]:
        """The decision on each row, and the features that it saw."""
        features = self.features(rows)
        scores = [
            pa.record_batch(scores_of(model, _for_model(features, version)), schema=SCORES)
            for version, model in self.models.items()
        ]
        values = pa.array(
            {value for row in rows for value in row.values() if isinstance(value, str)}, pa.string()
        )
        decided = self.policy_plan.run(
            int_features=features,
            int_undecided_rows=features,
            prediction_ledger=pa.Table.from_batches(scores, SCORES),
            list_entries=_having(self.tables["list_entries"], "entity_id", values),
            **{f"int_{name}": self.tables[name] for name in SETTINGS},
        )
        decisions = {row["arrival_order"]: row for row in decided.to_pylist()}
        results = {}
        for place, seen in enumerate(features.to_pylist()):
            decision = {name: decisions[seen["arrival_order"]][name] for name in self.bundle.decision_columns}
            version = decision["model_version"] if decision["action"] in ALERTS else None
            decision["reasons"] = self._reasons(features.slice(place, 1), version) if version else []
            results[seen["arrival_order"]] = decision, {name: seen[name] for name in self.descriptions}
        return [results[row["arrival_order"]] for row in rows]

    def features(self, rows: list[Row]) -> pa.Table:
        new = pa.Table.from_pylist(rows, self.schema)
        earlier, labels = self.history.before(rows)
        for name in self.blanked:
            own = pc.if_else(pc.is_in(earlier[name], new[name]), earlier[name], None)
            earlier = earlier.set_column(earlier.column_names.index(name), name, own)
        days = new["occurred_at"].cast(pa.date32())
        links = _having(self.tables["account_links"], "feature_date", days)
        return self.feature_plan.run(
            stg_readable_rows=pa.concat_tables([earlier, new], promote_options="default"),
            new_rows=new,
            int_label_history=labels,
            int_category_rates=_having(self.tables["category_rates"], "feature_date", days),
            int_account_links=_having(links, "account_id", new["account_id"]),
        )

    def _reasons(self, features: pa.Table, version: int) -> list[Row]:
        reasons = pa.record_batch(
            reasons_of(self.models[version], _for_model(features, version)), schema=REASONS
        )
        return [
            reason | {"description": self.descriptions[reason["feature_name"]]}
            for reason in reasons.select(["feature_name", "feature_value", "contribution"]).to_pylist()
        ]

    def _differing(self, probes: list[Row]) -> list[str]:
        built = {row["arrival_order"]: row for row in self.tables["probe_features"].to_pylist()}
        computed = [self.features([probe]).to_pylist()[0] for probe in probes]
        return [
            name
            for name in self.descriptions
            if not all(_is_same(row[name], built[row["arrival_order"]][name]) for row in computed)
        ]


def _for_model(features: pa.Table, version: int) -> pa.RecordBatch:
    (batch,) = features.combine_chunks().to_batches()
    batch = batch.append_column("model_version", pa.repeat(pa.scalar(version, pa.int32()), len(batch)))
    return batch.append_column("split", pa.repeat("live", len(batch)))


def _having(table: pa.Table, column: str, values: pa.Array) -> pa.Table:
    return table.filter(pc.is_in(table[column], values))


def _is_same(one: object, other: object) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-12)
    return one == other
