{{ config(materialized='view') }}

{% set chosen = layout() %}

select
    readable_rows.arrival_order,
    readable_rows.counted_load_number as load_number,
    readable_rows.transaction_id,
    readable_rows.occurred_at,
    {{ local_time('readable_rows.occurred_at') }} as occurred_local_at,
    not coalesce(readable_rows.is_bare_date or readable_rows.is_in_load_of_dates, false) as has_clock_time,
    readable_rows.amount,
    readable_rows.currency,
    coalesce(readable_rows.unconverted_amount, readable_rows.amount) as unconverted_amount,
    readable_rows.payment_outcome,
    readable_rows.payment_network,
    readable_rows.account_id,
    readable_rows.counterparty_id,
    readable_rows.device_id,
    readable_rows.ip_address,
    readable_rows.place,
    readable_rows.latitude,
    readable_rows.longitude,
    {% for name in chosen.shared | list + chosen.categories | list + chosen.signals | list %}
        readable_rows.{{ adapter.quote(name) }},
    {% endfor %}
    readable_rows.content_digest,
    readable_rows.is_fraud as file_label
from {{ ref('stg_readable_rows') }} as readable_rows
anti join {{ ref('stg_repeated_blocks') }} as repeats
    on
        repeats.repeat_bits > 0
        and (readable_rows.arrival_order >> 5) = repeats.block_number
        and (repeats.repeat_bits >> cast(readable_rows.arrival_order % 32 as integer)) % 2 = 1
