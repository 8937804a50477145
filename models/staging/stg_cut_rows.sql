with

loads as (
    select * from {{ ref('stg_loads') }}
    where is_active and load_kind = 'transactions' and open_line is not null
),

ends as (
    select loads.load_number * {{ 2 ** 32 }} + loads.open_line - lines_back.number as arrival_order
    from loads
    cross join {{ numbers(2) }} as lines_back
),

end_ids as (
    select transaction_id from {{ ref('transaction_ledger') }}
    where arrival_order in (select ends.arrival_order from ends)
),

-- Only the rows with the id of an open line or of the line before, and the rows that follow them.
wanted as (
    select sightings.arrival_order + lines_on.number as arrival_order
    from {{ ref('transaction_ledger') }} as sightings
    cross join {{ numbers(2) }} as lines_on
    where sightings.transaction_id in (select end_ids.transaction_id from end_ids)
),

ledger as (
    select
        arrival_order,
        load_number,
        line_number,
        transaction_id,
        content_digest,
        happened_at as occurred_at,
        amount
    from {{ ref('stg_ledger_lines') }}
    where
        load_kind = 'transactions'
        and is_active
        and reject_reason is null
        and arrival_order in (select wanted.arrival_order from wanted)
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
