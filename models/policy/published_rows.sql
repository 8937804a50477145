with

recent as (
    select
        arrival_order,
        occurred_at,
        is_open_alert,
        row_number() over (order by occurred_at desc, arrival_order desc)
        <= {{ var('fraud_published_rows') }} as is_recent
    from {{ ref('decided_transactions') }}
)

select
    arrival_order,
    occurred_at,
    is_recent
from recent
where is_recent or is_open_alert
