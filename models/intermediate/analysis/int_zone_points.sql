{{ config(materialized='view') }}

{% set pairs = seed_signals(ref('zone_bounds'), ['x_signal', 'y_signal']) %}
{% if pairs | length > 1 %}
    {% do stop('The seed zone_bounds gives the layout ' ~ layout_name() ~ ' several pairs of signals: '
        ~ pairs | map('join', ' and ') | join('; ') ~ '. Use one pair in all of its rows.') %}
{% endif %}
{% set x_signal, y_signal = pairs[0] if pairs else ['amount', 'amount'] %}

select
    transactions.arrival_order,
    signals.occurred_at,
    transactions.occurred_on,
    transactions.is_fraud,
    transactions.amount,
    transactions.draw,
    signals.{{ adapter.quote(x_signal) }} as x_value,
    signals.{{ adapter.quote(y_signal) }} as y_value
from {{ ref('int_mature_transactions') }} as transactions
inner join {{ ref('stg_transactions') }} as signals on transactions.arrival_order = signals.arrival_order
where {{ 'true' if pairs else 'false' }}
