{% set due = due_days() %}
{% set aggregates = declared_features().aggregates %}
{% set history = aggregates | rejectattr('label') | list %}
{% set every_grain = grains(aggregates, ['history', 'distinct', 'label']) %}

with

transactions as (
    select
        inputs.*,
        inputs.feature_date >= {{ due.first_date }} as _is_due
    from {{ ref('int_feature_inputs') }} as inputs
    cross join {{ ref('int_due_days') }} as due
    where
        {{ due.first_date }} <= {{ due.last_date }}
        and (inputs.occurred_at >= {{ due.first_date }} or {{ is_edge_day('inputs.occurred_at', due, history) }})
)

select
    {% for key in every_grain | map(attribute='columns') | sum(start=[]) | unique %}
        {{ adapter.quote(key) }},
    {% endfor %}
    {% for column, measure in measures(history).items() %}
        {{ measure_of_row(*measure) }} as {{ column }},
    {% endfor %}
    arrival_order,
    occurred_at,
    feature_date,
    _is_due,
    _second,
    _second * 1000000000 + row_number() over (partition by _second order by occurred_at, arrival_order) as _time_order
from transactions
