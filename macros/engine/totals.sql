{#- The sum of a whole number over the key's earlier transactions that are less than `seconds` old. 0 over none. -#}
{% macro earlier_sum(value, seconds, key) %}
    {{- return(adapter.dispatch('fraud_earlier_sum', 'fraud_warehouse')(value, seconds, key)) -}}
{% endmacro %}

{#- A frame that ends at its own row has one edge to search for, not two. -#}
{% macro default__fraud_earlier_sum(value, seconds, key) -%}
    (sum({{ value }}) over {{ earlier(seconds, key, 'current row') }} - {{ value }})
{%- endmacro %}

{#- Spark adds up a sliding frame afresh for each row, which for a busy shop is quadratic. Running sums are linear. -#}
{% macro spark__fraud_earlier_sum(value, seconds, key) -%}
    {%- set running -%}
        sum(cast({{ value }} as decimal(19, 0))) over (partition by {{ key }} order by time_order range between unbounded preceding
    {%- endset -%}
    ({{ running }} and current row) - coalesce({{ running }} and {{ reach(seconds) }} preceding), 0) - {{ value }})
{%- endmacro %}


{% macro earlier_count(seconds, key) %}
    {{- return(adapter.dispatch('fraud_earlier_count', 'fraud_warehouse')(seconds, key)) -}}
{% endmacro %}

{% macro default__fraud_earlier_count(seconds, key) -%}
    (count(*) over {{ earlier(seconds, key, 'current row') }} - 1)
{%- endmacro %}

{% macro spark__fraud_earlier_count(seconds, key) -%}
    {%- set running = 'count(*) over (partition by ' ~ key ~ ' order by time_order range between unbounded preceding' -%}
    ({{ running }} and current row) - {{ running }} and {{ reach(seconds) }} preceding) - 1)
{%- endmacro %}
