{#- A trial is looked at after each of its first eight weeks. These are Student's t at 99.5% for those numbers of days,
    at which an equally good challenger wins some look in under 2.5% of trials. -#}
{% set looks = {7: 3.707, 14: 3.012, 21: 2.845, 28: 2.771, 35: 2.728, 42: 2.701, 49: 2.682, 56: 2.668} %}

with

-- It takes two for a trial.
rivals as (
    select * from {{ ref('int_standing_models') }}
    where (select count(distinct versions.base_version) from {{ ref('int_standing_models') }} as versions) > 1
),

-- Only whole days after a base version was trained: from then on it is refitted as often as its rival.
decisions as (
    select
        scored.base_version as model_version,
        scored.is_judged,
        scored.is_fraud,
        scored.holdout_weight,
        {{ model_action_columns('scored', 'policy') }}
    from {{ ref('int_scored_transactions') }} as scored
    inner join {{ ref('int_model_thresholds') }} as policy on scored.base_version = policy.model_version
    inner join rivals as versions on scored.base_version = versions.model_version
    cross join {{ ref('int_clock') }} as clock
    where
        scored.split in ('live', 'backfill')
        and scored.is_in_turn
        and scored.outcome = 'paid'
        and cast(scored.occurred_local_at as date) > {{ local_date('versions.trained_at') }}
        and cast(scored.occurred_local_at as date) < {{ local_date('clock.mature_through_at') }}
),

worked as (
    {{ within_desk_capacity('decisions', ['model_version']) }}
),

daily as (
    select
        worked.model_version,
        worked.occurred_on,
        count(*) as transactions,
        sum(case
            when worked.is_acted_on
                then worked.holdout_weight * {{ alert_savings('costs', 'worked', "worked.action = 'decline'") }}
            else 0
        end) as net_savings
    from worked
    cross join {{ ref('int_chosen_costs') }} as costs
    where worked.is_judged
    group by worked.model_version, worked.occurred_on
),

paired as (
    select
        challenger.model_version as challenger_version,
        champion.model_version as champion_version,
        challenger.occurred_on,
        challenger.transactions,
        challenger.net_savings as challenger_savings,
        champion.net_savings as champion_savings,
        row_number() over (
            partition by challenger.model_version, champion.model_version order by challenger.occurred_on
        ) as day_number,
        count(*) over (partition by challenger.model_version, champion.model_version) as days_so_far
    from daily as challenger
    inner join daily as champion
        on
            challenger.occurred_on = champion.occurred_on
            and challenger.transactions = champion.transactions
            and challenger.model_version > champion.model_version
),

pairs as (
    select
        challenger_version,
        champion_version,
        min(occurred_on) as first_day,
        max(occurred_on) as last_day,
        count(*) as days,
        cast(sum(transactions) as bigint) as transactions,
        sum(challenger_savings) as challenger_savings,
        sum(champion_savings) as champion_savings,
        avg(challenger_savings - champion_savings) as extra_daily_savings,
        case count(*)
            {% for days, t in looks.items() %}
                when {{ days }} then {{ t }}
            {% endfor %}
        end * stddev_samp(challenger_savings - champion_savings) / sqrt(count(*)) as margin
    from paired
    -- The days up to the latest look.
    where days_so_far < 7 or day_number <= least(days_so_far - days_so_far % 7, {{ looks | max }})
    group by challenger_version, champion_version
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
