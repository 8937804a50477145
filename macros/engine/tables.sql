{#- On DuckDB each write is a transaction. Spark has none, so there each append is a new partition, which the
    metastore learns of in one step once all its files are written. -#}

{% macro default__fraud_appendable_table(table, columns) %}
    create table {{ table }} ({{ columns | join(', ') }})
{% endmacro %}

{#- Hive has no timestamp without a zone, so a table that it holds in its own format could never gain one. -#}
{% macro spark__fraud_appendable_table(table, columns) %}
    {% set partition = ['ledger_append_id', 'feature_date', 'occurred_on', 'model_version'] | select('in', columns | join) | first %}
    create table {{ table }} ({{ columns | join(', ') }})
    using parquet options (partitionOverwriteMode 'dynamic', skipHiveMetadata 'true') partitioned by ({{ partition }})
{% endmacro %}


{#- In place of dbt-spark's own. A table is made empty and then filled, as files that a killed build left outside any
    table would block its name for good. -#}
{% macro spark__create_table_as(temporary, relation, compiled_code, language='sql') -%}
    {%- set rows = incoming_view(relation) -%}
    {%- if language == 'python' -%}
        {{ compiled_code ~ spark__fraud_python_into_view(rows, relation) }}
    {%- elif temporary -%}
        {{ create_temporary_view(relation, compiled_code) }}
    {%- else -%}
        {% set has_contract = config.get('contract').enforced %}
        {% do get_assert_columns_equivalent(compiled_code) if has_contract %}
        {% do run(create_temporary_view(rows, get_select_subquery(compiled_code) if has_contract else compiled_code)) %}
        {% if config.get('materialized') == 'incremental' %}
            {% do run(spark__fraud_appendable_table(relation, spark_columns(rows))) %}
        {% else %}
            {% do run('create table ' ~ relation ~ ' like ' ~ rows ~ ' using parquet') %}
        {% endif %}
        insert into {{ relation }} by name select * from {{ rows }}
    {%- endif -%}
{%- endmacro %}


{% macro spark_columns(relation) %}
    {% set columns = [] %}
    {% for column in adapter.get_columns_in_relation(relation) %}
        {% do columns.append(adapter.quote(column.name) ~ ' ' ~ column.dtype) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{#- Remove the rows of these model versions from an evaluation mart. -#}
{% macro default__fraud_delete_versions(table, versions) %}
    delete from {{ table }} where model_version in ({{ versions | join(', ') }})
{% endmacro %}

{% macro spark__fraud_delete_versions(table, versions) %}
    alter table {{ table }} drop partition (model_version = {{ versions | join('), partition (model_version = ') }})
{% endmacro %}


{#- Remove these dates, which are text. -#}
{% macro delete_days(table, column, dates) %}
    {% if dates and target.type == 'spark' %}
        {% do run('alter table ' ~ table ~ ' drop partition (' ~ column ~ " = '" ~ dates | join("'), partition (" ~ column ~ " = '") ~ "')") %}
    {% elif dates %}
        {% do run('delete from ' ~ table ~ ' where ' ~ column ~ " in (date '" ~ dates | join("', date '") ~ "')") %}
    {% endif %}
{% endmacro %}


{#- DuckDB merges row groups that are not full, which rewrites a day of each long table and holds up every model. Where a
    day fills a row group that gains little, as the groups of a deleted day are freed whole. The setting is the whole
    session's, so a host project keeps its own. -#}
{% macro keep_row_groups_of_large_days() %}
    {% if execute and target.type == 'duckdb' and project_name == 'fraud_warehouse' %}
        {% set days = load_cached_relation(relation_of('int_days')) %}
        {% if days and run_query('select median(transactions) >= 122880 from ' ~ days)[0][0] %}
            {% do run('set max_vacuum_tasks = 0') %}
        {% endif %}
    {% endif %}
{% endmacro %}
