{% set capacity = var('fraud_review_capacity') %}

with

cases as (
    select
        model_version,
        detector,
        split,
        occurred_on,
        'transaction' as unit,
        score,
        is_fraud,
        weight
    from {{ ref('detector_alerts') }}
    union all
    select
        model_version,
        detector,
        split,
        occurred_on,
        'account' as unit,
        max(score) as score,
        bool_or(is_fraud) as is_fraud,
        min(weight) as weight
    from {{ ref('detector_alerts') }}
    where has_account
    group by model_version, detector, split, occurred_on, account_key
),

steps as (
    select
        model_version,
        detector,
        split,
        unit,
        sum(weight) as cases,
        sum(case when is_fraud then weight else 0 end) / sum(weight) as fraud_share,
        sum(sum(weight)) over (
            partition by model_version, detector, split, unit, occurred_on
            order by score desc rows between unbounded preceding and current row
        ) - sum(weight) as cases_above
    from cases
    group by model_version, detector, split, unit, occurred_on, score
),

-- Where the day's last places fall among tied cases, the desk is taken to pick among them at random.
reviewed as (
    select
        *,
        least(cases, {{ capacity }} - cases_above) as reviews
    from steps
    where cases_above < {{ capacity }}
)

select
    model_version,
    detector,
    split,
    sum(case when unit = 'transaction' then reviews * fraud_share end)
    / sum(case when unit = 'transaction' then reviews end) as precision_at_capacity,
    sum(case when unit = 'account' then reviews * fraud_share end)
    / sum(case when unit = 'account' then reviews end) as card_precision_at_capacity
from reviewed
group by model_version, detector, split
