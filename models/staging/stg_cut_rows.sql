with

loads as (
    select * from {{ ref('stg_loads') }}
    where is_active and load_kind = 'transactions' and open_line is not null
),

-- No row at all where no load has an open line, so that the ledger is not read.
earliest as (
    select cast(min(load_number) as bigint) << 32 as first_order from loads
    having count(*) > 0
),

ledger as (
    select
        ledger_lines.arrival_order,
        ledger_lines.load_number,
        ledger_lines.line_number,
        ledger_lines.transaction_id,
        ledger_lines.content_digest,
        ledger_lines.happened_at as occurred_at,
        ledger_lines.amount
    from {{ ref('stg_ledger_lines') }} as ledger_lines
    inner join earliest on ledger_lines.arrival_order >= earliest.first_order
    where ledger_lines.load_kind = 'transactions' and ledger_lines.is_active and ledger_lines.reject_reason is null
),

open_rows as (
    select
        ledger.*,
        loads.open_field
    from ledger
    inner join loads on ledger.load_number = loads.load_number and ledger.line_number = loads.open_line
),

later_rows as (
    select
        open_rows.arrival_order as open_order,
        ledger.*
    from open_rows
    inner join ledger on open_rows.transaction_id = ledger.transaction_id
    where ledger.load_number > open_rows.load_number

    union all

    -- The cut may have changed the id. The whole file then has the row on the same line, after the same row.
    select
        open_rows.arrival_order as open_order,
        ledger.*
    from open_rows
    inner join ledger as line_before on open_rows.arrival_order - 1 = line_before.arrival_order
    inner join ledger as again
        on line_before.transaction_id = again.transaction_id and line_before.line_number = again.line_number
    inner join ledger on again.arrival_order + 1 = ledger.arrival_order
    where
        again.load_number > open_rows.load_number
        and {{ "open_rows.open_field = 'transaction_id'" if layout().id else 'true' }}
)

select
    open_rows.arrival_order,
    min(later_rows.arrival_order) as whole_arrival_order
from open_rows
inner join later_rows on open_rows.arrival_order = later_rows.open_order
where
    (open_rows.open_field = 'occurred_at' or open_rows.occurred_at = later_rows.occurred_at)
    and (open_rows.open_field = 'amount' or open_rows.amount = later_rows.amount)
    and open_rows.open_field <> 'is_fraud'
group by open_rows.arrival_order
-- A later file with the very same row shows that it was whole.
having not bool_or(
    open_rows.transaction_id = later_rows.transaction_id and open_rows.content_digest = later_rows.content_digest
)
