with

load_times as (
    select * from {{ ref('int_load_times') }}
),

reports as (
    select
        transactions.arrival_order,
        transactions.occurred_at,
        reports.is_fraud,
        reports.report_order,
        reports.reported_at is not null as is_dated,
        case
            when reports.reported_at is not null then greatest(reports.reported_at, transactions.occurred_at)
            -- A report with no date takes the label delay, and comes after all that was loaded before it.
            else greatest(
                {{ add_seconds('transactions.occurred_at', label_delay_seconds()) }},
                max(reports.reported_at) over (partition by reports.transaction_id order by reports.report_order),
                case when reports.load_number > own_load.last_label_load then report_load.as_of_at end
            )
        end as known_at
    from {{ ref('stg_label_reports') }} as reports
    inner join {{ ref('stg_transactions') }} as transactions
        on reports.transaction_id = transactions.transaction_id
    inner join load_times as own_load
        on transactions.load_number = own_load.load_number and own_load.load_kind = 'transactions'
    inner join load_times as report_load
        on reports.load_number = report_load.load_number and report_load.load_kind = 'labels'
),

ordered_reports as (
    select
        *,
        lag(is_fraud) over (partition by arrival_order order by known_at, report_order) as label_before
    from reports
),

default_labels as (
    select * from {{ ref('int_default_labels') }}
),

relabelled as (
    select
        arrival_order,
        min(known_at) as known_at
    from default_labels
    where label_order > arrival_order
    group by arrival_order
),

labels as (
    select
        default_labels.*,
        false as is_dated,
        first_reports.arrival_order is not null or relabelled.arrival_order is not null as has_others
    from default_labels
    left join ordered_reports as first_reports
        on default_labels.arrival_order = first_reports.arrival_order and first_reports.label_before is null
    left join relabelled on default_labels.arrival_order = relabelled.arrival_order
    where
        -- A report overrides the file, and the file overrides silence.
        coalesce(default_labels.known_at < first_reports.known_at, true)
        and (default_labels.label_order > 0 or coalesce(default_labels.known_at < relabelled.known_at, true))
        -- An export marks its frauds in hindsight. Where a report says when one was learned, it was not known sooner.
        and not coalesce(default_labels.is_fraud and first_reports.is_fraud and first_reports.is_dated, false)

    union all

    select
        arrival_order,
        occurred_at,
        is_fraud,
        known_at,
        report_order as label_order,
        is_dated,
        true as has_others
    from ordered_reports
    where is_fraud is distinct from label_before
),

-- Most transactions have one label for good, and need no sorting.
stretches as (
    select
        *,
        cast(null as timestamp) as superseded_at
    from labels
    where not has_others
    union all
    select
        *,
        lead(known_at) over (partition by arrival_order order by known_at, label_order) as superseded_at
    from labels
    where has_others
)

select
    arrival_order,
    occurred_at,
    is_fraud,
    known_at,
    superseded_at,
    is_dated
from stretches
where superseded_at is null or superseded_at > known_at
