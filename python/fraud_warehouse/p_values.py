"""The p-values of the statistics that the analyses work out in SQL."""

import pyarrow as pa
from scipy.special import fdtrc, kolmogorov, ndtr

from fraud_warehouse.relations import Relation, to_rows

SCHEMA = pa.schema({"test_name": pa.string(), "signal_name": pa.string(), "p_value": pa.float64()})


def p_values(tests: Relation, distances: Relation) -> pa.Table:
    rows = [row | {"test_name": "ks", "p_value": kolmogorov(row["scaled_ks"])} for row in to_rows(distances)]
    for row in to_rows(tests):
        if row["z"] is None:
            p_value = fdtrc(1, row["freedom"], row["statistic"])
        else:
            p_value = min(1, (1 + row["is_two_sided"]) * ndtr(-row["z"]))
        rows.append(row | {"p_value": p_value})
    return pa.Table.from_pylist(rows, SCHEMA)
