{{ config(materialized='view') }}

with

transactions as (
    select
        {% for name in transaction_columns() %}
            staged.{{ adapter.quote(name) }},
        {% endfor %}
        staged.content_digest,
        coalesce(unpaid.outcome, 'paid') as payment_outcome
    from {{ ref('stg_transactions') }} as staged
    left join {{ ref('int_unpaid_transactions') }} as unpaid on staged.arrival_order = unpaid.arrival_order
)

select
    *,
    {% for name, sql in declared_features().inputs.items() %}
        {{ sql }} as {{ adapter.quote(name) }},
    {% endfor %}
    {{ epoch_seconds('occurred_at') }} as _second,
    cast(occurred_at as date) as feature_date
from transactions
