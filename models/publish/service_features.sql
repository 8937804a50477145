{{ config(materialized='view') }}

select * from {{ ref('computed_features') }}
