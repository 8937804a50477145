{{ config(materialized='incremental', incremental_strategy=append_days(), meta={'days': 'int_analysis_days'}) }}

select
    {% for name in analysed_signals() %}
        signals.{{ adapter.quote(name) }} as signal_{{ loop.index }},
    {% endfor %}
    transactions.arrival_order,
    transactions.transaction_id,
    transactions.is_fraud,
    transactions.draw,
    days.day_digest,
    days.occurred_on
from {{ ref('int_mature_transactions') }} as transactions
inner join {{ ref('int_analysis_days') }} as days on transactions.occurred_on = days.occurred_on
inner join {{ ref('stg_transactions') }} as signals on transactions.arrival_order = signals.arrival_order
where
    (transactions.is_fraud or transactions.draw < days.kept_share)
    and {{ lacks_day('transactions.occurred_on', 'int_analysis_days', 'signals.occurred_at') }}
order by days.occurred_on
