{{ config(materialized='view') }}

with

last_places as (
    select
        model_version,
        detector,
        split,
        occurred_on,
        min(score) as score,
        min_by(reviews / cases, score) as share,
        sum(reviews) < {{ var('fraud_review_capacity') }} as has_room_left
    from {{ ref('int_desk_places') }}
    where unit = 'account'
    group by model_version, detector, split, occurred_on
)

select
    alerts.*,
    case
        when last_places.has_room_left or alerts.score > last_places.score then 1e0
        when alerts.score = last_places.score then last_places.share
        else 0e0
    end as desk_share
from {{ ref('int_detector_alerts') }} as alerts
inner join last_places on {{ same_detector('alerts', 'last_places') }} and alerts.occurred_on = last_places.occurred_on
