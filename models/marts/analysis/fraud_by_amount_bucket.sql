with

bucketed as (
    select
        bucket_order,
        bucket,
        lower_edge,
        upper_edge,
        {{ fraud_counts() }},
        sum(amount) / sum(row_count) as mean_amount,
        sum(case when is_fraud then amount else 0 end) as fraud_amount
    from {{ ref('int_daily_buckets') }}
    group by bucket_order, bucket, lower_edge, upper_edge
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
