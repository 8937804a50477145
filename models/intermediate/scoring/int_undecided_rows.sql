select
    transactions.arrival_order,
    transactions.load_number
from {{ ref('int_labelled_transactions') }} as transactions
anti join {{ ref('stg_served_decisions') }} as served on transactions.arrival_order = served.arrival_order
anti join {{ source('fraud_history', 'decision_ledger') }} as decisions
    on transactions.arrival_order = decisions.arrival_order
