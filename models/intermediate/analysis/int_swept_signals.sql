{{ config(materialized='view') }}

with

sweeps as (
    select
        *,
        count(layouts) over (partition by signal_name) as own_rows
    from {{ ref('signal_sweeps') }}
    where {{ applies_to_layout() }}
)

select
    signal_name,
    direction,
    first_threshold,
    step,
    floor(round((last_threshold - first_threshold) / step, 6)) as last_step,
    bin_width
from sweeps
where layouts is not null or own_rows = 0
