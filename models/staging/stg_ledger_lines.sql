{{ config(materialized='view') }}

{% for kind, ledger in [('transactions', 'transaction_ledger'), ('labels', 'label_ledger')] %}
    select
        loads.load_kind,
        loads.load_id,
        loads.load_number,
        loads.file_name,
        loads.is_active,
        ledger.line_number,
        ledger.arrival_order,
        ledger.reject_kind,
        ledger.reject_reason,
        ledger.noted_rows,
        ledger.noted_from,
        ledger.noted_through,
        ledger.transaction_id,
        ledger.content_digest,
        ledger.is_fraud,
        {{ 'ledger.occurred_at' if loop.first else 'ledger.reported_at' }} as happened_at,
        {{ 'ledger.currency' if loop.first else 'cast(null as string)' }} as currency,
        {{ 'ledger.currency_sign' if loop.first else 'cast(null as string)' }} as currency_sign,
        {{ 'ledger.amount' if loop.first else 'cast(null as double)' }} as amount
    from {{ ref(ledger) }} as ledger
    inner join {{ ref('stg_loads') }} as loads on {{ is_of_load('ledger', 'loads', kind) }}
    where loads.is_complete
    {{ 'union all' if not loop.last }}
{% endfor %}
