"""The typed library behind the dbt Python models, the command line and the service."""

import os

# Idle OpenMP threads spin by default, which beside DuckDB makes XGBoost several times slower.
os.environ.setdefault("OMP_WAIT_POLICY", "passive")
