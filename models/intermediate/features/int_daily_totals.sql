{{ config(materialized='incremental', incremental_strategy=append_days()) }}

{% set aggregates = declared_features().aggregates | rejectattr('label') | list %}
{% set kept = grains(aggregates, ['history', 'distinct']) %}

with

transactions as (
    select
        {% for key in kept | map(attribute='columns') | sum(start=[]) | unique %}
            {{ adapter.quote(key) }},
        {% endfor %}
        {% for column, measure in measures(aggregates).items() %}
            {{ measure_of_row(*measure) }} as {{ column }},
        {% endfor %}
        occurred_at,
        arrival_order,
        feature_date
    from {{ ref('int_feature_inputs') }}
    where {{ is_new_day('occurred_at') }}
)

{{ daily_totals('transactions', ['feature_date'], kept) }}
