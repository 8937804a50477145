{{ config(materialized='ephemeral') }}

{% set horizon = horizon_seconds() %}
{% set things = dict(entities(), place='place') %}

with

habits as (
    select
        arrival_order,
        occurred_at,
        {% for window, seconds in day_windows().items() %}
            max(amount_units) over {{ earlier(seconds, 'account_id') }} / 1e4 as peak_amount_{{ window }},
        {% endfor %}
        {% for thing, column in things.items() if thing != 'account' %}
            {% set key = adapter.quote(column) %}
            case
                when {{ key }} is not null then count(*) over {{ earlier(horizon, 'account_id, ' ~ key) }}
            end as {{ adapter.quote(thing ~ '_uses') }},
        {% endfor %}
        occurred_second - min(occurred_second) over {{ earlier(horizon, 'account_id') }} as age_seconds,
        {{ ratio('sum(amount_units) over account_horizon', 'count(*) over account_horizon') }} / 1e4 as usual_amount
    from {{ ref('slice_transactions') }}
    where account_id is not null
    window account_horizon as {{ earlier(horizon, 'account_id') }}
)

select
    *,
    {% for thing in things if thing != 'account' %}
        {{ adapter.quote(thing ~ '_uses') }} = 0 as {{ adapter.quote('is_new_' ~ thing) }},
    {% endfor %}
    coalesce(age_seconds, 0) as account_age_seconds
from habits
where occurred_at >= {{ first_day() }}
