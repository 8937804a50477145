{{ config(materialized='view') }}

with

wanted as (
    select
        transactions.arrival_order,
        versions.model_version,
        {{ split_of('transactions', 'versions') }} as split
    from {{ ref('int_labelled_transactions') }} as transactions
    cross join {{ ref('int_standing_models') }} as versions
    left join {{ ref('int_undecided_rows') }} as undecided on transactions.arrival_order = undecided.arrival_order
    where
        versions.model_version in (select scoring.model_version from {{ ref('int_scoring_versions') }} as scoring)
        and (undecided.arrival_order is not null or transactions.occurred_at >= versions.validation_starts_at)
)

select
    features.*,
    wanted.model_version,
    wanted.split
from wanted
inner join {{ ref('int_features') }} as features on wanted.arrival_order = features.arrival_order
where not exists (
    select 1 from {{ source('fraud_history', 'prediction_ledger') }} as scored
    where scored.arrival_order = wanted.arrival_order and scored.model_version = wanted.model_version
)
