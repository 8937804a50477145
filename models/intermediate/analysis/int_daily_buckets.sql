{{ config(materialized='incremental', incremental_strategy=append_days(), meta={'days': 'int_analysis_days'}) }}

{% set hour_of_day = 'case when transactions.has_clock_time then hour(transactions.occurred_local_at) end' %}

with

buckets as (
    select
        cast(row_number() over (order by lower_edge nulls first) as integer) as bucket_order,
        bucket,
        lower_edge,
        lead(lower_edge) over (order by lower_edge nulls first) as upper_edge
    from {{ ref('amount_buckets') }}
)

select
    buckets.bucket_order,
    buckets.bucket,
    buckets.lower_edge,
    buckets.upper_edge,
    cast({{ hour_of_day }} as integer) as hour_of_day,
    transactions.is_fraud,
    count(*) as row_count,
    sum(transactions.amount) as amount,
    days.day_digest,
    days.occurred_on
from {{ ref('int_mature_transactions') }} as transactions
inner join {{ ref('int_analysis_days') }} as days on transactions.occurred_on = days.occurred_on
inner join buckets
    on
        (buckets.lower_edge is null or transactions.amount >= buckets.lower_edge)
        and (buckets.upper_edge is null or transactions.amount < buckets.upper_edge)
where {{ lacks_day('transactions.occurred_on', 'int_analysis_days') }}
group by
    buckets.bucket_order, buckets.bucket, buckets.lower_edge, buckets.upper_edge, {{ hour_of_day }},
    transactions.is_fraud, days.day_digest, days.occurred_on
