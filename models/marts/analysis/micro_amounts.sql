select
    amount,
    {{ fraud_counts() }}
from {{ ref('int_daily_amounts') }}
where amount < 1
group by amount
