{{ config(materialized='view') }}

select
    decided.transaction_id,
    decided.occurred_at,
    decided.account_id,
    decided.amount,
    decided.action,
    decided.decided_by,
    decided.fraud_probability,
    decided.anomaly_score,
    decided.expected_loss,
    decided.rules_fired,
    decided.shadow_rules_fired,
    decided.model_version,
    decided.policy_version,
    decided.is_provisional,
    decided.is_served,
    not decided.is_served as is_backtest,
    decided.split,
    decided.is_fraud,
    decided.is_mature
from {{ ref('decided_transactions') }} as decided
where {{ is_published('decided') }}
