with

versions as (
    select
        standing.*,
        standing.model_version in (coalesce(deciding.champion_version, 0), max(standing.model_version) over ())
            as is_for_lab
    from {{ ref('int_standing_models') }} as standing
    cross join {{ ref('int_deciding_models') }} as deciding
)

select
    versions.*,
    versions.model_version in (
        select predictions.model_version from {{ ref('prediction_ledger') }} as predictions
    ) as has_predictions,
    {{ flags.FULL_REFRESH | default(false, true) | lower }}
    or versions.is_for_lab
    or versions.model_version in (select scoring.model_version from {{ ref('int_scoring_versions') }} as scoring)
    or versions.model_version not in (
        select evaluated.model_version from {{ source('fraud_history', 'model_leaderboard') }} as evaluated
    ) as is_in_play
from versions
