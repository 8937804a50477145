{#- Run a statement, within the model's transaction where the engine has one. dbt reports on the one named `main`. -#}
{% macro run(sql, name=none) %}
    {% call statement(name) %}{{ sql }}{% endcall %}
{% endmacro %}


{#- A model's table, for hooks and materializations. A model itself uses ref() or source(). -#}
{% macro relation_of(name) %}
    {% set node = graph.nodes['model.fraud_warehouse.' ~ name] %}
    {{ return(api.Relation.create(node.database, node.schema, node.alias, type='table')) }}
{% endmacro %}


{#- A temporary view for the rows on their way into a table. -#}
{% macro incoming_view(table) %}
    {{ return(api.Relation.create(identifier=table.identifier ~ '__incoming').include(database=false, schema=false)) }}
{% endmacro %}


{% macro is_dry_run() %}
    {{ return(true if invocation_args_dict.get('empty') or invocation_args_dict.get('sample') else false) }}
{% endmacro %}


{% macro quoted(names) %}
    {%- for name in names %}{{ adapter.quote(name) }}{{ ', ' if not loop.last }}{% endfor -%}
{% endmacro %}
