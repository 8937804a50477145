with

reports as (
    select
        transactions.arrival_order,
        transactions.occurred_at,
        reports.is_fraud,
        reports.report_order,
        case
            when reports.reported_at is not null then greatest(reports.reported_at, transactions.occurred_at)
            -- A report with no date takes the label delay, and comes after those that were read before it.
            else greatest(
                {{ add_seconds('transactions.occurred_at', label_delay_seconds()) }},
                max(reports.reported_at) over (partition by reports.transaction_id order by reports.report_order)
            )
        end as known_at
    from {{ ref('stg_label_reports') }} as reports
    inner join {{ ref('stg_transactions') }} as transactions
        on reports.transaction_id = transactions.transaction_id
),

first_reports as (
    select
        arrival_order,
        is_fraud,
        known_at,
        row_number() over (partition by arrival_order order by known_at, report_order) as place
    from reports
),

labels as (
    select
        default_labels.arrival_order,
        default_labels.occurred_at,
        default_labels.is_fraud,
        default_labels.known_at,
        first_reports.known_at as superseded_at
    from {{ ref('default_labels') }} as default_labels
    left join first_reports on default_labels.arrival_order = first_reports.arrival_order and first_reports.place = 1
    -- An export marks its frauds in hindsight. Where a report says when one was learned, it was not known sooner.
    where not (default_labels.is_fraud and coalesce(first_reports.is_fraud, false))

    union all

    select
        arrival_order,
        occurred_at,
        is_fraud,
        known_at,
        lead(known_at) over (partition by arrival_order order by known_at, report_order) as superseded_at
    from reports
)

select
    arrival_order,
    occurred_at,
    is_fraud,
    known_at,
    superseded_at
from labels
where superseded_at is null or superseded_at > known_at
