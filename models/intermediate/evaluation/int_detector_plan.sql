{{ config(post_hook="{{ forget_versions(relation_of('model_leaderboard'), this) if execute }}") }}
-- depends_on: {{ ref('rules') }} {{ ref('rule_conditions') }}

{% set settings = project_digest([
    rule_list(), rows_of(ref('cost_models')), within_desk_capacity('decisions'), total_cost('costs', 1, 1, 1, 1, 1),
    var('fraud_cost_model'), var('fraud_decline_precision'), var('fraud_lab'), var('fraud_threshold'),
]) %}

with

-- All that a version's evaluation reads of its validation and test days.
held_out as (
    select
        standing.model_version,
        bit_xor({{ row_digest('days.day_digest, feature_days.day_digest') }}) as digest
    from {{ ref('int_standing_models') }} as standing
    inner join {{ ref('int_days') }} as days
        on standing.validation_starts_at <= days.last_occurred_at and standing.test_ends_at >= days.first_occurred_at
    inner join {{ ref('int_feature_days') }} as feature_days
        on cast(days.last_occurred_at as date) = feature_days.feature_date
    where not standing.is_refit
    group by standing.model_version
),

versions as (
    select
        standing.*,
        standing.model_version in (coalesce(deciding.champion_base_version, 0), max(standing.model_version) over ())
            as is_for_lab,
        standing.model_version in (
            select distinct predictions.model_version from {{ ref('prediction_ledger') }} as predictions
        ) as has_predictions
    from {{ ref('int_standing_models') }} as standing
    cross join {{ ref('int_deciding_models') }} as deciding
    where not standing.is_refit
),

evaluated as (
    select distinct
        model_version,
        evaluation_digest
    from {{ source('fraud_history', 'model_leaderboard') }}
),

digested as (
    select
        versions.*,
        md5(concat_ws(' ', '{{ settings }}', held_out.digest, versions.is_for_lab, versions.has_predictions))
            as evaluation_digest
    from versions
    left join held_out on versions.model_version = held_out.model_version
)

select
    digested.*,
    {{ flags.FULL_REFRESH | default(false, true) | lower }} or evaluated.model_version is null or (
        evaluated.evaluation_digest is distinct from digested.evaluation_digest
        and (digested.is_for_lab or scoring.model_version is not null)
    ) as is_in_play
from digested
left join {{ ref('int_scoring_versions') }} as scoring on digested.model_version = scoring.model_version
left join evaluated on digested.model_version = evaluated.model_version
