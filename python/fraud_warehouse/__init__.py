"""The typed library behind the dbt Python models, the command line and the service."""

import os

# Idle OpenMP threads spin by default. Beside DuckDB on the same cores, that makes XGBoost several times slower.
os.environ.setdefault("OMP_WAIT_POLICY", "passive")
