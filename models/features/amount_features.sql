{{ config(materialized='ephemeral') }}

with

amounts as (
    select
        arrival_order,
        occurred_at,
        time_order,
        cast(amount_units as decimal(19, 0)) as units
    from {{ ref('slice_transactions') }}
),

baselines as (
    select
        arrival_order,
        occurred_at,
        units,
        least(count(*) over horizon, 100) as compared,
        {% for name, term in [('total', 'units'), ('squares', 'units * units')] %}
            case
                when count(*) over horizon < 100 then sum({{ term }}) over horizon
                else sum({{ term }}) over last_hundred
            end as {{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    from amounts
    window
        horizon as {{ earlier(horizon_seconds()) }},
        last_hundred as (order by time_order rows between 100 preceding and 1 preceding)
)

select
    arrival_order,
    cast(units * compared - total as double)
    / nullif(sqrt({{ ratio('compared * squares - total * total', 'compared - 1') }} * compared), 0) as amount_zscore
from baselines
where occurred_at >= {{ first_day() }}
