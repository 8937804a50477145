{% macro own_nodes() %}
    {{ return(graph.nodes.values()
        | selectattr('package_name', 'eq', 'fraud_warehouse')
        | selectattr('resource_type', 'in', ['model', 'seed', 'test'])
        | list) }}
{% endmacro %}


{#- dbt runs a test before a model only if the model comes after all that the test reads. -#}
{% macro require_gate_after_everything() %}
    {% set read = {} %}
    {% for node in own_nodes() if node.resource_type == 'model' %}
        {% do read.update(dict.fromkeys(node.depends_on.nodes)) %}
    {% endfor %}
    {% for node in own_nodes()
        if node.resource_type != 'test' and node.config.materialized != 'ephemeral'
        and node.unique_id not in read and node.name != 'publications' %}
        {% do stop("Add '" ~ node.name ~ "' to models/publish/publish_gate.sql, so that publishing waits for its tests.") %}
    {% endfor %}
{% endmacro %}


{#- Why this run must not publish, or none. -#}
{% macro reason_to_withhold() %}
    {% if is_dry_run() %}
        {{ return('--empty and --sample publish nothing.') }}
    {% endif %}
    {% set left_out = own_nodes() | rejectattr('config.materialized', 'eq', 'ephemeral')
        | map(attribute='unique_id') | reject('in', selected_resources) | list %}
    {% if invocation_args_dict.get('which') != 'build' or left_out %}
        {{ return('Only a whole `dbt build` publishes, because it runs every test first.') }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{#- Summaries are tables, and are published sorted. Row-level marts are views, and too long to sort. -#}
{% macro published_tables() %}
    {% set tables = [] %}
    {% for node in own_nodes() | sort(attribute='name') if node.resource_type == 'model' and node.config.meta.get('publish') %}
        {% set columns = {} %}
        {% for name, (_, description) in (feature_list() if node.name == 'transaction_features' else {}).items() %}
            {% do columns.update({name: description}) %}
        {% endfor %}
        {% for name, column in node.columns.items() %}
            {% do columns.update({name: column.description | trim}) %}
        {% endfor %}
        {% do tables.append({
            'name': node.name, 'relation': node.relation_name, 'description': node.description | trim, 'columns': columns,
            'is_summary': node.config.materialized != 'view',
        }) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}
