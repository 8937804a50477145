{% macro epoch_microseconds(moment) %}
    {{- return(adapter.dispatch('fraud_epoch_microseconds', 'fraud_warehouse')(moment)) -}}
{% endmacro %}

{% macro default__fraud_epoch_microseconds(moment) -%}
    epoch_us({{ moment }})
{%- endmacro %}

{% macro spark__fraud_epoch_microseconds(moment) -%}
    unix_micros(cast({{ moment }} as timestamp_ltz))
{%- endmacro %}


{% macro epoch_seconds(moment) -%}
    cast(floor({{ epoch_microseconds(moment) }} / 1e6) as bigint)
{%- endmacro %}


{% macro add_seconds(moment, seconds) -%}
    ({{ moment }} + interval '1' second * cast({{ seconds }} as bigint))
{%- endmacro %}


{#- A UTC timestamp on the wall clock of the layout's time zone. -#}
{% macro local_time(moment) %}
    {%- set zone = layout().time_zone -%}
    {{- return(moment if zone == 'UTC' else adapter.dispatch('fraud_local_time', 'fraud_warehouse')(moment, text(zone))) -}}
{% endmacro %}

{% macro default__fraud_local_time(moment, zone) -%}
    timezone({{ zone }}, timezone('UTC', {{ moment }}))
{%- endmacro %}

{% macro spark__fraud_local_time(moment, zone) -%}
    convert_timezone('UTC', {{ zone }}, {{ moment }})
{%- endmacro %}


{#- A table expression with one row for each whole `number` from 0 to count - 1. -#}
{% macro numbers(count) -%}
    (select cast(number as integer) as number from range({{ count }}) as whole_numbers (number))
{%- endmacro %}
