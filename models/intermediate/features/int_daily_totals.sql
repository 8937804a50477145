{{ config(materialized='incremental', incremental_strategy=append_days()) }}

{% set aggregates = declared_features().aggregates | rejectattr('label') | list %}

with

transactions as (
    select
        {% for key in key_columns(aggregates) %}
            {{ adapter.quote(key) }},
        {% endfor %}
        {% for column, measure in measures(aggregates).items() %}
            {{ measure_of_row(*measure) }} as {{ column }},
        {% endfor %}
        _time_order,
        feature_date
    from {{ ref('int_keyed_transactions') }}
    where {{ is_new_day('occurred_at') }}
)

{{ daily_totals('transactions', ['feature_date'], grains(aggregates, ['history', 'distinct'])) }}
