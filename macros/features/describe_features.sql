{#- A post-hook. YAML cannot list columns that depend on the layout, so catalog.json gets theirs from comments. -#}
{% macro describe_features() %}
    {{ return(adapter.dispatch('fraud_describe_features', 'fraud_warehouse')()) }}
{% endmacro %}

{#- Spark cannot add comments to the columns of a view. The published mart has them. -#}
{% macro spark__fraud_describe_features() %}
{% endmacro %}

{% macro default__fraud_describe_features() %}
    {% for name, (_, description) in feature_list().items() %}
        comment on column {{ this }}.{{ adapter.quote(name) }} is {{ text(description) }};
    {% endfor %}
{% endmacro %}


{#- The feature columns, each under its description. The docs site shows compiled code, but not column comments. -#}
{% macro commented_features() -%}
    {% for name, (_, description) in feature_list().items() -%}
    -- {{ description.split() | join(' ') }}
    {{ adapter.quote(name) }}{{ ',\n    ' if not loop.last }}
    {%- endfor %}
{%- endmacro %}
