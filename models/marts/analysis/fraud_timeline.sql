with

hourly as (
    select
        hour_start,
        {{ fraud_counts() }},
        sum(case when is_fraud then amount else 0 end) as fraud_amount
    from {{ ref('int_daily_volumes') }}
    where is_judged
    group by hour_start
)

select
    *,
    {{ ratio('sum(frauds) over last_24h', 'sum(transactions) over last_24h') }} as trailing_24h_fraud_rate,
    cast(sum(frauds) over (order by hour_start) as bigint) as cumulative_frauds
from hourly
window last_24h as (
    order by {{ epoch_seconds('hour_start') }} range between {{ 23 * 3600 }} preceding and current row
)
