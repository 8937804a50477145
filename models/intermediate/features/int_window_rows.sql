{% set due = due_days() %}
{% set aggregates = declared_features().aggregates %}
{% set history = aggregates | rejectattr('label') | list %}

select
    {% for key in key_columns(aggregates) %}
        keyed.{{ adapter.quote(key) }},
    {% endfor %}
    {% for column, measure in measures(history).items() %}
        {{ measure_of_row(*measure) }} as {{ column }},
    {% endfor %}
    keyed.arrival_order,
    keyed.occurred_at,
    keyed.feature_date,
    keyed.feature_date >= {{ due.first_date }} as _is_due,
    keyed._second,
    keyed._time_order
from {{ ref('int_keyed_transactions') }} as keyed
cross join {{ ref('int_due_days') }} as due
where
    {{ due.first_date }} <= {{ due.last_date }}
    and (keyed.feature_date >= {{ due.first_date }} or {{ is_edge_day('keyed.feature_date', due, history) }})
