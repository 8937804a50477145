with

counted as (
    select
        segment_name,
        segment_value,
        {{ fraud_counts() }},
        sum(amount) / sum(row_count) as mean_amount,
        sum(case when is_fraud then amount else 0 end) as fraud_amount
    from {{ ref('int_daily_segments') }}
    group by segment_name, segment_value
)

select
    *,
    {{ ratio('fraud_rate * sum(transactions) over everyone', 'sum(frauds) over everyone') }} as lift
from counted
window everyone as (partition by segment_name)
