with

clock as (
    select * from {{ ref('clock') }}
),

current_labels as (
    select labels.*
    from {{ ref('label_history') }} as labels
    cross join clock
    where
        labels.known_at <= clock.now_at
        and (labels.superseded_at is null or labels.superseded_at > clock.now_at)
)

select
    transactions.arrival_order,
    transactions.load_number,
    transactions.transaction_id,
    transactions.occurred_at,
    transactions.occurred_local_at,
    transactions.amount,
    transactions.account_id,
    transactions.counterparty_id,
    current_labels.is_fraud,
    current_labels.known_at as label_known_at,
    coalesce(transactions.occurred_at <= clock.mature_through_at, false) as is_mature
from {{ ref('stg_transactions') }} as transactions
cross join clock
left join current_labels on transactions.arrival_order = current_labels.arrival_order
