with

hourly as (
    select
        cast(hour(hour_start) as integer) as hour_of_day,
        {{ fraud_counts() }},
        sum(amount) / sum(row_count) as mean_amount,
        {{ ratio('sum(case when is_fraud then amount end)', rows_where('is_fraud')) }} as mean_fraud_amount,
        sum(case when is_fraud then amount else 0 end) as fraud_amount
    from {{ ref('int_daily_volumes') }}
    where is_judged and has_clock_time
    group by hour(hour_start)
),

overall as (
    select
        sum(transactions) as transactions,
        sum(frauds) as frauds
    from hourly
)

select
    hourly.*,
    case
        when hourly.hour_of_day < 6 then 'night'
        when hourly.hour_of_day < 12 then 'morning'
        when hourly.hour_of_day < 18 then 'afternoon'
        else 'evening'
    end as day_part,
    cast(rank() over (order by hourly.fraud_rate desc) as integer) as fraud_rate_rank,
    -- Whole numbers, so that a rate of exactly 1.75 times the overall one is not above it by rounding.
    case
        when 4 * hourly.frauds * overall.transactions > 7 * overall.frauds * hourly.transactions then 'high'
        when hourly.frauds * overall.transactions > overall.frauds * hourly.transactions then 'elevated'
        else 'normal'
    end as risk_flag
from hourly
cross join overall
