{{ config(post_hook='{{ forget_changed_days() }}') }}

with

clock as (
    select * from {{ ref('int_clock') }}
),

minutes as (
    select * from {{ ref('stg_transaction_minutes') }}
    where transactions > 0
),

-- All that int_labelled_transactions is made from. The clock matters to a minute only while it moves through it.
facts as (
    select
        minutes.first_occurred_at as occurred_at,
        {{ row_digest(
            'minutes.digest, minutes.load_number, '
            ~ progress('clock.mature_through_at', 'minutes.first_occurred_at', 'minutes.last_occurred_at')
        ) }} as digest
    from minutes
    cross join clock

    union all

    select
        labels.first_occurred_at as occurred_at,
        {{ row_digest(
            'labels.digest, ' ~ progress('clock.now_at', 'labels.first_change_at', 'labels.last_change_at')
        ) }} as digest
    from {{ ref('int_label_minutes') }} as labels
    cross join clock

    union all

    select
        first_occurred_at as occurred_at,
        digest
    from {{ ref('stg_mention_minutes') }}
    where digest is not null

    union all

    -- These have been loaded, and do not count yet.
    select
        reports.occurred_at,
        {{ row_digest('reports.report_order') }} as digest
    from {{ ref('int_label_reports') }} as reports
    inner join clock on reports.known_at > clock.now_at and not reports.is_dated

    union all

    select
        occurred_at,
        {{ row_digest('arrival_order, holdout_weight') }} as digest
    from {{ ref('int_holdout_weights') }}
    where arrival_order is not null
),

-- Finding a local date is slow, so it is done once for each minute.
minute_digests as (
    select
        min(occurred_at) as occurred_at,
        bit_xor(digest) as digest
    from facts
    group by date_trunc('minute', occurred_at)
),

digests as (
    select
        {{ local_date('occurred_at') }} as occurred_on,
        bit_xor(digest) as digest
    from minute_digests
    group by {{ local_date('occurred_at') }}
),

days as (
    select
        {{ local_date('first_occurred_at') }} as occurred_on,
        min(first_occurred_at) as first_occurred_at,
        max(last_occurred_at) as last_occurred_at,
        cast(sum(transactions) as bigint) as transactions,
        min(stored_load_number) as first_load_number,
        max(load_number) as last_load_number
    from minutes
    group by {{ local_date('first_occurred_at') }}
),

reported as (
    select max(last_dated_occurred_at) as last_occurred_at from {{ ref('int_label_minutes') }}
),

readings as (
    {{ transaction_revisions() }}
),

described as (
    select
        days.*,
        reported.last_occurred_at is not null
        and coalesce(least(days.last_occurred_at, reported.last_occurred_at) > clock.mature_through_at, true)
            as has_early_reports
    from days
    cross join clock
    cross join reported
)

select
    described.*,
    md5(concat_ws(
        ' ', '{{ project_digest([var("fraud_seed")]) }}',
        readings.revisions, described.occurred_on, digests.digest, described.has_early_reports
    )) as day_digest
from described
inner join digests on described.occurred_on = digests.occurred_on
cross join readings
