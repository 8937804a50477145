{{ config(materialized='incremental', incremental_strategy=append_days(), meta={'days': 'int_label_days'}) }}

{% set undated_at = 'case when not is_dated then known_at end' %}

select
    cast(known_at as date) as known_on,
    min(occurred_at) as first_occurred_at,
    max(case when is_dated then occurred_at end) as last_dated_occurred_at,
    least(min({{ undated_at }}), min(superseded_at)) as first_change_at,
    greatest(max({{ undated_at }}), max(superseded_at)) as last_change_at,
    bit_xor({{ row_digest('arrival_order, known_at, is_fraud') }}) as learned_digest,
    bit_xor({{ row_digest('arrival_order, known_at, is_fraud, label_source, is_dated, superseded_at') }}) as digest,
    day_digest,
    occurred_on
from {{ ref('int_label_history') }}
where {{ lacks_day('occurred_on', 'int_label_days') }}
group by day_digest, occurred_on, date_trunc('minute', occurred_at), cast(known_at as date)
