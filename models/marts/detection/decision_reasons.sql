{% set path = "'$[' || cast(ranks.number as string) || ']." %}

with

alerts as (
    select decided.* from {{ ref('int_decided_transactions') }} as decided
    where
        decided.is_alert
        and decided.occurred_on >= (select min(days.occurred_on) from {{ ref('int_published_days') }} as days)
        and {{ is_published('decided') }}
),

reasons as (
    select
        alerts.transaction_id,
        ledger.reason_rank,
        ledger.feature_name,
        ledger.feature_value,
        ledger.contribution,
        ledger.model_version
    from {{ ref('reason_ledger') }} as ledger
    inner join alerts on ledger.arrival_order = alerts.arrival_order and ledger.model_version = alerts.model_version
    where not alerts.is_served

    union all

    select
        alerts.transaction_id,
        ranks.number + 1 as reason_rank,
        {{ json_text('served.reasons', path ~ "feature_name'") }} as feature_name,
        cast({{ json_text('served.reasons', path ~ "feature_value'") }} as double) as feature_value,
        cast({{ json_text('served.reasons', path ~ "contribution'") }} as double) as contribution,
        served.model_version
    from {{ ref('stg_served_decisions') }} as served
    inner join alerts on served.arrival_order = alerts.arrival_order
    inner join {{ numbers(20) }} as ranks on ranks.number < json_array_length(served.reasons)
),

usual as (
    select
        versions.model_version,
        listed.feature_name,
        cast({{ json_text('versions.medians', "'$[' || cast(array_position("
            ~ json_texts('versions.feature_names') ~ ", listed.feature_name) - 1 as string) || ']'") }} as double)
            as usual_value
    from {{ ref('model_ledger') }} as versions
    inner join {{ ref('feature_catalog') }} as listed
        on array_contains({{ json_texts('versions.feature_names') }}, listed.feature_name)
)

select
    reasons.transaction_id,
    reasons.reason_rank,
    reasons.feature_name,
    reasons.feature_value,
    reasons.contribution,
    coalesce(features.description, reasons.feature_name) as description,
    reasons.model_version,
    usual.usual_value
from reasons
left join {{ ref('feature_catalog') }} as features on reasons.feature_name = features.feature_name
left join usual on reasons.model_version = usual.model_version and reasons.feature_name = usual.feature_name
