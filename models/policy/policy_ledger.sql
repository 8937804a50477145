{{ config(materialized='ledger') }}

select
    policies.*,
    clock.now_at as first_used_at
from {{ ref('policies') }} as policies
cross join {{ ref('clock') }} as clock
where {{ is_new_to('policy_ledger', 'policies', ['policy_version']) }}
