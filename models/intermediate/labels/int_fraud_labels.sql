{{ config(materialized='incremental', incremental_strategy=append_days(), meta={'days': 'int_label_days'}) }}

select * from {{ ref('int_label_history') }}
where is_fraud and {{ lacks_day('occurred_on', 'int_label_days') }}
