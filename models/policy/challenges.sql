{% set days_needed = 7 %}

with

-- Only rows after a version's test split: it has neither trained nor tuned on them, and test stays a report.
daily as (
    select
        scored.model_version,
        cast(scored.occurred_local_at as date) as occurred_on,
        count(*) as transactions,
        sum(case
            when {{ is_alert('policy', 'scored.fraud_probability', 'scored.amount') }}
                then {{ alert_savings('policy', 'scored') }}
            else 0
        end) as net_savings
    from {{ ref('scored_transactions') }} as scored
    inner join {{ ref('model_thresholds') }} as policy on scored.model_version = policy.model_version
    inner join {{ ref('standing_models') }} as versions on scored.model_version = versions.model_version
    where
        scored.is_mature and scored.is_fraud is not null
        and cast(scored.occurred_local_at as date) > cast({{ local_time('versions.test_ends_at') }} as date)
    group by scored.model_version, cast(scored.occurred_local_at as date)
),

pairs as (
    select
        challenger.model_version as challenger_version,
        champion.model_version as champion_version,
        min(challenger.occurred_on) as first_day,
        max(challenger.occurred_on) as last_day,
        count(*) as days,
        cast(sum(challenger.transactions) as bigint) as transactions,
        sum(challenger.net_savings) as challenger_savings,
        sum(champion.net_savings) as champion_savings,
        avg(challenger.net_savings - champion.net_savings) as extra_daily_savings,
        case
            when count(*) >= {{ days_needed }}
                then
                    {{ t_975('count(*) - 1') }} * stddev_samp(challenger.net_savings - champion.net_savings)
                    / sqrt(count(*))
        end as margin
    from daily as challenger
    inner join daily as champion
        on
            challenger.occurred_on = champion.occurred_on
            and challenger.transactions = champion.transactions
            and challenger.model_version > champion.model_version
    group by challenger.model_version, champion.model_version
)

select
    challenger_version,
    champion_version,
    first_day,
    last_day,
    days,
    transactions,
    challenger_savings,
    champion_savings,
    extra_daily_savings,
    extra_daily_savings - margin as extra_daily_savings_low,
    extra_daily_savings + margin as extra_daily_savings_high,
    coalesce(extra_daily_savings - margin > 0, false) as is_challenger_better
from pairs
