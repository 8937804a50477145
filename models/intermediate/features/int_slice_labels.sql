{{ config(materialized='ephemeral') }}

select
    transactions.*,
    labels.is_fraud,
    labels.known_at,
    labels.superseded_at
from {{ ref('int_slice_transactions') }} as transactions
inner join {{ ref('int_label_history') }} as labels on transactions.arrival_order = labels.arrival_order
where labels.occurred_at >= {{ add_seconds(first_day(), -lookback_days() * 86400) }}
