{#- An append-only table for a Python model, which returns only the new rows. It differs from dbt's incremental in
    that the rows stream straight into the table, and that a Refusal is shown without a traceback. -#}
{% materialization ledger, default, supported_languages=['python'] %}
    {% set ledger = this.incorporate(type='table') %}
    {% set incoming, columns = incoming_view(ledger), {} %}

    {% call statement('main', language='python', auto_begin=false) -%}
        {{ compiled_code }}
{{ adapter.dispatch('fraud_python_into_view', 'fraud_warehouse')(incoming) }}
    {%- endcall %}
    {% for column in adapter.get_columns_in_relation(incoming) %}
        {% do columns.update({column.name: column.dtype}) %}
    {% endfor %}
    {% do stop(run_query('select refusal from ' ~ incoming)[0][0]) if columns | list == ['refusal'] %}

    {% do ensure_columns(ledger, dict(columns, ledger_append_id='string')) %}
    {% call statement('main') %}
        insert into {{ ledger }} ({{ quoted(columns) }}, ledger_append_id)
        select *, '{{ invocation_id }}' from {{ incoming }} {{ 'limit 0' if is_dry_run() }}
    {% endcall %}
    {% do apply_grants(ledger, config.get('grants')) %}
    {% do persist_docs(ledger, model) %}
    {% do adapter.commit() %}

    {{ return({'relations': [ledger]}) }}
{% endmaterialization %}


{#- For a SQL ledger: true for a row of `alias` whose keys it does not hold yet. --empty and --sample add no row.
    Name the alias's table in `rows` to skip the held rows that come before them all, by the first key. -#}
{% macro is_new(alias, keys, rows=none) -%}
    {%- if is_dry_run() -%}
        false
    {%- elif is_incremental() -%}
        not exists (
            select 1 from {{ this }} as held
            where {% for key in keys %}held.{{ key }} = {{ alias }}.{{ key }}{{ ' and ' if not loop.last }}{% endfor %}
            {% if rows %}and held.{{ keys[0] }} >= (select min({{ keys[0] }}) from {{ rows }}){% endif %}
        )
    {%- else -%}
        true
    {%- endif -%}
{%- endmacro %}
