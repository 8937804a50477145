{#- Pairs grow with the square of the signals, so a very wide layout gets its first 49 and the amount. -#}
{% set names = analysed_signals() %}
{% set orders = range(1, names | length) | list %}
{% set pairs = [] %}
{% for y in orders[:49] + [names | length] %}
    {% for x in orders[:49] if x < y %}
        {% do pairs.append((x, y)) %}
    {% endfor %}
{% endfor %}

with

-- Frauds are thinned like the legitimate rows here, or they would weigh too much.
correlations as (
    select
        {% for x, y in pairs %}
            case
                when min(signal_{{ x }}) < max(signal_{{ x }}) and min(signal_{{ y }}) < max(signal_{{ y }})
                    then corr(signal_{{ x }}, signal_{{ y }})
            end as pair_{{ x }}_{{ y }},
        {% endfor %}
        count(*) as rows_used,
        bool_or(is_sampled) as is_sampled
    from {{ ref('distribution_sample') }}
    where is_in_even_sample
),

signals as (
    select * from (
        values
        {% for name in names %}
            ({{ loop.index }}, {{ text(name) }}){{ ',' if not loop.last }}
        {% endfor %}
    ) as listed (signal_order, signal_name)
    where signal_order < 50 or signal_name = 'amount'
)

select
    x_signals.signal_name as x_signal,
    y_signals.signal_name as y_signal,
    x_signals.signal_order as x_order,
    y_signals.signal_order as y_order,
    nullif(case x_signals.signal_order * 10000 + y_signals.signal_order
        {% for x, y in pairs %}
            when {{ x * 10000 + y }} then correlations.pair_{{ x }}_{{ y }}
        {% else %}
            when 0 then cast(null as double)
        {% endfor %}
    end, cast('NaN' as double)) as correlation,
    correlations.rows_used,
    correlations.is_sampled
from signals as x_signals
inner join signals as y_signals on x_signals.signal_order < y_signals.signal_order
cross join correlations
where correlations.rows_used > 0
