{#- The interpolated quantile at one of `fractions`, counted from 1. Those of one list share a pass over the rows. -#}
{% macro quantile(value, fractions, number) %}
    {{- return(adapter.dispatch('fraud_quantile', 'fraud_warehouse')(value, fractions | join(', '), number)) -}}
{% endmacro %}

{% macro default__fraud_quantile(value, fractions, number) -%}
    list_extract(quantile_cont({{ value }}, [{{ fractions }}]), {{ number }})
{%- endmacro %}

{% macro spark__fraud_quantile(value, fractions, number) -%}
    element_at(percentile({{ value }}, array({{ fractions }})), {{ number }})
{%- endmacro %}
