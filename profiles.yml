fraud_warehouse:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('FRAUD_WAREHOUSE', '') or 'warehouse/' ~ (env_var('FRAUD_LAYOUT', '') or 'demo') }}/warehouse.duckdb"
      threads: 2
      config_options:
        # Past this DuckDB spills to disk, in the warehouse folder. Python needs 1 GB on top, and 3 GB for a refit.
        memory_limit: 5GB
        # This much of it is kept for reuse, which is quicker than asking the system each time.
        block_allocator_memory: 4GB
        # The feature tables are wide, and are written faster when few of their rows wait in memory.
        write_buffer_row_group_count: 1
      plugins:
        - module: fraud_warehouse.profile_plugin

    # Needs the `spark` extra and Java 17. See docs/spark.md.
    spark:
      type: spark
      method: session
      host: unused
      schema: main
      threads: 4
      server_side_parameters:
        spark.master: "{{ env_var('FRAUD_SPARK_MASTER', '') or 'local[*]' }}"
        spark.driver.memory: 4g
        spark.executor.memory: 3g
        spark.sql.warehouse.dir: "{{ env_var('FRAUD_WAREHOUSE', '') or 'warehouse/' ~ (env_var('FRAUD_LAYOUT', '') or 'demo') }}/spark/tables"
        # A metastore for one program at a time. Delete this line to use the one in your hive-site.xml.
        spark.hadoop.javax.jdo.option.ConnectionURL: "jdbc:derby:{{ env_var('FRAUD_WAREHOUSE', '') or 'warehouse/' ~ (env_var('FRAUD_LAYOUT', '') or 'demo') }}/spark/metastore;create=true"
        spark.driver.defaultJavaOptions: -Dderby.stream.error.method=java.io.Writer.nullWriter
        # Times carry no zone, as in DuckDB. The build stops without these two.
        spark.sql.timestampType: TIMESTAMP_NTZ
        spark.sql.session.timeZone: UTC
        # The web page would show every query to the whole network.
        spark.ui.enabled: "false"
        spark.ui.showConsoleProgress: "false"
        spark.log.level: error
