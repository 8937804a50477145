select
    alerts.arrival_order,
    alerts.occurred_on
from {{ ref('int_open_alerts') }} as alerts
inner join {{ ref('int_decision_days') }} as days on alerts.occurred_on = days.occurred_on
where not days.is_published
