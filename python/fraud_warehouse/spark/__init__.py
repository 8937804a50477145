"""What the Python models need on Spark. Nothing imports it on DuckDB."""
