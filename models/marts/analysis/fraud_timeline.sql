with

hourly as (
    select
        cast(date_trunc('hour', occurred_local_at) as timestamp) as hour_start,
        {{ fraud_counts() }},
        sum(case when is_fraud then amount else 0 end) as fraud_amount
    from {{ ref('int_mature_transactions') }}
    group by date_trunc('hour', occurred_local_at)
)

select
    *,
    {{ ratio('sum(frauds) over last_24h', 'sum(transactions) over last_24h') }} as trailing_24h_fraud_rate,
    cast(sum(frauds) over (order by hour_start) as bigint) as cumulative_frauds
from hourly
window last_24h as (
    order by {{ epoch_seconds('hour_start') }} range between {{ 23 * 3600 }} preceding and current row
)
