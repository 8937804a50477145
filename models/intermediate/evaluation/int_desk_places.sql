{% set capacity = var('fraud_review_capacity') %}

with

cases as (
    select
        model_version,
        detector,
        split,
        occurred_on,
        'transaction' as unit,
        has_account,
        score,
        is_fraud,
        weight
    from {{ ref('int_detector_alerts') }}
    union all
    select
        model_version,
        detector,
        split,
        occurred_on,
        'account' as unit,
        bool_or(has_account) as has_account,
        max(score) as score,
        bool_or(is_fraud) as is_fraud,
        min(weight) as weight
    from {{ ref('int_detector_alerts') }}
    group by model_version, detector, split, occurred_on, account_key
),

steps as (
    select
        model_version,
        detector,
        split,
        unit,
        occurred_on,
        score,
        sum(weight) as cases,
        bool_or(has_account) as has_account,
        sum(case when is_fraud then weight else 0 end) / sum(weight) as fraud_share,
        sum(sum(weight)) over (
            partition by model_version, detector, split, unit, occurred_on
            order by score desc rows between unbounded preceding and current row
        ) - sum(weight) as cases_above
    from cases
    group by model_version, detector, split, unit, occurred_on, score
)

-- Where the day's last places fall among tied cases, the desk is taken to pick among them at random.
select
    *,
    least(cases, {{ capacity }} - cases_above) as reviews
from steps
where cases_above < {{ capacity }}
