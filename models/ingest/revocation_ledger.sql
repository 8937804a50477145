{{ config(materialized='incremental', full_refresh=false) }}
-- depends_on: {{ source('fraud_history', 'transaction_ledger') }} {{ source('fraud_history', 'label_ledger') }}

with

requests as (
    select
        cast(null as string) as load_id,
        false as is_revoked
    {% for load_id, is_revoked in revocation_requests().items() %}
        union all
        select
            {{ text(load_id) }} as load_id,
            {{ is_revoked | lower }} as is_revoked
    {% endfor %}
),

earlier as (
    {% if is_incremental() %}
        select
            load_id,
            max_by(is_revoked, revocation_number) as is_revoked,
            max(revocation_number) as revocation_number
        from {{ this }}
        group by load_id
    {% else %}
        select
            load_id,
            false as is_revoked,
            0 as revocation_number
        from requests
    {% endif %}
)

select
    requests.load_id,
    coalesce(earlier.revocation_number, 0) + 1 as revocation_number,
    requests.is_revoked,
    {{ add_seconds("timestamp '1970-01-01 00:00:00'", run_started_at.timestamp() | int) }} as requested_at,
    '{{ invocation_id }}' as ledger_append_id
from requests
left join earlier on requests.load_id = earlier.load_id
where requests.load_id is not null and requests.is_revoked <> coalesce(earlier.is_revoked, false)
