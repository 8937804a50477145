{{ config(materialized='incremental', meta={'by_load': true}) }}

with

blocks as (
    select
        arrival_order >> 5 as block_number,
        bit_or(cast(1 as bigint) << cast(arrival_order % 32 as integer)) as repeat_bits
    from {{ ref('stg_repeated_rows') }}
    where arrival_order >= {{ first_new_order() }}
    group by arrival_order >> 5
)

{{ with_last_loads('blocks', after=['stg_repeated_rows']) }}
