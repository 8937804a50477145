{{ config(materialized='incremental', incremental_strategy=append_days()) }}

{% set aggregates = declared_features().aggregates + label_aggregates() %}
{% set keys = key_columns(aggregates) %}

select
    {% for name in (keys + aggregates | map(attribute='value') | list) | unique %}
        {% set column = adapter.quote(name) %}
        {{ key_code(name) if name in keys and name != '_value_1' else column }} as {{ column }},
    {% endfor %}
    _amount_units,
    arrival_order,
    occurred_at,
    _second,
    _second * 1000000000 + row_number() over (partition by _second order by occurred_at, arrival_order) as _time_order,
    feature_date
from {{ ref('int_feature_inputs') }}
where {{ is_new_day('occurred_at') }}
-- With its days apart, a query of a few days skips the rest.
order by _time_order
