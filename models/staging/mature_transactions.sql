{{ config(materialized='view') }}

select * from {{ ref('labelled_transactions') }}
where is_mature and is_fraud is not null
