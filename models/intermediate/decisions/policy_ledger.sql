{{ config(materialized='incremental', full_refresh=false) }}

select
    policies.*,
    clock.now_at as first_used_at,
    '{{ invocation_id }}' as ledger_append_id
from {{ ref('int_policies') }} as policies
cross join {{ ref('int_clock') }} as clock
where {{ is_new('policies', ['policy_version']) }}
