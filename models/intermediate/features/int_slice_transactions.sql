{{ config(materialized='ephemeral') }}

{% set chosen = layout() %}

with

transactions as (
    select
        arrival_order,
        occurred_at,
        {{ epoch_seconds('occurred_at') }} as occurred_second,
        -- Whole ten-thousandths add up exactly, so a sum does not depend on where the slice starts.
        cast(round(amount * 10000) as bigint) as amount_units,
        {% for name in chosen.shared | list + chosen.categories | list %}
            {{ adapter.quote(name) }},
        {% endfor %}
        account_id,
        counterparty_id,
        device_id,
        ip_address,
        coalesce(place, cast(floor(latitude) as string) || ' ' || cast(floor(longitude) as string)) as place,
        {{ unit_vector('latitude', 'longitude') }}
    from {{ ref('stg_transactions') }}
    where occurred_at >= {{ add_seconds(first_day(), -lookback_days() * 86400) }}
)

select
    *,
    occurred_second * 1000000000
    + row_number() over (partition by occurred_second order by occurred_at, arrival_order) as time_order
from transactions
