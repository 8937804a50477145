{{ config(materialized='incremental', incremental_strategy=append_days(), meta={'days': 'int_days'}) }}

{% set kinds = 'has_clock_time, load_number, payment_network, outcome, is_fraud, is_mature, is_judged' %}

select
    cast(date_trunc('hour', occurred_local_at) as timestamp) as hour_start,
    {{ kinds }},
    count(*) as row_count,
    sum(amount) as amount,
    sum(cast(amount as decimal(18, 4))) as exact_amount,
    sum(paid_amount) as paid_amount,
    sum(refunded_amount) as refunded_amount,
    sum(fraud_loss) as fraud_loss,
    min(occurred_at) as first_occurred_at,
    max(occurred_at) as last_occurred_at,
    bit_xor({{ row_digest('arrival_order, is_fraud') }}) as labels_digest,
    day_digest,
    occurred_on
from {{ ref('int_labelled_transactions') }}
where {{ lacks_day('occurred_on', 'int_days') }}
group by day_digest, occurred_on, date_trunc('hour', occurred_local_at), {{ kinds }}
