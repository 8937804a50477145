with

days as (
    select * from {{ ref('int_decision_days') }}
),

some_rows as (
    select
        occurred_on,
        count(*) as transactions,
        bit_xor({{ row_digest('arrival_order') }}) as digest
    from {{ ref('int_published_rows') }}
    group by occurred_on
)

select
    days.occurred_on,
    days.first_occurred_at,
    days.is_published as is_whole_day,
    coalesce(some_rows.transactions, days.transactions) as transactions,
    md5(concat_ws(' ', days.occurred_on, days.features_digest, some_rows.digest)) as features_digest,
    md5(concat_ws(' ', days.day_digest, some_rows.digest, scores.day_digest)) as day_digest
from days
left join some_rows on days.occurred_on = some_rows.occurred_on
left join {{ ref('int_score_days') }} as scores on days.occurred_on = scores.occurred_on
where days.is_published or some_rows.occurred_on is not null
