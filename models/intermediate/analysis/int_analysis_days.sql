{{ config(post_hook='{{ forget_changed_days() }}') }}

{% set settings = project_digest([
    rows_of(ref('signal_sweeps')), rows_of(ref('zone_bounds')), rows_of(ref('amount_buckets')),
]) %}

with

counts as (
    select
        occurred_on,
        {{ rows_where('is_judged and not is_fraud') }} as legitimate
    from {{ ref('int_daily_volumes') }}
    group by occurred_on
),

shares as (
    select
        days.occurred_on,
        days.day_digest,
        cast(sum(counts.legitimate) over () as bigint) as legitimate,
        -- Later days only lower the share that is sampled, so an earlier day has enough and need not be drawn again.
        case
            when counts.legitimate > 0 then power(2, ceil(log2(least(
                1e0, {{ var('fraud_distribution_rows') }} / sum(counts.legitimate) over (order by days.occurred_on)
            ))))
        end as kept_share
    from {{ ref('int_days') }} as days
    left join counts on days.occurred_on = counts.occurred_on
)

select
    occurred_on,
    legitimate,
    {{ ratio(var('fraud_distribution_rows'), 'legitimate') }} as sample_share,
    kept_share,
    md5(concat_ws(' ', day_digest, '{{ settings }}', kept_share)) as day_digest
from shares
