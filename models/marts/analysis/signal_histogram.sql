select
    binned.signal_name,
    binned.bin_center,
    sweeps.bin_width,
    {{ fraud_counts() }},
    sum(case when binned.is_fraud then binned.amount end)
    / sum(case when binned.is_fraud then binned.row_count end) as mean_fraud_amount
from {{ ref('int_daily_sweeps') }} as binned
inner join {{ ref('int_swept_signals') }} as sweeps on binned.signal_name = sweeps.signal_name
where binned.bin_center is not null
group by binned.signal_name, binned.bin_center, sweeps.bin_width
