{{ config(materialized='by_day', meta={'staged': [
    'slice_transactions', 'label_changes',
    'amount_features', 'activity_features', 'habit_features', 'label_features', 'travel_features',
]}) }}
-- depends_on: {{ ref('feature_days') }}

select * from {{ ref('computed_features') }}
