{{ config(materialized='view') }}

{% set aggregates = label_aggregates() %}

with

changes as (
    select
        arrival_order,
        occurred_at,
        is_fraud,
        known_at as changed_at,
        1 as _sign
    from {{ ref('int_label_history') }}
    union all
    select
        arrival_order,
        occurred_at,
        is_fraud,
        superseded_at as changed_at,
        -1 as _sign
    from {{ ref('int_label_history') }}
    where superseded_at is not null
)

select
    {% for key in key_columns(aggregates) %}
        keyed.{{ adapter.quote(key) }},
    {% endfor %}
    {% for column, measure in measures(aggregates).items() %}
        {{ measure_of_row(*measure) }} as {{ column }},
    {% endfor %}
    changes.occurred_at as _label_occurred_at,
    keyed.occurred_at,
    changes.changed_at,
    cast(changes.changed_at as date) as feature_date,
    {{ add_seconds('changes.occurred_at', label_delay_seconds()) }} as _due_at,
    cast({{ add_seconds('changes.occurred_at', label_delay_seconds()) }} as date) as _due_date
from changes
inner join {{ ref('int_keyed_transactions') }} as keyed on changes.arrival_order = keyed.arrival_order
