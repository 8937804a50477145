{% set due = due_days() %}
{% set aggregates = declared_features().aggregates | selectattr('label') | list %}
{% set has_work = due.first_date ~ ' <= ' ~ due.last_date if aggregates else 'false' %}

-- Each half is bounded by a stored time, by which the engine skips the other days.
select changes.*
from {{ ref('int_label_changes') }} as changes
cross join {{ ref('int_due_days') }} as due
where {{ has_work }} and changes.changed_at >= {{ due.first_date }} and changes.changed_at < {{ due.last_date }} + 1

union all

select changes.*
from {{ ref('int_label_changes') }} as changes
cross join {{ ref('int_due_days') }} as due
where
    {{ has_work }}
    and changes.changed_at < {{ due.first_date }}
    and changes.occurred_at >= {{ due.first_date }} - {{ lookback_days() }}
    and {{ is_edge_day('changes._due_date', due, aggregates) }}
