{#- A table, dropped and made again in one transaction. dbt's own `table` gets there by two renames and several
    catalogue look-ups, which on small data take longer than the SQL does. This one keeps contracts and hooks;
    a model that needs grants, indexes or persist_docs should use `table`. -#}
{% materialization quick_table, default %}
    {% set table = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% if existing and existing | string in compiled_code %}
        {% do stop(model.name ~ " reads its own table, which quick_table drops first. Give it materialized='table'.") %}
    {% endif %}

    {{ run_hooks(pre_hooks) }}
    {% call statement('main') %}
        {% if existing %}drop {{ existing.type }} if exists {{ existing }};{% endif %}
        {{ create_table_as(false, table, compiled_code) }}
    {% endcall %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}

    {{ return({'relations': [table]}) }}
{% endmaterialization %}
