{#- A post-hook. YAML cannot list columns that depend on the layout, so catalog.json gets theirs from comments. -#}
{% macro describe_features() %}
    {% for name, (_, description) in feature_list().items() %}
        comment on column {{ this }}.{{ adapter.quote(name) }} is {{ text(description) }};
    {% endfor %}
{% endmacro %}
