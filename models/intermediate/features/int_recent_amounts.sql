{% set due = due_days() %}

with

{% set columns = 'inputs.arrival_order, inputs.occurred_at, inputs._second, inputs._amount_units' %}
-- These windows run over all transactions as one stream, so they are given no more than they need.
lead_in as (
    select {{ columns }}
    from {{ ref('int_feature_inputs') }} as inputs
    inner join {{ ref('int_due_days') }} as due on inputs.occurred_at < {{ due.first_date }}
    order by inputs.occurred_at desc, inputs.arrival_order desc
    limit 100
),

stream as (
    select * from lead_in
    union all
    select {{ columns }}
    from {{ ref('int_feature_inputs') }} as inputs
    inner join {{ ref('int_due_days') }} as due on inputs.occurred_at >= {{ due.first_date }}
),

amounts as (
    select
        *,
        cast(_amount_units as decimal(19, 0)) as units
    from stream
),

baselines as (
    select
        arrival_order,
        sum(units) over last_hundred as _recent_units,
        sum(units * units) over last_hundred as _recent_squares,
        _second - lag(_second, 100) over (order by occurred_at, arrival_order) as seconds_spanned
    from amounts
    window last_hundred as (order by occurred_at, arrival_order rows between 100 preceding and 1 preceding)
)

select
    arrival_order,
    _recent_units,
    _recent_squares
from baselines
where seconds_spanned < {{ horizon_seconds() }}
