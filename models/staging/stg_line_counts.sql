{{ config(materialized='incremental', meta={'by_load': true}) }}

{% set first_load = first_new_load() %}

with

ledger_lines as (
    select
        ledger_lines.load_kind,
        coalesce(kept.load_number, ledger_lines.load_number) as load_number,
        coalesce(ledger_lines.noted_rows, 1) as row_count,
        ledger_lines.amount,
        ledger_lines.is_fraud,
        ledger_lines.currency,
        ledger_lines.currency_sign,
        case
            when ledger_lines.reject_kind in ('known', 'left_out') then ledger_lines.reject_kind
            when ledger_lines.reject_kind is not null then 'rejected'
            when ledger_lines.is_active and (repeats.is_conflict or cuts.arrival_order is not null) then 'rejected'
            when repeats.arrival_order is not null then 'known'
            else 'loaded'
        end as outcome,
        kept.load_number is not null as is_kept
    from {{ ref('stg_ledger_lines') }} as ledger_lines
    left join {{ ref('stg_kept_rows') }} as kept
        on ledger_lines.load_kind = kept.load_kind and ledger_lines.arrival_order = kept.arrival_order
    left join {{ ref('stg_repeated_rows') }} as repeats
        on
            ledger_lines.load_kind = 'transactions'
            and ledger_lines.arrival_order = repeats.arrival_order
            and repeats.load_number >= {{ first_load }}
    left join {{ ref('stg_cut_rows') }} as cuts
        on ledger_lines.load_kind = 'transactions' and ledger_lines.arrival_order = cuts.arrival_order
    inner join {{ ref('stg_loads') }} as loads
        on ledger_lines.load_kind = loads.load_kind and ledger_lines.load_number = loads.load_number
    where loads.load_number >= if(loads.load_kind = 'labels', {{ first_new_load('labels') }}, {{ first_load }})
),

counts as (
    select
        load_kind,
        load_number,
        {{ count_where("outcome = 'loaded'") }} as rows_loaded,
        -- A row that it keeps from a load that was taken back is among those that it noted as known.
        sum(if(outcome = 'known', row_count, 0) - if(is_kept, 1, 0)) as rows_already_known,
        sum(if(outcome = 'left_out', row_count, 0)) as rows_left_out,
        {{ count_where("outcome = 'rejected'") }} as rows_rejected,
        {{ count_where("outcome = 'loaded' and is_fraud is null and load_kind = 'transactions'") }}
            as rows_without_label,
        -- Summed as a decimal, so the total does not depend on the order of the rows.
        sum(case when outcome = 'loaded' then cast(amount as decimal(18, 4)) end) as amount_loaded,
        max(case when outcome = 'loaded' then currency end) as currency,
        max(case when outcome = 'loaded' then currency_sign end) as currency_sign
    from ledger_lines
    group by load_kind, load_number
)

{{ with_last_loads('counts', after=['stg_repeated_rows']) }}
