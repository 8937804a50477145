with

zones as (
    select
        zone_order,
        zone,
        x_signal,
        y_signal,
        {{ fraud_counts() }},
        avg(amount) as mean_amount,
        sum(case when is_fraud then amount else 0 end) as fraud_amount,
        avg(x_value) as mean_x,
        avg(y_value) as mean_y
    from {{ ref('int_zoned_transactions') }}
    group by zone_order, zone, x_signal, y_signal
)

select
    *,
    case
        when fraud_rate > 0.5 then 'decline'
        when fraud_rate > 0.1 then 'review'
        when fraud_rate > 0.02 then 'monitor'
        else 'approve'
    end as recommended_action
from zones
