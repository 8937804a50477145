with

readable_rows as (
    select * from {{ ref('readable_rows') }}
),

first_sightings as (
    select
        transaction_id,
        min(arrival_order) as arrival_order,
        min_by(content_digest, arrival_order) as content_digest
    from readable_rows
    group by transaction_id
    having count(*) > 1
)

select
    readable_rows.arrival_order,
    readable_rows.is_fraud,
    first_sightings.arrival_order as first_arrival_order,
    readable_rows.content_digest <> first_sightings.content_digest as is_conflict
from readable_rows
inner join first_sightings on readable_rows.transaction_id = first_sightings.transaction_id
where readable_rows.arrival_order > first_sightings.arrival_order
