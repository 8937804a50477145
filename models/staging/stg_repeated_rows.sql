{{ config(materialized='incremental', meta={'by_load': true}) }}

{% set first_order = first_new_order() %}

with

-- Of the earlier loads, only the ids are read in full.
sightings as (
    select
        arrival_order,
        {{ row_digest('transaction_id') }} as id_digest
    from {{ ref('transaction_ledger') }}
    {% if first_order %}
        where transaction_id in (
            select latest.transaction_id from {{ ref('transaction_ledger') }} as latest
            where latest.arrival_order >= {{ first_order }}
        )
    {% endif %}
),

repeated_ids as (
    select id_digest from sightings
    group by id_digest
    having count(*) > 1
),

readable_rows as (
    select * from {{ ref('stg_readable_rows') }}
    where arrival_order in (
        select sightings.arrival_order from sightings
        inner join repeated_ids on sightings.id_digest = repeated_ids.id_digest
    )
),

first_sightings as (
    select * from readable_rows
    where arrival_order in (
        select min(every.arrival_order) from readable_rows as every
        group by every.transaction_id
    )
),

repeats as (
    select
        later.arrival_order,
        later.counted_load_number as load_number,
        -- A row that shares nothing but the id is another payment, and its label or outcome says nothing of this one.
        case
            when
                later.occurred_at = first_sightings.occurred_at
                or later.amount = first_sightings.amount
                or later.account_id = first_sightings.account_id
                then later.is_fraud
        end as is_fraud,
        -- Nor does an earlier attempt under that id, which an export may list after it.
        case
            when
                later.occurred_at = first_sightings.occurred_at
                or (
                    later.occurred_at > first_sightings.occurred_at
                    and (later.amount = first_sightings.amount or later.account_id = first_sightings.account_id)
                )
                then later.payment_outcome
        end as payment_outcome,
        first_sightings.arrival_order as first_arrival_order,
        first_sightings.occurred_at as first_occurred_at,
        later.content_digest <> first_sightings.content_digest as is_conflict
    from readable_rows as later
    inner join first_sightings on later.transaction_id = first_sightings.transaction_id
    where later.arrival_order > first_sightings.arrival_order and later.arrival_order >= {{ first_order }}
)

{{ with_last_loads('repeats') }}
