{{ config(materialized='incremental', incremental_strategy=append_days(), meta={'days': 'int_score_days'}) }}

select
    {% for column in [
        'arrival_order', 'load_number', 'transaction_id', 'occurred_at', 'occurred_local_at', 'amount', 'account_id',
        'outcome', 'is_fraud', 'is_judged', 'holdout_weight',
    ] %}
        transactions.{{ column }},
    {% endfor %}
    predictions.model_version,
    versions.base_version,
    turns.model_version is not null as is_in_turn,
    {{ reported_split('predictions.split', 'transactions.occurred_at', 'versions') }} as split,
    predictions.raw_score,
    predictions.fraud_probability,
    predictions.anomaly_score,
    days.day_digest,
    days.occurred_on
from {{ ref('prediction_ledger') }} as predictions
inner join {{ ref('int_labelled_transactions') }} as transactions
    on predictions.arrival_order = transactions.arrival_order
inner join {{ ref('int_score_days') }} as days on transactions.occurred_on = days.occurred_on
inner join {{ ref('int_standing_models') }} as versions on predictions.model_version = versions.model_version
left join {{ ref('int_model_turns') }} as turns
    on predictions.model_version = turns.model_version and transactions.load_number = turns.load_number
where {{ lacks_day('transactions.occurred_on', 'int_score_days') }}
order by days.occurred_on
