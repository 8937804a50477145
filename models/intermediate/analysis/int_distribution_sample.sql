with

totals as (
    select distinct
        legitimate,
        sample_share
    from {{ ref('int_analysis_days') }}
),

drawn as (
    select count(*) as legitimate
    from {{ ref('int_daily_signals') }} as signals
    inner join totals on signals.draw < totals.sample_share
    where not signals.is_fraud
)

select
    signals.*,
    coalesce(totals.sample_share < 1, false) as is_sampled,
    coalesce(signals.draw < totals.sample_share, true) as is_in_even_sample,
    case when signals.is_fraud then 1e0 else {{ ratio('totals.legitimate', 'drawn.legitimate') }} end as weight
from {{ ref('int_daily_signals') }} as signals
cross join totals
cross join drawn
where signals.is_fraud or signals.draw < totals.sample_share
