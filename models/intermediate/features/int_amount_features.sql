{{ config(materialized='ephemeral') }}

with

-- These windows run over all transactions as one stream, so they are given no more than they need.
lead_in as (
    select * from {{ ref('int_slice_transactions') }}
    where occurred_at < {{ first_day() }}
    order by time_order desc
    limit 100
),

stream as (
    select * from lead_in
    union all
    select * from {{ ref('int_slice_transactions') }}
    where occurred_at >= {{ first_day() }}
),

amounts as (
    select
        arrival_order,
        occurred_at,
        occurred_second,
        time_order,
        cast(amount_units as decimal(19, 0)) as units
    from stream
),

baselines as (
    select
        arrival_order,
        occurred_at,
        units,
        sum(units) over last_hundred as total,
        sum(units * units) over last_hundred as squares,
        occurred_second - lag(occurred_second, 100) over (order by time_order) as seconds_spanned
    from amounts
    window last_hundred as (order by time_order rows between 100 preceding and 1 preceding)
)

select
    arrival_order,
    cast(units * 100 - total as double)
    / nullif(sqrt(cast(100 * squares - total * total as double) * 100 / 99), 0) as amount_zscore
from baselines
where occurred_at >= {{ first_day() }} and seconds_spanned < {{ horizon_seconds() }}
