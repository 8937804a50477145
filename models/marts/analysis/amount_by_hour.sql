with

cells as (
    select
        cast(hour(transactions.occurred_local_at) as integer) as hour_of_day,
        buckets.bucket_order,
        buckets.bucket,
        transactions.is_fraud,
        count(*) as transactions,
        sum(transactions.amount) as total_amount
    from {{ ref('int_mature_transactions') }} as transactions
    inner join {{ ref('fraud_by_amount_bucket') }} as buckets
        on
            (buckets.lower_edge is null or transactions.amount >= buckets.lower_edge)
            and (buckets.upper_edge is null or transactions.amount < buckets.upper_edge)
    where transactions.has_clock_time
    group by hour(transactions.occurred_local_at), buckets.bucket_order, buckets.bucket, transactions.is_fraud
)

select
    *,
    {{ ratio('transactions', 'sum(transactions) over (partition by is_fraud)') }} as share_of_class
from cells
