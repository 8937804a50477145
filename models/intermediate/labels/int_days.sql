{{ config(post_hook='{{ forget_changed_days() }}') }}

with

clock as (
    select * from {{ ref('int_clock') }}
),

-- All that int_labelled_transactions is made from, as it is known now.
facts as (
    select
        transactions.occurred_at,
        {{ row_digest(
            'transactions.arrival_order, transactions.load_number, transactions.occurred_at <= clock.mature_through_at'
        ) }} as digest,
        1 as transactions,
        {{ load_of('transactions.arrival_order') }} as first_load_number,
        transactions.load_number as last_load_number
    from {{ ref('stg_transactions') }} as transactions
    cross join clock

    union all

    select
        labels.occurred_at,
        {{ row_digest(
            'labels.arrival_order, labels.is_fraud, labels.known_at, labels.label_source, labels.superseded_at > clock.now_at'
        ) }} as digest,
        0 as transactions,
        null as first_load_number,
        null as last_load_number
    from {{ ref('int_label_history') }} as labels
    inner join clock on labels.known_at <= clock.now_at or labels.is_dated

    union all

    select
        reports.occurred_at,
        {{ row_digest('reports.report_order, reports.arrival_order, reports.label_source') }} as digest,
        0 as transactions,
        null as first_load_number,
        null as last_load_number
    from {{ ref('int_label_reports') }} as reports
    inner join clock on reports.known_at <= clock.now_at or reports.is_dated

    union all

    select
        occurred_at,
        {{ row_digest('arrival_order, outcome') }} as digest,
        0 as transactions,
        null as first_load_number,
        null as last_load_number
    from {{ ref('int_unpaid_transactions') }}

    union all

    select
        occurred_at,
        {{ row_digest('arrival_order, holdout_weight') }} as digest,
        0 as transactions,
        null as first_load_number,
        null as last_load_number
    from {{ ref('int_holdout_weights') }}

    union all

    select
        transactions.occurred_at,
        {{ row_digest(
            'events.transaction_id, events.event_kind, events.event_key, events.amount, events.is_fraud, events.status'
        ) }} as digest,
        0 as transactions,
        null as first_load_number,
        null as last_load_number
    from {{ ref('stg_payment_events') }} as events
    inner join {{ ref('stg_transactions') }} as transactions on events.transaction_id = transactions.transaction_id
),

-- Local time is slow to work out, and every time in a minute has the same local day.
minutes as (
    select
        min(occurred_at) as first_occurred_at,
        max(occurred_at) as last_occurred_at,
        sum(transactions) as transactions,
        min(first_load_number) as first_load_number,
        max(last_load_number) as last_load_number,
        bit_xor(digest) as digest
    from facts
    group by date_trunc('minute', occurred_at)
),

days as (
    select
        {{ local_date('first_occurred_at') }} as occurred_on,
        min(first_occurred_at) as first_occurred_at,
        max(last_occurred_at) as last_occurred_at,
        cast(sum(transactions) as bigint) as transactions,
        min(first_load_number) as first_load_number,
        max(last_load_number) as last_load_number,
        bit_xor(digest) as digest
    from minutes
    group by {{ local_date('first_occurred_at') }}
),

early as (
    select count(*) > 0 as has_reports
    from {{ ref('int_label_history') }} as labels
    cross join clock
    where labels.is_dated and coalesce(labels.occurred_at > clock.mature_through_at, true)
),

readings as (
    {{ transaction_revisions() }}
),

described as (
    select
        days.*,
        early.has_reports and coalesce(days.last_occurred_at > clock.mature_through_at, true) as has_early_reports
    from days
    cross join clock
    cross join early
)

select
    described.occurred_on,
    described.first_occurred_at,
    described.last_occurred_at,
    described.transactions,
    described.first_load_number,
    described.last_load_number,
    described.has_early_reports,
    md5(concat_ws(
        ' ', '{{ project_digest([var("fraud_seed")]) }}',
        readings.revisions, described.occurred_on, described.digest, described.has_early_reports
    )) as day_digest
from described
cross join readings
