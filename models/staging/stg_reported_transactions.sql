{{ config(materialized='incremental', meta={'by_load': true}) }}

with

unmatched as (
    select reports.transaction_id from {{ ref('stg_label_reports') }} as reports
    where {{ is_new('reports', ['transaction_id']) }}
),

reported as (
    select
        transaction_id,
        arrival_order,
        load_number,
        occurred_at,
        cast(occurred_local_at as date) as occurred_on,
        amount,
        account_id,
        payment_network
    from {{ ref('stg_transactions') }}
    where transaction_id in (select unmatched.transaction_id from unmatched)
)

{{ with_last_loads('reported', after=['stg_repeated_blocks']) }}
