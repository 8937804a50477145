{% set decided %}
    (
        select arrival_order from {{ source('fraud_history', 'decision_ledger') }}
        union all
        select arrival_order from {{ ref('stg_served_decisions') }}
    )
{% endset %}

with

undecided as (
    {{ not_yet_in(decided, ref('int_labelled_transactions')) }}
)

select
    arrival_order,
    load_number
from undecided
