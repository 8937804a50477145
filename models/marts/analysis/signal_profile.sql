with

profiles as (
    select
        signal_order,
        is_fraud,
        cast(round(count(*) * max(weight)) as bigint) as transactions,
        count(*) as rows_used,
        max(weight) > 1 as is_sampled,
        -- Rounding noise in a constant signal would otherwise pass for a perfect separation of the classes.
        least(greatest(avg(signal_value), min(signal_value)), max(signal_value)) as mean_value,
        stddev_samp(signal_value) * sign(max(signal_value) - min(signal_value)) as stddev_value,
        min(signal_value) as min_value,
        {% for name in ['q1_value', 'median_value', 'q3_value'] %}
            {{ quantile('signal_value', [0.25, 0.5, 0.75], loop.index) }} as {{ name }},
        {% endfor %}
        max(signal_value) as max_value
    from {{ ref('int_sampled_values') }}
    group by signal_order, is_fraud
)

select
    {{ signal_name('signal_order') }} as signal_name,
    *
from profiles
