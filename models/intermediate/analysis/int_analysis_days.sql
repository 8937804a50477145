{{ config(post_hook='{{ forget_changed_days() }}') }}

{% set settings = project_digest([rows_of(ref('signal_sweeps')), rows_of(ref('zone_bounds'))]) %}

with

-- The share that the distributions sample, rounded up so that it changes only when the warehouse has doubled.
kept as (
    select power(2, ceil(log2(least(1e0, {{ ratio(var('fraud_distribution_rows'), 'count(*)') }})))) as kept_share
    from {{ ref('int_mature_transactions') }}
    where not is_fraud
)

select
    days.occurred_on,
    kept.kept_share,
    md5(concat_ws(' ', days.day_digest, '{{ settings }}', kept.kept_share)) as day_digest
from {{ ref('int_days') }} as days
cross join kept
