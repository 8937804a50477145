{{ config(materialized='incremental') }}

with

-- Should a new engine hash differently, no load's digest is found here, and all are looked at again.
loads as (
    select
        *,
        {{ row_digest('load_id, load_number, load_revision') }} as load_digest
    from {{ ref('stg_loads') }}
    where load_kind = 'transactions' and is_complete
),

new_loads as (
    select loads.* from loads
    where {{ is_new('loads', ['load_digest']) }}
),

{% for name in ['loads', 'new_loads'] %}
    ids_of_{{ name }} as (
        select {{ row_digest('ledger.transaction_id') }} as id_digest
        from {{ ref('transaction_ledger') }} as ledger
        inner join {{ name }} on {{ is_of_load('ledger', name, 'transactions') }}
        where ledger.transaction_id is not null
    ),
{% endfor %}

repeated as (
    select id_digest from ids_of_loads
    {% if is_incremental() %}
        where id_digest in (select ids_of_new_loads.id_digest from ids_of_new_loads)
    {% endif %}
    group by id_digest
    having count(*) > 1
)

select
    id_digest,
    null as load_digest,
    '{{ invocation_id }}' as ledger_append_id
from repeated
where {{ is_new('repeated', ['id_digest']) }}

union all

select
    null as id_digest,
    load_digest,
    '{{ invocation_id }}' as ledger_append_id
from new_loads
