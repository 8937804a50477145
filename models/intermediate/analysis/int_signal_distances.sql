{% set bin = 'floor(signals.signal_value / classes.bin_width)' %}

with

classes as (
    select
        signal_order,
        {{ count_where('is_fraud') }} as fraud_rows,
        {{ count_where('not is_fraud') }} as legit_rows,
        -- Any width gives the same result. This one leaves few rows in the bins that have a fraud.
        greatest(stddev_samp(signal_value), 1e-9) / 2048 as bin_width
    from {{ ref('int_sampled_values') }}
    group by signal_order
    having bool_or(is_fraud) and not bool_and(is_fraud)
),

fraud_bins as (
    select distinct
        signals.signal_order,
        {{ bin }} as bin
    from {{ ref('int_sampled_values') }} as signals
    inner join classes on signals.signal_order = classes.signal_order
    where signals.is_fraud
),

-- The two distributions are furthest apart at a fraud or just before one. So a bin with no fraud can be
-- counted whole, which is exact and leaves few rows to sort.
steps as (
    select
        signals.signal_order,
        {{ bin }} as bin,
        case when fraud_bins.bin is not null then signals.signal_value end as exact_value,
        count(*) as step_rows,
        {{ count_where('signals.is_fraud') }} as step_frauds
    from {{ ref('int_sampled_values') }} as signals
    inner join classes on signals.signal_order = classes.signal_order
    left join fraud_bins on signals.signal_order = fraud_bins.signal_order and {{ bin }} = fraud_bins.bin
    group by signals.signal_order, {{ bin }}, case when fraud_bins.bin is not null then signals.signal_value end
),

cumulated as (
    select
        signal_order,
        sum(step_rows) over up_to_here as rows_so_far,
        sum(step_frauds) over up_to_here as frauds_so_far
    from steps
    window up_to_here as (partition by signal_order order by bin, exact_value rows unbounded preceding)
),

distances as (
    select
        cumulated.signal_order,
        max(abs(
            {{ ratio('cumulated.frauds_so_far', 'classes.fraud_rows') }}
            - {{ ratio('cumulated.rows_so_far - cumulated.frauds_so_far', 'classes.legit_rows') }}
        )) as ks_statistic,
        max({{ ratio('classes.legit_rows * classes.fraud_rows', 'classes.legit_rows + classes.fraud_rows') }}) as pairs
    from cumulated
    inner join classes on cumulated.signal_order = classes.signal_order
    group by cumulated.signal_order
)

select
    {{ signal_name('signal_order') }} as signal_name,
    ks_statistic,
    ks_statistic * sqrt(pairs) as scaled_ks
from distances
