{{ config(materialized='incremental', incremental_strategy=append_days(), meta={'days': 'int_days'}) }}

select
    amount,
    is_fraud,
    count(*) as row_count,
    day_digest,
    occurred_on
from {{ ref('int_mature_transactions') }}
where {{ lacks_day('occurred_on', 'int_days') }}
group by day_digest, occurred_on, amount, is_fraud
