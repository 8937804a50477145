{{ config(materialized='by_day') }}
-- depends_on: {{ ref('feature_days') }}

select * from {{ ref('computed_features') }}
