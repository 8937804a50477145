{{ config(materialized='view') }}

select ledger.*  -- noqa: AM04
from {{ ref('transaction_ledger') }} as ledger
where
    ledger.reject_reason is null
    and ledger.load_number in (
        select loads.load_number from {{ ref('loads') }} as loads
        where loads.is_active and loads.load_kind = 'transactions'
    )
