select
    members.ring_id,
    uses.attribute_kind,
    uses.attribute_value,
    uses.is_personal,
    count(*) as ring_accounts,
    uses.accounts - count(*) as other_accounts
from {{ ref('int_shared_attributes') }} as uses
inner join {{ ref('int_ring_accounts') }} as members on uses.account_id = members.account_id
group by members.ring_id, uses.attribute_kind, uses.attribute_value, uses.is_personal, uses.accounts
having count(*) > 1
