{{ config(materialized='ephemeral') }}

with

places as (
    select
        arrival_order,
        occurred_at,
        {% for axis in ['x', 'y', 'z'] %}
            place_{{ axis }},
            lag(place_{{ axis }}) over account_order as last_{{ axis }},
            {{ earlier_sum('place_' ~ axis, horizon_seconds(), 'account_id') }} as usual_{{ axis }},
        {% endfor %}
        {{ seconds_since_last('account_id') }} as seconds_travelled
    from {{ ref('int_slice_transactions') }}
    where account_id is not null and place_x is not null
    window account_order as (partition by account_id order by time_order)
),

distances as (
    select
        arrival_order,
        seconds_travelled,
        {{ kilometres_between('place', 'last') }} as km_from_last_place,
        {{ kilometres_between('place', 'usual') }} as km_from_usual_place
    from places
    where occurred_at >= {{ first_day() }} and seconds_travelled < {{ horizon_seconds() }}
)

select
    arrival_order,
    km_from_last_place,
    km_from_usual_place,
    -- Many exports keep only the minute, so no journey counts as shorter than one.
    km_from_last_place * 3600 / greatest(seconds_travelled, 60) as kmh_from_last_place
from distances
