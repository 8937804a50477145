{#- Stop before any model runs on an engine that is set up to give wrong results. -#}
{% macro require_engine_settings() %}
    {% do adapter.dispatch('fraud_require_engine_settings', 'fraud_warehouse')() if execute %}
{% endmacro %}

{% macro default__fraud_require_engine_settings() %}
{% endmacro %}

{% macro spark__fraud_require_engine_settings() %}
    {% for name, wanted in [('spark.sql.timestampType', 'TIMESTAMP_NTZ'), ('spark.sql.session.timeZone', 'UTC')] %}
        {% if run_query('set ' ~ name)[0][1] != wanted %}
            {% do fraud_warehouse.stop('Set ' ~ name ~ ': ' ~ wanted ~ ' under server_side_parameters in profiles.yml.') %}
        {% endif %}
    {% endfor %}

    {#- The metastore, Spark and DuckDB each escape the other characters of a path in their own way. -#}
    {% set folder = run_query('set spark.sql.warehouse.dir')[0][1].rstrip('/') %}
    {% if not modules.re.fullmatch('file:[-A-Za-z0-9_./]+', folder) %}
        {% do fraud_warehouse.stop('Spark cannot keep its tables in ' ~ folder ~ '. Set FRAUD_WAREHOUSE to a folder that the driver '
            ~ 'and every executor have mounted, with only English letters, digits, dots, dashes and underscores in its whole path.') %}
    {% endif %}

    {#- The metastore holds absolute paths. A copied warehouse would write to the original, and a moved one seem empty. -#}
    {% set schema = graph.nodes['model.fraud_warehouse.transaction_ledger'].schema %}
    {% if adapter.check_schema_exists(none, schema) %}
        {% for name, location in run_query('describe schema ' ~ schema) if name == 'Location' and not location.startswith(folder ~ '/') %}
            {% do fraud_warehouse.stop('The metastore has the tables of ' ~ schema ~ ' in ' ~ location ~ ', but this build would use '
                ~ folder ~ '. A Spark warehouse cannot be moved or copied: put it back, or give a new one another metastore or schema.') %}
        {% endfor %}
    {% endif %}
{% endmacro %}
