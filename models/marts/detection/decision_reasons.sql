select
    decided.transaction_id,
    reasons.reason_rank,
    reasons.feature_name,
    reasons.feature_value,
    reasons.contribution,
    coalesce(features.description, reasons.feature_name) as description,
    reasons.model_version
from {{ ref('reason_ledger') }} as reasons
inner join {{ ref('decided_transactions') }} as decided
    on reasons.arrival_order = decided.arrival_order and reasons.model_version = decided.model_version
left join {{ ref('feature_catalog') }} as features on reasons.feature_name = features.feature_name
where decided.is_alert and {{ is_published('decided') }}
