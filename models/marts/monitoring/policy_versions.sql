select
    policy_version,
    first_used_at,
    model_version,
    cost_model,
    missed_fraud_fee,
    missed_amount_share,
    false_alarm_cost,
    review_cost,
    threshold_choice,
    alert_probability,
    decline_probability,
    anomaly_threshold,
    monitor_share,
    rule_threshold,
    live_rules
from {{ ref('policy_ledger') }}
