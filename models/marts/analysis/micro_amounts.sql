select
    amount,
    {{ fraud_counts() }}
from {{ ref('int_mature_transactions') }}
where amount < 1
group by amount
