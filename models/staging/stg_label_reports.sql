{{ config(materialized='view') }}

select
    ledger.arrival_order as report_order,
    ledger.load_number,
    ledger.transaction_id,
    ledger.is_fraud,
    ledger.reported_at
from {{ ref('label_ledger') }} as ledger
where
    ledger.reject_reason is null
    and ledger.load_number in (
        select loads.load_number from {{ ref('stg_loads') }} as loads
        where loads.is_active and loads.load_kind = 'labels'
    )
