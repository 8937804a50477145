with

transaction_rows as (
    select
        'transactions' as load_kind,
        ledger.load_number,
        ledger.reject_kind,
        ledger.amount,
        ledger.is_fraud,
        repeats.is_conflict or cuts.arrival_order is not null as is_outranked,
        repeats.arrival_order is not null as is_repeat,
        false as is_unmatched
    from {{ ref('transaction_ledger') }} as ledger
    left join {{ ref('stg_repeated_rows') }} as repeats on ledger.arrival_order = repeats.arrival_order
    left join {{ ref('stg_cut_rows') }} as cuts on ledger.arrival_order = cuts.arrival_order
),

first_reports as (
    select min(report_order) as report_order
    from {{ ref('stg_label_reports') }}
    group by transaction_id, is_fraud, reported_at
),

label_rows as (
    select
        'labels' as load_kind,
        ledger.load_number,
        ledger.reject_kind,
        cast(null as double) as amount,
        ledger.is_fraud,
        false as is_outranked,
        first_reports.report_order is null as is_repeat,
        staged.transaction_id is null as is_unmatched
    from {{ ref('label_ledger') }} as ledger
    left join first_reports on ledger.arrival_order = first_reports.report_order
    left join {{ ref('stg_transactions') }} as staged on ledger.transaction_id = staged.transaction_id
),

outcomes as (
    select
        load_kind,
        load_number,
        amount,
        is_fraud,
        is_unmatched,
        case
            when reject_kind is not null or is_outranked then 'rejected'
            when is_repeat then 'known'
            else 'loaded'
        end as outcome
    from (
        select * from transaction_rows
        union all
        select * from label_rows
    ) as ledger_rows
),

counts as (
    select
        load_kind,
        load_number,
        {{ count_where("outcome = 'loaded'") }} as rows_loaded,
        {{ count_where("outcome = 'known'") }} as rows_already_known,
        {{ count_where("outcome = 'rejected'") }} as rows_rejected,
        {{ count_where("outcome = 'loaded' and is_fraud is null") }} as rows_without_label,
        {{ count_where("outcome = 'loaded' and is_unmatched") }} as labels_without_transaction,
        -- Summed as a decimal, so the total does not depend on the order of the rows.
        sum(case when outcome = 'loaded' then cast(amount as decimal(18, 4)) end) as amount_loaded
    from outcomes
    group by load_kind, load_number
)

select
    loads.load_id,
    loads.load_kind,
    loads.load_number,
    loads.file_name,
    loads.loaded_at,
    case when loads.is_active then 'active' when loads.is_complete then 'revoked' else 'incomplete' end as status,
    loads.file_rows as rows_read,
    counts.rows_loaded,
    counts.rows_already_known,
    counts.rows_rejected,
    counts.rows_without_label,
    counts.labels_without_transaction,
    cast(counts.amount_loaded as double) as amount_loaded,
    loads.first_occurred_at as first_row_at,
    loads.last_occurred_at as last_row_at
from {{ ref('stg_loads') }} as loads
left join counts
    on loads.load_kind = counts.load_kind and loads.load_number = counts.load_number and loads.is_active
