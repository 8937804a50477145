{{ config(materialized='view') }}

select * from {{ ref('int_labelled_transactions') }}
where is_judged
