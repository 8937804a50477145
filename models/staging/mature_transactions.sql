{{ config(materialized='view') }}

select * from {{ ref('labelled_transactions') }}
where is_judged
