{#- An aggregate: every time is at midnight, as when dates were written out as timestamps. -#}
{% macro are_all_dates(moment) -%}
    {%- set microseconds = epoch_microseconds(moment) -%}
    {%- if layout().time_unit == 'hours' -%}
        false
    {%- else -%}
        coalesce(bool_and({{ microseconds }} % 86400000000 = 0) or bool_and(case
            -- Midnight anywhere is on a quarter of an hour, which spares most rows the conversion.
            when {{ microseconds }} % 900000000 <> 0 then false
            else {{ epoch_microseconds(local_time(moment)) }} % 86400000000 = 0
        end), false)
    {%- endif -%}
{%- endmacro %}


{% macro local_date(moment) -%}
    cast({{ local_time(moment) }} as date)
{%- endmacro %}
