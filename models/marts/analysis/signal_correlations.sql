{#- Pairs grow with the square of the signals, so a very wide layout gets its first 49 and the amount. -#}
{% set names = analysed_signals() %}
{% set orders = (range(1, names | length) | list)[:49] + [names | length] %}

with

-- Frauds are thinned like the legitimate rows here, or they would weigh too much.
even_sample as (
    select * from {{ ref('int_distribution_sample') }}
    where is_in_even_sample
),

totals as (
    select
        count(*) as rows_used,
        bool_or(is_sampled) as is_sampled
    from even_sample
),

correlations as (
    {{ pair_correlations('even_sample', orders) }}
),

signals as (
    select listed.* from (
        values
        {% for name in names %}
            ({{ loop.index }}, {{ text(name) }}){{ ',' if not loop.last }}
        {% endfor %}
    ) as listed (signal_order, signal_name)
)

select
    x_signals.signal_name as x_signal,
    y_signals.signal_name as y_signal,
    correlations.x_order,
    correlations.y_order,
    correlations.correlation,
    totals.rows_used,
    totals.is_sampled
from correlations
inner join signals as x_signals on correlations.x_order = x_signals.signal_order
inner join signals as y_signals on correlations.y_order = y_signals.signal_order
cross join totals
where totals.rows_used > 0
