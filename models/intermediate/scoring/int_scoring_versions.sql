with

versions as (
    select model_version from {{ ref('int_standing_models') }}
    where can_decide
),

promoted as (
    select max(model_version) as model_version
    from versions
    where model_version in (
        select promotions.model_version from {{ source('fraud_history', 'promotion_ledger') }} as promotions
    )
),

roles as (
    select
        versions.model_version,
        coalesce(promoted.model_version, max(versions.model_version) over ()) as incumbent_version,
        row_number() over (order by versions.model_version desc) as newness
    from versions
    cross join promoted
)

-- Two challengers run at once, so that a retraining does not cut off the one still gathering evidence.
select
    model_version,
    model_version = incumbent_version as is_incumbent,
    model_version > incumbent_version as is_challenger
from roles
where
    model_version in (incumbent_version, {{ var('fraud_model_version') }})
    or (model_version > incumbent_version and newness <= 2)
