{{ config(materialized='view') }}

select
    ledger.*,
    coalesce(kept.load_number, ledger.load_number) as counted_load_number,
    loads.has_only_dates as is_in_load_of_dates
from {{ ref('transaction_ledger') }} as ledger
inner join {{ ref('stg_loads') }} as loads on {{ is_of_load('ledger', 'loads', 'transactions') }}
left join {{ ref('stg_kept_rows') }} as kept
    on ledger.arrival_order = kept.arrival_order and kept.load_kind = 'transactions'
anti join {{ ref('stg_cut_rows') }} as cut_rows on ledger.arrival_order = cut_rows.arrival_order
where (loads.is_active or kept.load_number is not null) and ledger.reject_reason is null
