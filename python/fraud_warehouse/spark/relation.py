"""A Spark table, behind the few methods by which the library reads a DuckDB one."""

from dataclasses import dataclass

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import from_arrow_schema

from fraud_warehouse.relations import Work, map_batches


@dataclass(frozen=True)
class SparkRelation:
    frame: DataFrame

    @property
    def columns(self) -> list[str]:
        return list(self.frame.columns)

    def filter(self, condition: str) -> "SparkRelation":
        return SparkRelation(self.frame.filter(condition))

    def select(self, *columns: str) -> "SparkRelation":
        return SparkRelation(self.frame.select(*columns))

    def distinct(self) -> "SparkRelation":
        return SparkRelation(self.frame.distinct())

    def to_arrow_table(self) -> pa.Table:
        return self.frame.toArrow()


@map_batches.register
def _on_executors(relation: SparkRelation, work: Work, schema: pa.Schema) -> DataFrame:
    return relation.frame.mapInArrow(lambda batches: map(work, batches), from_arrow_schema(schema))
