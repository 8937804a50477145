{{ config(materialized='view') }}

with

payments as (
    select decided.*
    from {{ ref('int_decided_transactions') }} as decided
    inner join {{ ref('int_clock') }} as clock
        on decided.occurred_at > {{ add_seconds('clock.mature_through_at', -90 * 86400) }}
    where not decided.is_alert and decided.decided_by <> 'holdout' and decided.split <> 'train'
),

labels as (
    {{ learning_labels('payments') }}
)

select
    *,
    coalesce(account_id, transaction_id) as case_id
from labels
