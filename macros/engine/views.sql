{#- The service takes its SQL from DuckDB's views. Spark has no service, and its metastore no room for so long a view. -#}
{% macro service_materialization() %}
    {{ return('ephemeral' if target.type == 'spark' else 'view') }}
{% endmacro %}


{#- A post-hook. YAML cannot list columns that depend on the layout, so catalog.json gets theirs from comments. Spark
    cannot add comments to the columns of a view, and there only the published mart has them. -#}
{% macro describe_features() %}
    {% for name, (_, description) in feature_list().items() if target.type != 'spark' %}
        comment on column {{ this }}.{{ adapter.quote(name) }} is {{ text(description) }};
    {% endfor %}
{% endmacro %}
