with

zones as (
    select
        zone_order,
        zone,
        x_signal,
        y_signal,
        {{ fraud_counts() }},
        sum(amount) / sum(row_count) as mean_amount,
        sum(case when is_fraud then amount else 0 end) as fraud_amount,
        {{ ratio('sum(x_value * x_count)', 'sum(x_count)') }} as mean_x,
        {{ ratio('sum(y_value * y_count)', 'sum(y_count)') }} as mean_y
    from {{ ref('int_zoned_transactions') }}
    group by zone_order, zone, x_signal, y_signal
),

bounds as (
    select * from {{ ref('zone_bounds') }}
    where {{ applies_to_layout() }}
)

select
    zones.*,
    case
        when zones.fraud_rate > 0.5 then 'decline'
        when zones.fraud_rate > 0.1 then 'review'
        when zones.fraud_rate > 0.02 then 'monitor'
        else 'approve'
    end as recommended_action,
    bounds.x_min,
    bounds.x_max,
    bounds.y_min,
    bounds.y_max,
    bounds.includes_max
from zones
left join bounds on zones.zone_order = bounds.zone_order
