with

buckets as (
    select
        cast(row_number() over (order by lower_edge nulls first) as integer) as bucket_order,
        bucket,
        lower_edge,
        lead(lower_edge) over (order by lower_edge nulls first) as upper_edge
    from {{ ref('amount_buckets') }}
),

bucketed as (
    select
        buckets.bucket_order,
        buckets.bucket,
        buckets.lower_edge,
        buckets.upper_edge,
        {{ fraud_counts('transactions.is_fraud') }},
        avg(transactions.amount) as mean_amount,
        sum(case when transactions.is_fraud then transactions.amount else 0 end) as fraud_amount
    from {{ ref('int_mature_transactions') }} as transactions
    inner join buckets
        on
            (buckets.lower_edge is null or transactions.amount >= buckets.lower_edge)
            and (buckets.upper_edge is null or transactions.amount < buckets.upper_edge)
    group by buckets.bucket_order, buckets.bucket, buckets.lower_edge, buckets.upper_edge
),

shares as (
    select
        *,
        {{ ratio('transactions', 'sum(transactions) over ()') }} as share_of_transactions,
        {{ ratio('frauds', 'sum(frauds) over ()') }} as share_of_frauds
    from bucketed
)

select
    *,
    share_of_frauds / share_of_transactions as concentration_index
from shares
