{#- Training skips the days on which windows were still filling, if this many frauds come after them. -#}
{% set frauds_after_warm_up = 200 %}

with

totals as (
    select
        {{ rows_where('true') }} as mature_rows,
        {{ rows_where('is_fraud') }} as mature_frauds,
        cast(coalesce(bit_xor(labels_digest), 0) as string) as labels_digest,
        max(last_occurred_at) as test_ends_at,
        least(
            {{ label_delay_seconds() }},
            floor(({{ epoch_seconds('max(last_occurred_at)') }} - {{ epoch_seconds('min(first_occurred_at)') }}) / 10)
        ) as gap_seconds
    from {{ ref('int_daily_volumes') }}
    where is_judged
),

test_room as (
    select
        test_ends_at + interval '1' microsecond as ends_at,
        floor((mature_rows + 4) / 5) as most_rows
    from totals
),

test as (
    {{ split_start('test_room') }}
),

validation_room as (
    select
        {{ add_seconds('test.starts_at', '-totals.gap_seconds') }} as ends_at,
        floor(totals.mature_rows / 5) as most_rows
    from test
    cross join totals
),

validation as (
    {{ split_start('validation_room') }}
),

history as (
    select
        first_occurred_at,
        {{ add_seconds('first_occurred_at', lookback_days() * 86400 if entities() else 0) }} as warm_at
    from {{ ref('int_clock') }}
),

warm as (
    select count(*) as frauds
    from {{ ref('int_mature_transactions') }} as transactions
    inner join history on transactions.occurred_at >= history.warm_at
    inner join validation on transactions.occurred_at < validation.starts_at
    where transactions.is_fraud
)

select
    case
        when warm.frauds >= {{ frauds_after_warm_up }} then history.warm_at
        else history.first_occurred_at
    end as train_starts_at,
    validation.starts_at as validation_starts_at,
    validation_room.ends_at as gap_starts_at,
    test.starts_at as test_starts_at,
    totals.test_ends_at,
    history.warm_at,
    totals.mature_rows,
    totals.mature_frauds,
    totals.labels_digest,
    (select max(arrived.load_number) from {{ ref('int_daily_volumes') }} as arrived) as last_load_number
from totals
cross join test
cross join validation_room
cross join validation
cross join history
cross join warm
