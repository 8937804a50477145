with

-- Rows that tie are one step, as they are to scikit-learn: no threshold can part them.
steps as (
    select
        model_version,
        detector,
        split,
        score,
        count(*) as sampled_rows,
        {{ count_where('is_fraud') }} as sampled_frauds,
        sum(case when is_fraud then weight else 0 end) as frauds,
        sum(case when is_fraud then 0 else weight end) as legitimate,
        sum(case when is_fraud then weight * amount else 0 end) as fraud_amount,
        sum(case when is_fraud then desk_share * weight else 0 end) as desk_frauds,
        sum(case when is_fraud then 0 else desk_share * weight end) as desk_legitimate,
        sum(case when is_fraud then desk_share * weight * amount else 0 end) as desk_fraud_amount,
        bool_or(is_alert) as is_alert
    from {{ ref('int_desk_alerts') }}
    group by model_version, detector, split, score
),

running as (
    select
        *,
        cast(sum(sampled_rows) over at_or_above as bigint) as sampled_alerts,
        sum(frauds) over at_or_above as caught,
        sum(legitimate) over at_or_above as false_alarms,
        sum(desk_frauds) over at_or_above as stopped,
        sum(desk_legitimate) over at_or_above as troubled,
        sum(desk_fraud_amount) over at_or_above as amount_stopped
    from steps
    window at_or_above as (
        partition by model_version, detector, split order by score desc rows between unbounded preceding and current row
    )
)

-- A total is where its running sum ends. Added up in another order it could round lower, and a rate pass 1.
select
    *,
    max(sampled_alerts) over ranking as all_sampled_rows,
    max(caught) over ranking as all_frauds,
    max(false_alarms) over ranking as all_legitimate,
    sum(fraud_amount) over ranking as all_fraud_amount
from running
window ranking as (partition by model_version, detector, split)
