{{ config(materialized='view', meta={'publish_by': 'day_digest'}) }}

select
    transactions.transaction_id,
    details.occurred_at,
    transactions.occurred_local_at,
    transactions.amount,
    details.currency,
    details.unconverted_amount as original_amount,
    transactions.outcome,
    details.payment_network as network,
    transactions.refunded_amount,
    transactions.account_id,
    transactions.counterparty_id,
    details.device_id,
    details.ip_address,
    details.place,
    transactions.is_fraud,
    transactions.label_source,
    transactions.label_known_at,
    transactions.fraud_loss,
    transactions.is_mature,
    transactions.occurred_on
from {{ ref('int_labelled_transactions') }} as transactions
inner join {{ ref('stg_transactions') }} as details on transactions.arrival_order = details.arrival_order
where {{ is_published('transactions') }}
