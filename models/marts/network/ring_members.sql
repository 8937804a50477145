select
    members.ring_id,
    rings.ring_rank,
    rings.is_suspicious,
    members.account_id,
    members.known_frauds > 0 as is_flagged,
    members.transactions,
    members.amount,
    members.known_frauds,
    members.known_fraud_amount,
    members.exposure,
    members.first_seen_at,
    members.last_seen_at
from {{ ref('int_ring_accounts') }} as members
inner join {{ ref('rings') }} as rings on members.ring_id = rings.ring_id
