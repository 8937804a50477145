{{ config(materialized=service_materialization()) }}

select * from {{ ref('computed_features') }}
