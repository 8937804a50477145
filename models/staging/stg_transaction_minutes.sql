{{ config(materialized='incremental', meta={'by_load': true}) }}

with

minutes as (
    select
        {{ load_of('arrival_order') }} as stored_load_number,
        load_number,
        min(occurred_at) as first_occurred_at,
        max(occurred_at) as last_occurred_at,
        count(*) as transactions,
        bit_xor({{ row_digest('arrival_order') }}) as arrivals_digest,
        bit_xor({{ row_digest('arrival_order, occurred_at') }}) as digest
    from {{ ref('stg_transactions') }}
    where arrival_order >= {{ first_new_order() }}
    group by {{ load_of('arrival_order') }}, load_number, date_trunc('minute', occurred_at)
)

{{ with_last_loads('minutes', after=['stg_repeated_blocks']) }}
