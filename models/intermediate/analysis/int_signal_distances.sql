{% set bin = 'floor(signals.signal_value / classes.bin_width)' %}

with

classes as (
    select
        signal_order,
        cast({{ count_where('is_fraud') }} as double) as fraud_rows,
        cast({{ count_where('not is_fraud') }} as double) as legit_rows,
        -- Any width gives the same result.
        greatest(stddev_samp(signal_value), 1e-9) / 256 as bin_width
    from {{ ref('int_sampled_values') }}
    group by signal_order
    having bool_or(is_fraud) and not bool_and(is_fraud)
),

counts as (
    select
        signals.signal_order,
        {{ bin }} as bin,
        {{ count_where('signals.is_fraud') }} as frauds,
        {{ count_where('not signals.is_fraud') }} as legits
    from {{ ref('int_sampled_values') }} as signals
    inner join classes on signals.signal_order = classes.signal_order
    group by signals.signal_order, {{ bin }}
),

bins as (
    select
        *,
        (sum(frauds) over so_far) - frauds as frauds_before,
        (sum(legits) over so_far) - legits as legits_before
    from counts
    window so_far as (partition by signal_order order by bin rows unbounded preceding)
),

-- A bin's rows are sorted only if the two distributions could be as far apart inside it as at the edge of some bin.
bounds as (
    select
        bins.*,
        greatest(
            (bins.frauds_before + bins.frauds) / classes.fraud_rows - bins.legits_before / classes.legit_rows,
            (bins.legits_before + bins.legits) / classes.legit_rows - bins.frauds_before / classes.fraud_rows
        ) >= max(abs(
            (bins.frauds_before + bins.frauds) / classes.fraud_rows
            - (bins.legits_before + bins.legits) / classes.legit_rows
        )) over (partition by bins.signal_order) as may_hold_the_peak
    from bins
    inner join classes on bins.signal_order = classes.signal_order
),

binned as (
    select
        signals.*,
        {{ bin }} as bin
    from {{ ref('int_sampled_values') }} as signals
    inner join classes on signals.signal_order = classes.signal_order
),

gaps as (
    select
        signals.signal_order,
        (bounds.frauds_before + {{ count_where('signals.is_fraud') }} over so_far) / classes.fraud_rows
        - (bounds.legits_before + {{ count_where('not signals.is_fraud') }} over so_far) / classes.legit_rows as gap,
        classes.legit_rows * classes.fraud_rows / (classes.legit_rows + classes.fraud_rows) as pairs
    from binned as signals
    inner join bounds on signals.signal_order = bounds.signal_order and signals.bin = bounds.bin
    inner join classes on bounds.signal_order = classes.signal_order
    where bounds.may_hold_the_peak
    window so_far as (partition by signals.signal_order, bounds.bin order by signals.signal_value)
)

select
    {{ signal_name('signal_order') }} as signal_name,
    max(abs(gap)) as ks_statistic,
    max(abs(gap)) * sqrt(max(pairs)) as scaled_ks
from gaps
group by signal_order
