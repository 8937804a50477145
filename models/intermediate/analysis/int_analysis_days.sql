{{ config(post_hook='{{ forget_changed_days() }}') }}

{% set settings = project_digest([
    rows_of(ref('signal_sweeps')), rows_of(ref('zone_bounds')), rows_of(ref('amount_buckets')),
]) %}

with

totals as (
    select
        {{ rows_where('not is_fraud') }} as legitimate,
        {{ ratio(var('fraud_distribution_rows'), rows_where('not is_fraud')) }} as sample_share
    from {{ ref('int_daily_volumes') }}
    where is_judged
),

-- The share is rounded up, so that it changes only when the warehouse has doubled.
sampled as (
    select
        *,
        power(2, ceil(log2(least(1e0, sample_share)))) as kept_share
    from totals
)

select
    days.occurred_on,
    sampled.*,
    md5(concat_ws(' ', days.day_digest, '{{ settings }}', sampled.kept_share)) as day_digest
from {{ ref('int_days') }} as days
cross join sampled
