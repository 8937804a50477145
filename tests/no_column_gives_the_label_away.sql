-- A column that is filled in after the fraud is known makes a model that tests perfectly and is useless live.
-- Each row here is a signal or category that alone sorts the recent transactions almost without error.
{% set chosen = layout() %}
{% set signals = chosen.signals | list %}
{% set threshold = var('fraud_giveaway_threshold') %}
{% set recent_rows = 200000 %}

with

loads as (
    select
        load_number,
        sum(sum(row_count)) over (order by load_number desc) - sum(row_count) as later_rows
    from {{ ref('int_daily_volumes') }}
    where is_judged
    group by load_number
),

recent as (
    select
        arrival_order,
        is_fraud
    from {{ ref('int_mature_transactions') }}
    where
        load_number >= (
            select min(loads.load_number) from loads
            where loads.later_rows < {{ recent_rows }}
        )
    order by arrival_order desc
    limit {{ recent_rows }}
),

cells as (
    select
        recent.is_fraud,
        staged.*
    from {{ ref('stg_transactions') }} as staged
    inner join recent on staged.arrival_order = recent.arrival_order
),

fraud_ranges as (
    select
        {% for name in signals %}
            percentile_disc(0.02) within group (order by {{ adapter.quote(name) }}) as low_{{ loop.index }},
            percentile_disc(0.98) within group (order by {{ adapter.quote(name) }}) as high_{{ loop.index }},
        {% endfor %}
        count(*) as frauds
    from cells
    where is_fraud
),

-- A signal has five values here: missing, zero, and below, within or above the range of the frauds.
by_value as (
    select
        inputs.number,
        case inputs.number
            {% for name in signals %}
                {% set signal = 'cells.' ~ adapter.quote(name) %}
                when {{ loop.index0 }} then case
                    when {{ signal }} = 0 then 'zero'
                    when {{ signal }} < fraud_ranges.low_{{ loop.index }} then 'below'
                    when {{ signal }} > fraud_ranges.high_{{ loop.index }} then 'above'
                    when {{ signal }} is not null then 'within'
                end
            {% endfor %}
            {% for name in chosen.categories %}
                when {{ signals | length + loop.index0 }} then cells.{{ adapter.quote(name) }}
            {% endfor %}
            when -1 then ''
        end as input_value,
        cells.is_fraud
    from cells
    cross join fraud_ranges
    cross join {{ numbers(signals | length + chosen.categories | length) }} as inputs
),

value_counts as (
    select
        number,
        {{ count_where('is_fraud') }} as frauds,
        {{ count_where('not is_fraud') }} as legitimate,
        -- A value seen a few times predicts its own rows by construction, so all such values vote as one.
        case when count(*) >= 10 then concat('=', coalesce(input_value, '')) else 'rare' end as voter
    from by_value
    group by number, input_value
),

votes as (
    select
        number,
        sum(frauds) as frauds,
        sum(legitimate) as legitimate
    from value_counts
    group by number, voter
),

outcomes as (
    select
        number,
        sum(frauds) as frauds,
        sum(legitimate) as legitimate,
        sum(case when frauds > legitimate then frauds else 0 end) as caught,
        sum(case when frauds > legitimate then legitimate else 0 end) as false_alarms
    from votes
    group by number
)

select
    case number
        {% for name in signals + chosen.categories | list %}
            when {{ loop.index0 }} then {{ text(name) }}
        {% endfor %}
        when -1 then ''
    end as column_to_leave_out,
    frauds,
    caught,
    false_alarms
from outcomes
where
    {{ wilson_bound('caught', 'frauds', 'low') }} > {{ threshold }}
    and {{ wilson_bound('caught', 'caught + false_alarms', 'low') }} > {{ threshold }}
    and {{ wilson_bound('legitimate - false_alarms', 'legitimate', 'low') }} > {{ threshold }}
