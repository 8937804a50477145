{#- A model that is kept by load. It sets `meta.by_load`, and appends what the loads that it has not seen have brought.
    Each append ends with a copy of the one row of stg_last_loads, null in all else, which says how far it has got. -#}

{#- A query for the CTE `rows` and that row. Nothing is appended while a model of `after` has yet to see those loads. -#}
{% macro with_last_loads(rows, after=[]) -%}
    {%- set last, seen = ref('stg_last_loads'), 'max(through_transactions + through_labels + through_served)' -%}
    {%- set earlier = [] %}{% for name in after %}{% do earlier.append(ref(name)) %}{% endfor -%}
    select *, '{{ invocation_id }}' as ledger_append_id
    from {{ rows }}
    full join {{ last }} on false
    where
        {{ 'false' if is_dry_run() else 'true' }}
        {%- for table in earlier if is_incremental() %}
        and (select {{ seen }} from {{ table }}) = (select {{ seen }} from {{ last }})
        {%- endfor %}
{%- endmacro %}


{#- The first load of transactions, labels or served decisions that this model has not seen. -#}
{% macro first_new_load(kind='transactions') %}
    {{ return(run_query('select coalesce(max(through_' ~ kind ~ ') + 1, 0) from ' ~ this)[0][0] | int if is_incremental() else 0) }}
{% endmacro %}


{#- Its lowest arrival_order. -#}
{% macro first_new_order(kind='transactions') %}
    {{ return(first_new_load(kind) * 2 ** 32) }}
{% endmacro %}


{#- The post-hook of stg_last_loads: when what those models saw no longer holds, they are made afresh. -#}
{% macro forget_changed_loads() %}
    {% for node in (own_nodes() if execute and not is_dry_run() else []) if node.config.meta.get('by_load') %}
        {% set table = load_cached_relation(relation_of(node.name)) %}
        {% if table and run_query(
            'select count(*) from ' ~ table ~ ' where loads_digest <> (select loads_digest from ' ~ this ~ ')'
        )[0][0] %}
            {% do adapter.drop_relation(table) %}
        {% endif %}
    {% endfor %}
{% endmacro %}
