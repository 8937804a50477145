{% macro horizon_seconds() %}
    {{ return(var('fraud_horizon_days') * 86400) }}
{% endmacro %}


{#- The windows of whole days, as {suffix: seconds}. The last is the horizon. -#}
{% macro day_windows() %}
    {% set windows = {} %}
    {% for days in [1, 7, var('fraud_horizon_days')] if days <= var('fraud_horizon_days') %}
        {% do windows.update({days ~ 'd': days * 86400}) %}
    {% endfor %}
    {{ return(windows) }}
{% endmacro %}


{#- A single day holds too few labels to give a rate. -#}
{% macro label_windows() %}
    {% set windows = day_windows() %}
    {% do windows.pop('1d') if windows | length > 1 %}
    {{ return(windows) }}
{% endmacro %}


{% macro activity_windows() %}
    {{ return(dict({'1h': 3600}, **day_windows())) }}
{% endmacro %}


{#- How far back in `time_order` a window of whole seconds reaches. `time_order` counts a billion to the second, so
    stopping half a billion short leaves out the whole of the oldest second, however many tie in it. -#}
{% macro reach(seconds) %}
    {{- return(seconds * 1000000000 - 500000000) -}}
{% endmacro %}


{#- The key's transactions less than `seconds` old, up to the one before this or to `current row`. -#}
{% macro earlier(seconds, key, through='1 preceding') -%}
    (partition by {{ key }} order by time_order range between {{ reach(seconds) }} preceding and {{ through }})
{%- endmacro %}


{#- Seconds since the key's last transaction, however long ago. -#}
{% macro seconds_since_last(key) -%}
    (occurred_second - lag(occurred_second) over (partition by {{ key }} order by time_order))
{%- endmacro %}


{#- The last moment at which a row of slice_labels counts towards a window. -#}
{% macro label_counts_until(seconds) -%}
    least(superseded_at, {{ add_seconds('occurred_at', label_delay_seconds() + seconds) }})
{%- endmacro %}


{#- The daily snapshots that hold a row of slice_labels: those whose whole day is within its horizon. -#}
{% macro label_snapshot_dates() -%}
    cast(known_at as date) + 1 as first_date,
    cast({{ label_counts_until(horizon_seconds() - 86400) }} as date) as last_date
{%- endmacro %}


{% macro lookback_days() %}
    {{ return(var('fraud_horizon_days') + label_delay_whole_days()) }}
{% endmacro %}
