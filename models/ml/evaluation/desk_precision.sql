select
    model_version,
    detector,
    split,
    sum(case when unit = 'transaction' then reviews * fraud_share end)
    / sum(case when unit = 'transaction' then reviews end) as precision_at_capacity,
    sum(case when unit = 'account' and has_account then reviews * fraud_share end)
    / sum(case when unit = 'account' and has_account then reviews end) as card_precision_at_capacity
from {{ ref('desk_places') }}
group by model_version, detector, split
