select
    disputes.transaction_id,
    disputes.event_id as dispute_id,
    disputes.reported_at as disputed_at,
    disputes.reason,
    disputes.is_fraud,
    disputes.status,
    transactions.transaction_id is not null as has_transaction,
    transactions.occurred_at,
    transactions.amount,
    transactions.account_id,
    transactions.payment_network as network
from {{ ref('stg_payment_events') }} as disputes
left join {{ ref('stg_reported_transactions') }} as transactions
    on disputes.transaction_id = transactions.transaction_id
where disputes.event_kind = 'dispute'
