{#- The relation of the user's own model that a var names, or none. The ref puts that model before ours. -#}
{% macro host_relation(var_name) %}
    {% set name = var(var_name) %}
    {% if not name %}
        {{ return(none) }}
    {% endif %}
    {% if target.type == 'spark' %}
        {% do stop(var_name ~ ' is set, but on Spark the input is files. Export the model as Parquet, and unset the var.') %}
    {% endif %}
    {% set relation = ref(project_name, name) %}
    {% if execute and relation.is_cte %}
        {% do stop(var_name ~ " names the ephemeral model '" ~ name ~ "'. Make it a view or a table.") %}
    {% endif %}
    {{ return(relation.render()) }}
{% endmacro %}


{#- By default a host project's model takes the place of a package's model with the same name. -#}
{% macro require_own_models() %}
    {% if execute and project_name != 'fraud_warehouse' %}
        {% set ours = fraud_warehouse.own_nodes() %}
        {% set names = ours | selectattr('resource_type', 'eq', 'model') | map(attribute='name') | list %}
        {% for node in ours if node.name != 'build_settings' %}
            {% for parent in node.depends_on.nodes if parent.split('.')[1] != 'fraud_warehouse' and parent.split('.')[2] in names %}
                {% do fraud_warehouse.stop(
                    "fraud_warehouse would read your '" ~ parent.split('.')[2] ~ "' in place of its own. Add "
                    ~ '`require_ref_searches_node_package_before_root: true` under `flags` in your dbt_project.yml.'
                ) %}
            {% endfor %}
        {% endfor %}
    {% endif %}
{% endmacro %}
