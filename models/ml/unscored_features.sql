{{ config(materialized='view') }}

with

wanted as (
    select
        transactions.arrival_order,
        versions.model_version,
        {{ split_of('transactions', 'versions') }} as split
    from {{ ref('labelled_transactions') }} as transactions
    cross join {{ ref('standing_models') }} as versions
    left join {{ ref('undecided_rows') }} as undecided on transactions.arrival_order = undecided.arrival_order
    where
        versions.model_version in (select scoring.model_version from {{ ref('scoring_versions') }} as scoring)
        and (undecided.arrival_order is not null or transactions.occurred_at >= versions.validation_starts_at)
)

select
    features.*,
    wanted.model_version,
    wanted.split
from wanted
inner join {{ ref('features') }} as features on wanted.arrival_order = features.arrival_order
where {{ is_new_to('prediction_ledger', 'wanted', ['arrival_order', 'model_version']) }}
