with

first_reports as (
    select
        transaction_id,
        min_by(load_number, report_order) as load_number
    from {{ ref('stg_label_reports') }}
    group by feed_name, transaction_id, event_id, is_fraud, reported_at, reason, status, reviewer, amount
),

reports as (
    select
        first_reports.load_number,
        count(*) as rows_loaded,
        {{ count_where('transactions.arrival_order is null') }} as unmatched
    from first_reports
    left join {{ ref('stg_reported_transactions') }} as transactions
        on first_reports.transaction_id = transactions.transaction_id
    group by first_reports.load_number
),

counts as (
    select
        counted.*,
        if(counted.load_kind = 'labels', counted.rows_loaded - coalesce(reports.rows_loaded, 0), 0) as repeated_reports,
        coalesce(reports.unmatched, 0) as labels_without_transaction
    from {{ ref('stg_line_counts') }} as counted
    left join reports on counted.load_kind = 'labels' and counted.load_number = reports.load_number
)

select
    loads.load_id,
    loads.load_kind,
    loads.load_number,
    loads.file_name,
    loads.load_feed as feed_name,
    loads.loaded_at,
    case when loads.is_active then 'active' when loads.is_complete then 'revoked' else 'incomplete' end as status,
    loads.file_rows as rows_read,
    counts.rows_loaded - counts.repeated_reports as rows_loaded,
    cast(counts.rows_already_known + counts.repeated_reports as bigint) as rows_already_known,
    cast(counts.rows_left_out as bigint) as rows_left_out,
    counts.rows_rejected,
    counts.rows_without_label,
    counts.labels_without_transaction,
    cast(counts.amount_loaded as double) as amount_loaded,
    loads.first_occurred_at as first_row_at,
    loads.last_occurred_at as last_row_at
from {{ ref('stg_loads') }} as loads
left join counts
    on loads.load_kind = counts.load_kind and loads.load_number = counts.load_number and loads.is_active
