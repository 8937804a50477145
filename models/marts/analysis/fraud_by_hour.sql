with

transactions as (
    select
        cast(hour(occurred_local_at) as integer) as hour_of_day,
        amount,
        is_fraud
    from {{ ref('int_mature_transactions') }}
    where has_clock_time
),

hourly as (
    select
        hour_of_day,
        {{ fraud_counts() }},
        avg(amount) as mean_amount,
        avg(case when is_fraud then amount end) as mean_fraud_amount,
        sum(case when is_fraud then amount else 0 end) as fraud_amount
    from transactions
    group by hour_of_day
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
