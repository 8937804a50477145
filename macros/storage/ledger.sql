{#- An append-only table. The model, SQL or Python, returns only the new rows, and they go in all or none.
    --full-refresh keeps it; --empty and --sample add nothing to it. -#}
{% materialization ledger, default, supported_languages=['sql', 'python'] %}
    {% set ledger = this.incorporate(type='table') %}
    {% set incoming = incoming_view(ledger) %}
    {% set has_rows = load_cached_relation(ledger)
        and run_query('select 1 from ' ~ ledger ~ ' limit 1') | length > 0 %}

    {% if has_rows and is_dry_run() %}
        {% do store_raw_result('main', message='left as it was', code='OK', rows_affected=0) %}
    {% else %}
        {% if model.language == 'python' %}
            {% call statement('main', language='python', auto_begin=false) -%}
                {{ python_into_view(returning_refusal(compiled_code), incoming) }}
            {%- endcall %}
            {% do raise_refusal(incoming) %}
        {% else %}
            {% do create_view(incoming, compiled_code) %}
        {% endif %}
        {% do append_rows(ledger, incoming) if has_rows else start_ledger(ledger, incoming) %}
        {% do adapter.commit() %}
    {% endif %}

    {{ return({'relations': [ledger]}) }}
{% endmaterialization %}


{% macro append_rows(ledger, incoming) %}
    {% set held = column_names(ledger) %}
    {% for column in adapter.get_columns_in_relation(incoming) if column.name not in held %}
        {% do run('alter table ' ~ ledger ~ ' add column ' ~ adapter.quote(column.name) ~ ' ' ~ column.dtype) %}
    {% endfor %}
    {% do insert_rows(ledger, incoming) %}
{% endmacro %}
