fraud_warehouse:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('FRAUD_WAREHOUSE', '') or 'warehouse/' ~ (env_var('FRAUD_LAYOUT', '') or 'demo') }}/warehouse.duckdb"
      threads: 2
      plugins:
        - module: fraud_warehouse.profile_plugin
