with

splits as (
    select
        model_version,
        case split when 'train' then 1 when 'validation' then 2 when 'gap' then 3 else 4 end as split_order,
        min(occurred_at) as first_at,
        max(occurred_at) as last_at
    from {{ ref('scored_transactions') }}
    where split not in ('live', 'backfill')
    group by model_version, split
)

select earlier.*
from splits as earlier
inner join splits as later on earlier.model_version = later.model_version and earlier.split_order < later.split_order
where earlier.last_at >= later.first_at
