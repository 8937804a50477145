{{ config(materialized='ephemeral') }}

{% set horizon = horizon_seconds() %}

with

habits as (
    select
        arrival_order,
        occurred_at,
        {% for window, seconds in day_windows().items() %}
            max(amount_units) over {{ earlier(seconds, 'account_id') }} / 1e4 as peak_amount_{{ window }},
        {% endfor %}
        {% for thing, column in dict(entities(), place='place').items() if thing != 'account' %}
            {% set key = adapter.quote(column) %}
            case
                when {{ key }} is not null
                    then coalesce({{ seconds_since_last('account_id, ' ~ key) }} >= {{ horizon }}, true)
            end as {{ adapter.quote('is_new_' ~ thing) }},
        {% endfor %}
        {% if layout().device %}
            {{ earlier_count(horizon, 'account_id, device_id') }} as device_uses,
        {% endif %}
        occurred_second
        - first_value(occurred_second) over {{ earlier(horizon, 'account_id', 'current row') }} as account_age_seconds
    from {{ ref('int_slice_transactions') }}
    where account_id is not null
)

select * from habits
where occurred_at >= {{ first_day() }}
