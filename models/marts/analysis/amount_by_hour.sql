with

cells as (
    select
        hour_of_day,
        bucket_order,
        bucket,
        is_fraud,
        cast(sum(row_count) as bigint) as transactions,
        sum(amount) as total_amount
    from {{ ref('int_daily_buckets') }}
    where hour_of_day is not null
    group by hour_of_day, bucket_order, bucket, is_fraud
)

select
    *,
    {{ ratio('transactions', 'sum(transactions) over (partition by is_fraud)') }} as share_of_class
from cells
