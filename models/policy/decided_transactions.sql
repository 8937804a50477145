{{ config(materialized='view') }}

{% set columns = [
    'action', 'decided_by', 'fraud_probability', 'anomaly_score', 'expected_loss',
    'rules_fired', 'shadow_rules_fired', 'model_version', 'policy_version', 'split',
] %}

with

decisions as (
    select arrival_order, {{ columns | join(', ') }} from {{ ref('decision_ledger') }}
    union all
    select arrival_order, {{ columns | join(', ') }} from {{ ref('new_decisions') }}
    where model_version is null
)

select
    transactions.*,
    {% for column in columns %}
        decisions.{{ column }},
    {% endfor %}
    decisions.model_version is null as is_provisional,
    decisions.action in ('review', 'decline') as is_alert,
    decisions.split in ('test', 'live') as is_out_of_sample,
    decisions.action in ('review', 'decline')
    and decisions.split in ('test', 'live')
    and transactions.is_fraud is null as is_open_alert
from {{ ref('labelled_transactions') }} as transactions
inner join decisions on transactions.arrival_order = decisions.arrival_order
