{% set cap_seconds = 14 * 86400 %}
{% set frauds_wanted = 30 %}
{#- Training skips the days on which windows were still filling, if this many frauds come after them. -#}
{% set frauds_after_warm_up = 200 %}

with

-- Splits fall between timestamps, so rows that tie are never parted.
moments as (
    select
        occurred_at,
        count(*) as transactions,
        {{ count_where('is_fraud') }} as frauds,
        bit_xor({{ row_digest('arrival_order, is_fraud') }}) as labels_digest
    from {{ ref('int_mature_transactions') }}
    group by occurred_at
),

timeline as (
    select
        occurred_at,
        sum(transactions) over from_here as rows_from_here,
        sum(frauds) over from_here as frauds_from_here
    from moments
    window from_here as (order by occurred_at desc rows between unbounded preceding and current row)
),

totals as (
    select
        cast(coalesce(sum(transactions), 0) as bigint) as mature_rows,
        cast(coalesce(sum(frauds), 0) as bigint) as mature_frauds,
        cast(coalesce(bit_xor(labels_digest), 0) as string) as labels_digest,
        max(occurred_at) as test_ends_at,
        least(
            {{ label_delay_seconds() }},
            floor(({{ epoch_seconds('max(occurred_at)') }} - {{ epoch_seconds('min(occurred_at)') }}) / 10)
        ) as gap_seconds
    from moments
),

-- A split takes its fifth of the rows, less those that neither the cap nor its frauds call for.
test as (
    select min(timeline.occurred_at) as test_starts_at
    from timeline
    cross join totals
    where
        timeline.rows_from_here * 5 <= totals.mature_rows + 4
        and (
            timeline.occurred_at > {{ add_seconds('totals.test_ends_at', -cap_seconds) }}
            or timeline.occurred_at >= coalesce((
                select max(enough.occurred_at) from timeline as enough
                where enough.frauds_from_here >= {{ frauds_wanted }}
            ), timeline.occurred_at)
        )
),

gap as (
    select {{ add_seconds('test.test_starts_at', '-totals.gap_seconds') }} as gap_starts_at
    from test
    cross join totals
),

before_gap as (
    select
        moments.occurred_at,
        gap.gap_starts_at,
        sum(moments.transactions) over from_here as rows_from_here,
        sum(moments.frauds) over from_here as frauds_from_here
    from moments
    inner join gap on moments.occurred_at < gap.gap_starts_at
    window from_here as (order by moments.occurred_at desc rows between unbounded preceding and current row)
),

validation as (
    select min(before_gap.occurred_at) as validation_starts_at
    from before_gap
    cross join totals
    where
        before_gap.rows_from_here * 5 <= totals.mature_rows
        and (
            before_gap.occurred_at >= {{ add_seconds('before_gap.gap_starts_at', -cap_seconds) }}
            or before_gap.occurred_at >= coalesce((
                select max(enough.occurred_at) from before_gap as enough
                where enough.frauds_from_here >= {{ frauds_wanted }}
            ), before_gap.occurred_at)
        )
),

history as (
    select
        first_occurred_at,
        {{ add_seconds('first_occurred_at', lookback_days() * 86400 if entities() else 0) }} as warm_at
    from {{ ref('int_clock') }}
),

warm as (
    select sum(moments.frauds) as frauds
    from moments
    inner join history on moments.occurred_at >= history.warm_at
    inner join validation on moments.occurred_at < validation.validation_starts_at
)

select
    case
        when warm.frauds >= {{ frauds_after_warm_up }} then history.warm_at
        else history.first_occurred_at
    end as train_starts_at,
    validation.validation_starts_at,
    gap.gap_starts_at,
    test.test_starts_at,
    totals.test_ends_at,
    history.warm_at,
    totals.mature_rows,
    totals.mature_frauds,
    totals.labels_digest,
    (select max(arrived.load_number) from {{ ref('int_labelled_transactions') }} as arrived) as last_load_number
from totals
cross join test
cross join gap
cross join validation
cross join history
cross join warm
