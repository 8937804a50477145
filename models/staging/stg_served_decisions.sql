{{ config(materialized='incremental', meta={'by_load': true}) }}

{% set first_order = first_new_order('served') %}

with

sightings as (
    -- A file may have brought the same transaction first.
    select
        ledger.arrival_order as served_order,
        coalesce(repeats.first_arrival_order, ledger.arrival_order) as arrival_order
    from {{ ref('served_ledger') }} as ledger
    left join {{ ref('stg_repeated_rows') }} as repeats
        on ledger.arrival_order = repeats.arrival_order and repeats.arrival_order >= {{ first_order }}
    where ledger.arrival_order >= {{ first_order }} and not coalesce(repeats.is_conflict, false)

    union all

    -- Or it may be alone in having it as the layout now reads it.
    select
        ledger.arrival_order as served_order,
        transactions.arrival_order
    from {{ ref('stg_ledger_lines') }} as rejected
    inner join {{ ref('served_ledger') }} as ledger on rejected.arrival_order = ledger.arrival_order
    inner join {{ ref('stg_transactions') }} as transactions on ledger.transaction_id = transactions.transaction_id
    where
        rejected.load_kind = 'transactions'
        and rejected.reject_reason is not null
        and (ledger.arrival_order >= {{ first_order }} or transactions.arrival_order >= {{ first_new_order() }})
),

firsts as (
    select
        sightings.arrival_order,
        min(sightings.served_order) as served_order
    from sightings
    inner join {{ ref('stg_loads') }} as loads
        on {{ load_of('sightings.served_order') }} = loads.load_number and loads.load_kind = 'transactions'
    where loads.is_active
    group by sightings.arrival_order
),

served as (
    select
        firsts.arrival_order,
        transactions.occurred_at,
        ledger.load_number,
        ledger.{{ decision_columns() | join(', ledger.') }},
        'live' as split,
        ledger.reasons
    from firsts
    inner join {{ ref('served_ledger') }} as ledger on firsts.served_order = ledger.arrival_order
    inner join {{ ref('stg_transactions') }} as transactions on firsts.arrival_order = transactions.arrival_order
    where {{ is_new('firsts', ['arrival_order'], 'firsts') }}
)

{{ with_last_loads('served', after=['stg_repeated_blocks']) }}
