{{ config(materialized='incremental', incremental_strategy=append_days(), meta={'days': 'int_analysis_days'}) }}

with

nearest as (
    select
        signals.*,
        sweeps.first_threshold,
        sweeps.step,
        round(floor(signals.signal_value / sweeps.bin_width + 0.5) * sweeps.bin_width, 6) as bin_center,
        least(greatest(
            round((signals.signal_value - sweeps.first_threshold) / sweeps.step), 0
        ), sweeps.last_step) as nearest_step
    from {{ ref('int_swept_values') }} as signals
    inner join {{ ref('int_swept_signals') }} as sweeps on signals.signal_name = sweeps.signal_name
    where {{ lacks_day('signals.occurred_on', 'int_analysis_days', 'signals.occurred_at') }}
),

-- A value lies on a step, or half a step to one side. So rows are counted once, not once per threshold.
positions as (
    select
        *,
        nearest_step + sign(signal_value - {{ sweep_threshold('nearest_step') }}) / 2 as step_position
    from nearest
)

select
    positions.signal_name,
    positions.bin_center,
    positions.step_position,
    positions.is_fraud,
    count(*) as row_count,
    sum(positions.amount) as amount,
    days.day_digest,
    days.occurred_on
from positions
inner join {{ ref('int_analysis_days') }} as days on positions.occurred_on = days.occurred_on
group by
    positions.signal_name, positions.bin_center, positions.step_position, positions.is_fraud, days.day_digest,
    days.occurred_on
