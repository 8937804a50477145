with

-- A file may have brought the same transaction first. The decision then belongs to that row.
served as (
    select
        ledger.*,
        coalesce(repeats.first_arrival_order, ledger.arrival_order) as first_arrival_order,
        row_number() over (partition by ledger.transaction_id order by ledger.arrival_order) as sighting
    from {{ ref('served_ledger') }} as ledger
    inner join {{ ref('readable_rows') }} as readable_rows on ledger.arrival_order = readable_rows.arrival_order
    left join {{ ref('repeated_rows') }} as repeats on ledger.arrival_order = repeats.arrival_order
    where not coalesce(repeats.is_conflict, false)
)

select
    first_arrival_order as arrival_order,
    action,
    decided_by,
    fraud_probability,
    anomaly_score,
    expected_loss,
    rules_fired,
    shadow_rules_fired,
    model_version,
    policy_version,
    'live' as split,
    reasons
from served
where sighting = 1
