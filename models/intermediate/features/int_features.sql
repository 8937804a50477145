{{ config(materialized='by_day', meta={'staged': [
    'int_slice_transactions', 'int_label_changes',
    'int_amount_features', 'int_activity_features', 'int_habit_features', 'int_label_features', 'int_travel_features',
]}) }}
-- depends_on: {{ ref('int_feature_days') }}

select * from {{ ref('int_computed_features') }}
