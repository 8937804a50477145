{{ config(materialized='ledger') }}

{% set earlier = stored('policy_ledger') %}

select
    policies.*,
    clock.now_at as first_used_at
from {{ ref('policies') }} as policies
cross join {{ ref('clock') }} as clock
{% if earlier %}
    where policies.policy_version not in (select earlier.policy_version from {{ earlier }} as earlier)
{% endif %}
