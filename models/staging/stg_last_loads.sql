{{ config(materialized='view', post_hook='{{ forget_changed_loads() }}') }}

with

loads as (
    select * from {{ ref('stg_loads') }}
),

-- A load's rows never change. Which of them count, and as what, depends on these alone.
exceptions as (
    select {{ row_digest('load_kind, load_number, load_revision, is_active') }} as digest from loads
    where not is_active or load_revision > 0
    union all
    select {{ row_digest('load_kind, arrival_order, load_number') }} as digest from {{ ref('stg_kept_rows') }}
    union all
    select {{ row_digest('arrival_order') }} as digest from {{ ref('stg_cut_rows') }}
    union all
    -- Hashed, because the digests that those models hold must also go if a new engine hashes differently.
    select {{ row_digest(text(project_digest())) }} as digest
)

select
    {% for kind in ['transactions', 'labels'] %}
        coalesce(max(case when load_kind = '{{ kind }}' then load_number end), 0) as through_{{ kind }},
    {% endfor %}
    (select coalesce(max(served.load_number), 0) from {{ ref('served_ledger') }} as served) as through_served,
    (select bit_xor(exceptions.digest) from exceptions) as loads_digest
from loads
