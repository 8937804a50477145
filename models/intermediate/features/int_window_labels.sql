{% set due = due_days() %}
{% set aggregates = declared_features().aggregates | selectattr('label') | list %}
{% set has_work = due.first_date ~ ' <= ' ~ due.last_date if aggregates else 'false' %}
{% set occurred = {
    'first_date': due.first_date ~ ' - ' ~ label_delay_whole_days(),
    'last_date': due.last_date ~ ' - ' ~ (label_delay_seconds() // 86400) | int,
} %}

-- Each half is bounded by stored times, by which the engine skips the other days of both tables.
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
    and {{ is_edge_day('changes.occurred_at', occurred, aggregates) }}
    and {{ is_edge_day('changes._label_occurred_at', occurred, aggregates) }}
    and {{ is_edge_day('changes._due_date', due, aggregates) }}
