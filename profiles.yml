fraud_warehouse:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('FRAUD_WAREHOUSE', '') or 'warehouse/' ~ (env_var('FRAUD_LAYOUT', '') or 'demo') }}/warehouse.duckdb"
      threads: 2
      settings:
        # Past this DuckDB spills to disk, in the warehouse folder. Python needs 1 to 2 GB on top.
        memory_limit: 5GB
      plugins:
        - module: fraud_warehouse.profile_plugin
