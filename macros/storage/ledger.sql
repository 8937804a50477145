{#- An append-only table. The model, SQL or Python, returns only the new rows, and they go in as one
    statement. --full-refresh keeps it; --empty and --sample add nothing to it. -#}
{% materialization ledger, default, supported_languages=['sql', 'python'] %}
    {% set ledger = this.incorporate(type='table') %}
    {% set incoming = side_table(ledger, 'incoming') %}
    {% set has_rows = load_cached_relation(ledger)
        and run_query('select 1 from ' ~ ledger ~ ' limit 1') | length > 0 %}

    {% if has_rows and is_dry_run() %}
        {% do store_raw_result('main', message='left as it was', code='OK', rows_affected=0) %}
    {% else %}
        {% do run_query('drop table if exists ' ~ incoming) %}
        {% set code = returning_refusal(compiled_code) if model.language == 'python' else compiled_code %}
        {% call statement('main', language=model.language, auto_begin=false) -%}
            {{- create_table_as(false, incoming, code, model.language) }}
        {%- endcall %}
        {% do raise_refusal(incoming) %}
        {% if has_rows %}
            {% do append_rows(ledger, incoming) %}
        {% else %}
            {% do start_ledger(ledger, incoming) %}
        {% endif %}
        {% do run_query('drop table if exists ' ~ incoming) %}
    {% endif %}

    {{ return({'relations': [ledger]}) }}
{% endmaterialization %}


{% macro start_ledger(ledger, incoming) %}
    {% do run_query('drop table if exists ' ~ ledger) %}
    {% if is_dry_run() %}
        {% do run_query('create table ' ~ ledger ~ ' as select * from ' ~ incoming ~ ' limit 0') %}
    {% else %}
        {% do run_query('alter table ' ~ incoming ~ ' rename to ' ~ adapter.quote(ledger.identifier)) %}
    {% endif %}
{% endmacro %}


{% macro append_rows(ledger, incoming) %}
    {% set held = column_names(ledger) %}
    {% for column in adapter.get_columns_in_relation(incoming) if column.name not in held %}
        {% do run_query('alter table ' ~ ledger ~ ' add column ' ~ adapter.quote(column.name) ~ ' ' ~ column.dtype) %}
    {% endfor %}
    {% do run_query('insert into ' ~ ledger ~ ' by name select * from ' ~ incoming) %}
{% endmacro %}
