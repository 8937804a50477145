{#- What an earlier build left in a model's table, or none. It adds no edge to the graph, so a ledger can
    read itself and a model can read a ledger that comes after it. -#}
{% macro stored(name) %}
    {% set node = graph.nodes['model.fraud_warehouse.' ~ name] if execute else none %}
    {{ return(adapter.get_relation(node.database, node.schema, node.alias) if node else none) }}
{% endmacro %}


{#- True for a row of `alias` whose keys the ledger does not hold yet. -#}
{% macro is_new_to(ledger, alias, keys) -%}
    {%- set held = stored(ledger) -%}
    {%- if held -%}
        not exists (
            select 1 from {{ held }} as held
            where {% for key in keys %}held.{{ key }} = {{ alias }}.{{ key }}{{ ' and ' if not loop.last }}{% endfor %}
        )
    {%- else -%}
        true
    {%- endif -%}
{%- endmacro %}


{% macro is_dry_run() %}
    {{ return(true if invocation_args_dict.get('empty') or invocation_args_dict.get('sample') else false) }}
{% endmacro %}


{#- The table beside a model's own that its materialization works in. -#}
{% macro side_table(relation, suffix) %}
    {{ return(relation.incorporate(path={'identifier': relation.identifier ~ '__' ~ suffix}, type='table')) }}
{% endmacro %}


{% macro column_names(relation) %}
    {{ return(adapter.get_columns_in_relation(relation) | map(attribute='name') | list) }}
{% endmacro %}


{% macro quoted(names) %}
    {%- for name in names %}{{ adapter.quote(name) }}{{ ', ' if not loop.last }}{% endfor -%}
{% endmacro %}
