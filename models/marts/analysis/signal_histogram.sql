with

binned as (
    select
        signals.signal_name,
        round(floor(signals.signal_value / sweeps.bin_width + 0.5) * sweeps.bin_width, 6) as bin_center,
        sweeps.bin_width,
        signals.is_fraud,
        signals.amount
    from {{ ref('int_swept_values') }} as signals
    inner join {{ ref('int_swept_signals') }} as sweeps on signals.signal_name = sweeps.signal_name
    where signals.signal_value is not null
)

select
    signal_name,
    bin_center,
    bin_width,
    {{ fraud_counts() }},
    avg(case when is_fraud then amount end) as mean_fraud_amount
from binned
group by signal_name, bin_center, bin_width
