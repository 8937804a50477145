with

unbuilt as (
    {{ not_yet_in(source('fraud_history', 'decision_ledger'), ref('int_labelled_transactions')) }}
)

select
    unbuilt.arrival_order,
    unbuilt.load_number
from unbuilt
anti join {{ ref('stg_served_decisions') }} as served on unbuilt.arrival_order = served.arrival_order
