{{ config(materialized='incremental', incremental_strategy=append_days(), meta={'days': 'int_analysis_days'}) }}

with

zones as (
    select * from {{ ref('zone_bounds') }}
    where {{ applies_to_layout() }}
),

plane as (
    select
        min(x_signal) as x_signal,
        min(y_signal) as y_signal,
        max(zone_order) as last_zone_order
    from zones
),

first_matches as (
    select
        points.arrival_order,
        points.occurred_on,
        points.is_fraud,
        points.amount,
        points.draw,
        points.x_value,
        points.y_value,
        min(case
            when
                (zones.x_min is null or points.x_value >= zones.x_min)
                and (zones.y_min is null or points.y_value >= zones.y_min)
                and (
                    zones.x_max is null or points.x_value < zones.x_max
                    or (zones.includes_max and points.x_value = zones.x_max)
                )
                and (
                    zones.y_max is null or points.y_value < zones.y_max
                    or (zones.includes_max and points.y_value = zones.y_max)
                )
                then zones.zone_order
        end) as zone_order
    from {{ ref('int_zone_points') }} as points
    cross join zones
    where {{ lacks_day('points.occurred_on', 'int_analysis_days', 'points.occurred_at') }}
    group by
        points.arrival_order, points.occurred_on, points.is_fraud, points.amount, points.draw, points.x_value,
        points.y_value
),

-- The scatter shows sampled points alone, so the others need no row of their own.
{% set point = 'case when points.is_fraud or points.draw < days.kept_share then points.arrival_order end' %}
totals as (
    select
        {{ point }} as arrival_order,
        points.is_fraud,
        points.zone_order,
        count(*) as row_count,
        sum(points.amount) as amount,
        avg(points.x_value) as x_value,
        avg(points.y_value) as y_value,
        count(points.x_value) as x_count,
        count(points.y_value) as y_count,
        days.day_digest,
        days.occurred_on
    from first_matches as points
    inner join {{ ref('int_analysis_days') }} as days on points.occurred_on = days.occurred_on
    group by {{ point }}, points.is_fraud, points.zone_order, days.day_digest, days.occurred_on
)

select
    totals.arrival_order,
    totals.is_fraud,
    totals.row_count,
    totals.amount,
    plane.x_signal,
    plane.y_signal,
    totals.x_value,
    totals.y_value,
    totals.x_count,
    totals.y_count,
    coalesce(zones.zone, 'no zone') as zone,
    coalesce(zones.zone_order, plane.last_zone_order + 1) as zone_order,
    totals.day_digest,
    totals.occurred_on
from totals
cross join plane
left join zones on totals.zone_order = zones.zone_order
