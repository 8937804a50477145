-- What load_audit says of each file is what the transactions and rejected_rows hold.
with

transactions as (
    select
        load_number,
        sum(row_count) as rows_held,
        cast(sum(exact_amount) as double) as amount
    from {{ ref('int_daily_volumes') }}
    group by load_number
),

rejections as (
    select
        load_id,
        count(*) as rejections
    from {{ ref('rejected_rows') }}
    group by load_id
),

files as (
    select * from {{ ref('load_audit') }}
    where load_kind = 'transactions' and status = 'active'
)

select
    files.file_name,
    files.rows_loaded,
    transactions.rows_held
from files
full join transactions on files.load_number = transactions.load_number
left join rejections on files.load_id = rejections.load_id
where
    coalesce(files.rows_loaded, 0) <> coalesce(transactions.rows_held, 0)
    or coalesce(files.amount_loaded, 0) <> coalesce(transactions.amount, 0)
    or coalesce(files.rows_rejected, 0) <> coalesce(rejections.rejections, 0)
