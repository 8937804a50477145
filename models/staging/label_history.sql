with

reports as (
    select
        transactions.arrival_order,
        transactions.occurred_at,
        reports.is_fraud,
        reports.report_order,
        greatest(
            transactions.occurred_at,
            coalesce(reports.reported_at, {{ add_seconds('transactions.occurred_at', label_delay_seconds()) }})
        ) as known_at
    from {{ ref('stg_label_reports') }} as reports
    inner join {{ ref('stg_transactions') }} as transactions
        on reports.transaction_id = transactions.transaction_id
),

first_reports as (
    select
        arrival_order,
        min(known_at) as known_at
    from reports
    group by arrival_order
),

labels as (
    select
        default_labels.arrival_order,
        default_labels.occurred_at,
        default_labels.is_fraud,
        default_labels.known_at,
        first_reports.known_at as superseded_at
    from {{ ref('default_labels') }} as default_labels
    left join first_reports on default_labels.arrival_order = first_reports.arrival_order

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
