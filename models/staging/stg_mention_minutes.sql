{{ config(materialized='incremental', meta={'by_load': true}) }}

{% set first_order = first_new_order() %}

with

mentions as (
    select
        'transactions' as load_kind,
        load_number,
        first_occurred_at as occurred_at,
        {{ row_digest('arrival_order, first_arrival_order, is_fraud, payment_outcome') }} as digest
    from {{ ref('stg_repeated_rows') }}
    where arrival_order >= {{ first_order }}

    union all

    select
        'served' as load_kind,
        load_number,
        occurred_at,
        {{ row_digest('arrival_order, load_number, action') }} as digest
    from {{ ref('stg_served_decisions') }}
    where load_number >= {{ first_new_load('served') }} or arrival_order >= {{ first_order }}

    union all

    select
        'labels' as load_kind,
        reports.load_number,
        transactions.occurred_at,
        {{ row_digest(
            'transactions.arrival_order, reports.report_order, reports.feed_name, reports.event_kind, '
            ~ 'reports.event_id, reports.is_fraud, reports.reported_at, reports.status, reports.amount'
        ) }} as digest
    from {{ ref('stg_label_reports') }} as reports
    inner join {{ ref('stg_reported_transactions') }} as transactions
        on reports.transaction_id = transactions.transaction_id
    where reports.report_order >= {{ first_new_order('labels') }} or transactions.arrival_order >= {{ first_order }}
),

minutes as (
    select
        load_kind,
        load_number,
        min(occurred_at) as first_occurred_at,
        bit_xor(digest) as digest
    from mentions
    group by load_kind, load_number, date_trunc('minute', occurred_at)
)

{{ with_last_loads('minutes', after=['stg_served_decisions', 'stg_reported_transactions']) }}
