with

loads as (
    select * from {{ ref('stg_loads') }}
    where is_active
),

events as (
    select
        'transactions' as load_kind,
        load_number,
        -- A row that is later than now is so by days, so no minute lies on both sides of it.
        last_occurred_at as happened_at
    from {{ ref('stg_transaction_minutes') }}
    union all
    select
        'labels' as load_kind,
        load_number,
        reported_at as happened_at
    from {{ ref('stg_label_reports') }}
),

load_ends as (
    select
        events.load_kind,
        events.load_number,
        max(events.happened_at) as ends_at
    from events
    cross join {{ ref('int_clock') }} as clock
    where events.happened_at <= clock.now_at
    group by events.load_kind, events.load_number
)

select
    loads.load_kind,
    loads.load_number,
    -- A load that does not record this came with all the label loads that do not either.
    coalesce(
        loads.last_label_load,
        max(case when loads.load_kind = 'labels' and loads.last_label_load is null then loads.load_number end) over (),
        0
    ) as last_label_load,
    max(load_ends.ends_at) over (
        order by loads.loaded_at, loads.load_number rows between unbounded preceding and current row
    ) as as_of_at
from loads
left join load_ends on loads.load_kind = load_ends.load_kind and loads.load_number = load_ends.load_number
