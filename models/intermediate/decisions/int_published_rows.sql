with

days as (
    select * from {{ ref('int_decision_days') }}
),

-- At most one day has room for only some of its rows.
latest as (
    select
        transactions.arrival_order,
        transactions.occurred_at,
        transactions.occurred_on,
        row_number() over (order by transactions.occurred_at desc, transactions.arrival_order desc) <= days.room
            as has_room
    from {{ ref('int_labelled_transactions') }} as transactions
    inner join days on transactions.occurred_on = days.occurred_on
    where days.room between 1 and days.transactions - 1
),

chosen as (
    select
        arrival_order,
        occurred_at,
        occurred_on,
        true as is_recent
    from latest
    where has_room
    union all
    select
        alerts.arrival_order,
        alerts.occurred_at,
        alerts.occurred_on,
        false as is_recent
    from {{ ref('int_open_alerts') }} as alerts
    inner join days on alerts.occurred_on = days.occurred_on
    where days.room < days.transactions
)

select
    arrival_order,
    occurred_at,
    occurred_on,
    bool_or(is_recent) as is_recent
from chosen
group by arrival_order, occurred_at, occurred_on
