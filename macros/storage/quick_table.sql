{#- A table, dropped and made again. dbt's own `table` gets there by two renames and several catalogue look-ups,
    which on small data take longer than the SQL does. This one keeps contracts and hooks; a model that needs
    grants, indexes or persist_docs should use `table`. -#}
{% materialization quick_table, default %}
    {% set table = this.incorporate(type='table') %}

    {{ run_hooks(pre_hooks) }}
    {% do replace_table(table, compiled_code) %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}

    {{ return({'relations': [table]}) }}
{% endmaterialization %}
