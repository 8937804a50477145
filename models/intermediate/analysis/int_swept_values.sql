{{ config(materialized='view') }}

{% for (name,) in seed_signals(ref('signal_sweeps'), ['signal_name']) or [['amount']] %}
    select
        {{ text(name) }} as signal_name,
        signals.{{ adapter.quote(name) }} as signal_value,
        transactions.is_fraud,
        transactions.amount,
        signals.occurred_at,
        transactions.occurred_on
    from {{ ref('int_mature_transactions') }} as transactions
    inner join {{ ref('stg_transactions') }} as signals on transactions.arrival_order = signals.arrival_order
    {{ 'union all' if not loop.last }}
{% endfor %}
