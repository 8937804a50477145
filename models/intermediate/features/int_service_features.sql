{{ config(materialized=service_materialization()) }}

select * from {{ ref('int_computed_features') }}
