{{ config(materialized='incremental', meta={'by_load': true}) }}

{% set first_order = first_new_order() %}

with

firsts as (
    select min(every.arrival_order) as arrival_order
    from {{ ref('stg_readable_rows') }} as every
    {% if first_order %}
        where every.transaction_id in (
            select latest.transaction_id from {{ ref('stg_readable_rows') }} as latest
            where latest.arrival_order >= {{ first_order }}
        )
    {% endif %}
    group by every.transaction_id
    having count(*) > 1
),

first_sightings as (
    select * from {{ ref('stg_readable_rows') }}
    where arrival_order in (select firsts.arrival_order from firsts)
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
    from {{ ref('stg_readable_rows') }} as later
    inner join first_sightings on later.transaction_id = first_sightings.transaction_id
    where later.arrival_order > first_sightings.arrival_order and later.arrival_order >= {{ first_order }}
)

{{ with_last_loads('repeats') }}
