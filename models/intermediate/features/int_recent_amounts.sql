{% set due = due_days() %}

with

-- These windows run over all transactions as one stream, so they are given no more than they need.
lead_in as (
    select keyed.*
    from {{ ref('int_keyed_transactions') }} as keyed
    cross join {{ ref('int_due_days') }} as due
    where keyed.feature_date between {{ due.first_date }} - {{ var('fraud_horizon_days') }} and {{ due.first_date }} - 1
    order by keyed._time_order desc
    limit 100
),

stream as (
    select * from lead_in
    union all
    select keyed.*
    from {{ ref('int_keyed_transactions') }} as keyed
    inner join {{ ref('int_due_days') }} as due on keyed.feature_date >= {{ due.first_date }}
),

amounts as (
    select
        arrival_order,
        _second,
        _time_order,
        cast(_amount_units as decimal(19, 0)) as units
    from stream
),

baselines as (
    select
        arrival_order,
        sum(units) over last_hundred as _recent_units,
        sum(units * units) over last_hundred as _recent_squares,
        _second - lag(_second, 100) over (order by _time_order) as seconds_spanned
    from amounts
    window last_hundred as (order by _time_order rows between 100 preceding and 1 preceding)
)

select
    arrival_order,
    _recent_units,
    _recent_squares
from baselines
where seconds_spanned < {{ horizon_seconds() }}
