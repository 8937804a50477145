with

-- A file may have brought the same transaction first. The decision then belongs to that row.
served as (
    select
        ledger.*,
        coalesce(repeats.first_arrival_order, ledger.arrival_order) as first_arrival_order,
        row_number() over (partition by ledger.transaction_id order by ledger.arrival_order) as sighting
    from {{ ref('served_ledger') }} as ledger
    inner join {{ ref('stg_readable_rows') }} as readable_rows on ledger.arrival_order = readable_rows.arrival_order
    left join {{ ref('stg_repeated_rows') }} as repeats on ledger.arrival_order = repeats.arrival_order
    where not coalesce(repeats.is_conflict, false)
)

select
    first_arrival_order as arrival_order,
    {{ decision_columns() | join(', ') }},
    'live' as split,
    reasons
from served
where sighting = 1
