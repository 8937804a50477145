with

transactions as (
    select
        min(occurred_at) as first_occurred_at,
        max(occurred_at) as last_occurred_at
    from {{ ref('stg_transactions') }}
),

reports as (
    select max(reported_at) as last_reported_at from {{ ref('stg_label_reports') }}
),

present as (
    select
        transactions.first_occurred_at,
        transactions.last_occurred_at,
        reports.last_reported_at,
        greatest(transactions.last_occurred_at, reports.last_reported_at) as now_at
    from transactions
    cross join reports
)

select
    first_occurred_at,
    last_occurred_at,
    now_at,
    -- Past the end of a feed of frauds alone, only frauds have labels, so nothing there can be mature.
    {{ add_seconds(
        'last_reported_at' if layout().labels_list_frauds_only else 'now_at', -label_delay_seconds()
    ) }} as mature_through_at
from present
