{{ config(materialized='view') }}

select
    ledger.*,
    loads.has_only_dates as is_in_load_of_dates
from {{ ref('transaction_ledger') }} as ledger
inner join {{ ref('stg_loads') }} as loads on ledger.load_number = loads.load_number
where
    loads.is_active
    and loads.load_kind = 'transactions'
    and ledger.reject_reason is null
    and not exists (
        select 1 from {{ ref('stg_cut_rows') }} as cut_rows
        where cut_rows.arrival_order = ledger.arrival_order
    )
