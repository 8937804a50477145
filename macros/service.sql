{#- What Python needs to know to write the service's bundle. -#}
{% macro service_plan() %}
    {% set days = var('fraud_service_days') %}
    {% if days is not integer or days < 1 %}
        {% do stop('fraud_service_days takes a whole number over 0.') %}
    {% endif %}
    {% set relations = {} %}
    {% for node in graph.nodes.values() if node.resource_type in ['model', 'seed'] and node.relation_name %}
        {% if node.package_name == 'fraud_warehouse' or node.name not in relations %}
            {% do relations.update({node.name: [node.database, node.schema, node.alias]}) %}
        {% endif %}
    {% endfor %}
    {% set probed = ['amount_zscore', 'amount'] %}
    {% for name, (kind, _) in feature_list().items() if kind in ['history', 'label'] %}
        {% do probed.append(name) %}
    {% endfor %}
    {{ return({
        'relations': relations, 'entities': entities().values() | list, 'lookback_days': lookback_days(),
        'decision_columns': decision_columns() | list, 'service_days': days, 'probed_features': probed,
    }) }}
{% endmacro %}
