select
    amount,
    {{ fraud_counts() }}
from {{ ref('mature_transactions') }}
where amount < 1
group by amount
