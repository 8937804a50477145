{{ config(materialized='incremental', incremental_strategy=append_days(), meta={'days': 'int_drift_days'}) }}

select
    {% for name in feature_list() %}
        features.{{ adapter.quote(name) }},
    {% endfor %}
    features.arrival_order,
    days.day_digest,
    days.occurred_on
from {{ ref('int_labelled_transactions') }} as transactions
inner join {{ ref('int_drift_days') }} as days on transactions.occurred_on = days.occurred_on
inner join {{ ref('int_features') }} as features on transactions.arrival_order = features.arrival_order
where
    transactions.draw < days.drift_share
    and {{ lacks_day('transactions.occurred_on', 'int_drift_days') }}
    and {{ lacks_day('features.occurred_on', 'int_drift_days') }}
order by days.occurred_on
