{% set weeks, rows_per_week, baseline_rows = 12, 4000, 10000 %}

with

-- The champion, or the version before it while the champion has seen every load.
champion as (
    select versions.*
    from {{ ref('int_standing_models') }} as versions
    where versions.model_version = (
        select coalesce(nullif({{ var('fraud_model_version') }}, 0), max(turns.model_version))
        from {{ ref('int_deciding_models') }} as deciding
        left join {{ ref('int_model_turns') }} as turns on deciding.champion_base_version = turns.base_version
    )
),

-- Weeks count back from the latest transaction, so the latest one always has all seven days.
periods as (
    select
        transactions.arrival_order,
        transactions.draw,
        days.drift_share,
        champion.model_version,
        champion.base_version,
        transactions.occurred_at >= champion.warm_at as is_warm,
        case
            when transactions.occurred_at < champion.validation_starts_at then 'train'
            when transactions.occurred_at < champion.gap_starts_at then 'validation'
            else 'week'
        end as period,
        case
            when transactions.occurred_at >= champion.gap_starts_at
                then cast(floor(
                    ({{ epoch_seconds('clock.last_occurred_at') }} - {{ epoch_seconds('transactions.occurred_at') }})
                    / 604800
                ) as integer)
            else -1
        end as weeks_ago
    from {{ ref('int_labelled_transactions') }} as transactions
    inner join {{ ref('int_drift_days') }} as days on transactions.occurred_on = days.occurred_on
    inner join champion on transactions.occurred_at >= champion.train_starts_at
    cross join {{ ref('int_clock') }} as clock
    where
        transactions.occurred_at <= clock.last_occurred_at
        and (
            transactions.occurred_at >= champion.gap_starts_at or transactions.load_number <= champion.last_load_number
        )
),

sizes as (
    select
        period,
        weeks_ago,
        count(*) as transactions,
        min(drift_share) as drift_share,
        {{ count_where('is_warm') }} as warm_transactions
    from periods
    where weeks_ago < {{ weeks }}
    group by period, weeks_ago
),

shares as (
    select
        *,
        period <> 'week' and warm_transactions >= 1000 as is_warm_only
    from sizes
)

select
    periods.arrival_order,
    periods.model_version,
    periods.base_version,
    periods.period,
    periods.weeks_ago,
    periods.is_warm,
    -- From 0.7 to 1.4, by digits of the draw that the sampling does not depend on.
    power(2, periods.draw * 1e6 % 1 - 0.5) as blur,
    shares.transactions
from periods
inner join shares on periods.period = shares.period and periods.weeks_ago = shares.weeks_ago
where
    (periods.is_warm or not shares.is_warm_only)
    and periods.draw < shares.drift_share
    and periods.draw
    < case when periods.period = 'week' then {{ rows_per_week }} else {{ baseline_rows }} end
    / case when shares.is_warm_only then shares.warm_transactions else shares.transactions end
