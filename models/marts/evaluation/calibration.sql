{{ config(materialized='incremental', pre_hook='{{ keep_versions_out_of_play() }}') }}

{#- Nearly all probabilities are tiny, so the low bins are narrow. -#}
{% set edges = [0, 0.0001, 0.001, 0.01, 0.03, 0.1, 0.3, 0.5, 0.7, 0.9, 1] %}

with

bins as (
    {% for low in edges[:-1] %}
        select
            {{ loop.index }} as bin_order,
            cast({{ low }} as double) as bin_low,
            cast({{ edges[loop.index] }} as double) as bin_high
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

binned as (
    select
        scored.model_version,
        scored.split,
        bins.bin_order,
        bins.bin_low,
        bins.bin_high,
        count(*) as transactions,
        {{ count_where('scored.is_fraud') }} as frauds,
        avg(scored.fraud_probability) as mean_probability
    from {{ ref('int_scored_transactions') }} as scored
    inner join {{ ref('int_detector_plan') }} as plan
        on scored.model_version = plan.model_version and plan.is_in_play
    inner join bins
        on scored.fraud_probability >= bins.bin_low and (scored.fraud_probability < bins.bin_high or bins.bin_high = 1)
    where scored.split in ('validation', 'test') and scored.is_judged
    group by scored.model_version, scored.split, bins.bin_order, bins.bin_low, bins.bin_high
)

select
    model_version,
    split,
    bin_order,
    bin_low,
    bin_high,
    transactions,
    frauds,
    mean_probability,
    {{ ratio('frauds', 'transactions') }} as fraud_rate,
    {{ wilson_bound('frauds', 'transactions', 'low') }} as fraud_rate_low,
    {{ wilson_bound('frauds', 'transactions', 'high') }} as fraud_rate_high
from binned
