with

readable_rows as (
    select * from {{ ref('stg_readable_rows') }}
    where {{ row_digest('transaction_id') }} in (select repeats.id_digest from {{ ref('stg_repeated_ids') }} as repeats)
),

first_sightings as (
    select
        transaction_id,
        min(arrival_order) as arrival_order,
        {% for name in ['occurred_at', 'amount', 'account_id'] %}
            min_by({{ name }}, arrival_order) as {{ name }},
        {% endfor %}
        min_by(content_digest, arrival_order) as content_digest
    from readable_rows
    group by transaction_id
    having count(*) > 1
)

select
    readable_rows.arrival_order,
    readable_rows.counted_load_number as load_number,
    -- A row that shares nothing but the id is another payment, and its label or outcome says nothing of this one.
    case
        when
            readable_rows.occurred_at = first_sightings.occurred_at
            or readable_rows.amount = first_sightings.amount
            or readable_rows.account_id = first_sightings.account_id
            then readable_rows.is_fraud
    end as is_fraud,
    -- Nor does an earlier attempt under that id, which an export may list after it.
    case
        when
            readable_rows.occurred_at = first_sightings.occurred_at
            or (
                readable_rows.occurred_at > first_sightings.occurred_at
                and (
                    readable_rows.amount = first_sightings.amount
                    or readable_rows.account_id = first_sightings.account_id
                )
            )
            then readable_rows.payment_outcome
    end as payment_outcome,
    first_sightings.arrival_order as first_arrival_order,
    readable_rows.content_digest <> first_sightings.content_digest as is_conflict
from readable_rows
inner join first_sightings on readable_rows.transaction_id = first_sightings.transaction_id
where readable_rows.arrival_order > first_sightings.arrival_order
