{#- How the materializations write. On DuckDB each write is a transaction. Spark has none, so there a table is made
    empty and then filled: rows that a killed build left outside any table would block its name. -#}

{% macro write_table(table, sql) %}
    {% do adapter.dispatch('fraud_write_table', 'fraud_warehouse')(table, sql) %}
{% endmacro %}

{% macro default__fraud_write_table(table, sql) %}
    {% do run(create_table_as(false, table, sql), 'main') %}
{% endmacro %}

{% macro spark__fraud_write_table(table, sql) %}
    {% set has_contract = config.get('contract').enforced %}
    {% set rows = incoming_view(table) %}
    {% do get_assert_columns_equivalent(sql) if has_contract %}
    {% do create_view(rows, get_select_subquery(sql) if has_contract else sql) %}
    {% do run('create table ' ~ table ~ ' like ' ~ rows ~ ' using parquet') %}
    {% do run('insert into ' ~ table ~ ' select * from ' ~ rows, 'main') %}
{% endmacro %}


{#- Put the rows of `sql` in place of the days from `start` on, or of the whole table if `start` is none. -#}
{% macro overwrite_days(table, sql, start) %}
    {% do adapter.dispatch('fraud_overwrite_days', 'fraud_warehouse')(table, sql, start) %}
{% endmacro %}

{% macro default__fraud_overwrite_days(table, sql, start) %}
    {% if start %}
        {% do run('delete from ' ~ table ~ " where feature_date >= date '" ~ start ~ "'") %}
        {% do run('insert into ' ~ table ~ ' (' ~ sql ~ ')', 'main') %}
    {% else %}
        {% do replace_table(table, sql) %}
    {% endif %}
{% endmacro %}

{% macro spark__fraud_overwrite_days(table, sql, start) %}
    {% set rows = incoming_view(table) %}
    {% do create_view(rows, sql) %}
    {% if start %}
        {% for (partition,) in run_query('show partitions ' ~ table) if partition.split('=')[1] >= start %}
            {% do run('alter table ' ~ table ~ " drop partition (feature_date = '" ~ partition.split('=')[1] ~ "')") %}
        {% endfor %}
    {% else %}
        {% do spark_partitioned_table(table, rows, 'feature_date', 'date') %}
    {% endif %}
    {#- An append would adopt the files that a killed build left in these partitions' folders. -#}
    {% do run('insert overwrite ' ~ table ~ ' by name select /*+ rebalance(feature_date) */ * from ' ~ rows, 'main') %}
{% endmacro %}


{#- An empty table with the columns of `rows`, in place of any that has its name. -#}
{% macro spark_partitioned_table(table, rows, partition, type) %}
    {% set columns = adapter.get_columns_in_relation(rows) | rejectattr('name', 'eq', partition) | list %}
    {#- dbt-spark takes some failures to list a schema for an empty one. That must not cost a ledger its rows. -#}
    {% do drop(table) if load_cached_relation(table) %}
    {% call statement() %}
        create table {{ table }} (
            {% for column in columns %}{{ adapter.quote(column.name) }} {{ column.dtype }}, {% endfor %}{{ partition }} {{ type }}
        )
        using parquet options (partitionOverwriteMode 'dynamic') partitioned by ({{ partition }})
    {% endcall %}
{% endmacro %}
