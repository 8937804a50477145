with

latest as (
    select arrival_order from {{ ref('int_labelled_transactions') }}
    order by occurred_at desc, arrival_order desc
    limit {{ [var('fraud_published_rows'), 2 ** 31 - 1] | min }}
)

select
    decided.arrival_order,
    decided.occurred_at,
    latest.arrival_order is not null as is_recent
from {{ ref('int_decided_transactions') }} as decided
left join latest on decided.arrival_order = latest.arrival_order
where latest.arrival_order is not null or decided.is_open_alert
