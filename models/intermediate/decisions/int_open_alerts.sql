{{ config(materialized='view') }}

select decided.*
from {{ ref('int_decided_transactions') }} as decided
inner join {{ ref('int_clock') }} as clock
    on decided.occurred_at > {{ add_seconds('clock.last_occurred_at', -86400 * var('fraud_review_days')) }}
where
    decided.is_alert
    and decided.split in ('test', 'live', 'backfill')
    and decided.is_fraud is null
    and decided.outcome = 'paid'
