with

alerts as (
    select
        *,
        -- An alert with no account is an item by itself.
        case when account_id is null then transaction_id end as lone_transaction_id
    from {{ ref('int_open_alerts') }}
),

grouped as (
    select
        *,
        count(*) over item as alerts,
        {{ count_where("action = 'decline'") }} over item as declines,
        sum(amount) over item as item_amount,
        sum(expected_loss) over item as item_loss,
        min(occurred_at) over item as first_alert_at,
        max(occurred_at) over item as last_alert_at,
        row_number() over (
            partition by account_id, lone_transaction_id
            order by expected_loss desc nulls last, amount desc, arrival_order asc
        ) as place
    from alerts
    window item as (partition by account_id, lone_transaction_id)
),

-- An item whose alerts are all declines gets only the room that reviews leave.
admitted as (
    select
        *,
        row_number() over (order by declines = alerts, {{ desk_order('item_loss', 'item_amount', 'arrival_order') }})
        <= {{ var('fraud_review_capacity') }} as has_room
    from grouped
    where place = 1
),

ranked as (
    select
        *,
        row_number() over (order by {{ desk_order('item_loss', 'item_amount', 'arrival_order') }}) as queue_rank
    from admitted
    where has_room
)

select
    cast(ranked.queue_rank as bigint) as queue_rank,
    ranked.account_id,
    ranked.alerts,
    ranked.declines,
    ranked.item_amount as amount,
    ranked.item_loss as expected_loss,
    ranked.first_alert_at,
    ranked.last_alert_at,
    ranked.transaction_id,
    ranked.fraud_probability,
    ranked.decided_by,
    ranked.rules_fired,
    reasons.description as top_reason,
    reasons.feature_value as top_reason_value
from ranked
left join {{ ref('decision_reasons') }} as reasons
    on ranked.transaction_id = reasons.transaction_id and reasons.reason_rank = 1
