select * from {{ ref('carried_decisions') }}
union all
select
    proposed.arrival_order,
    proposed.transaction_id,
    proposed.amount,
    {{ decision_columns() | join(', ') }}
from {{ ref('decision_policy') }} as proposed
where proposed.arrival_order not in (select carried.arrival_order from {{ ref('carried_decisions') }} as carried)
