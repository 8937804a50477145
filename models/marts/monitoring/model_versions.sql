select
    versions.model_version,
    case
        when versions.model_version = deciding.champion_version then 'champion'
        when not versions.beats_chance then 'no_signal'
        when scoring.is_challenger and promotions.promoted_at is null and versions.model_version > (
            select max(promoted.model_version) from {{ ref('promotion_ledger') }} as promoted
            inner join {{ ref('int_scoring_versions') }} as running on promoted.model_version = running.model_version
        ) then 'challenger'
        else 'retired'
    end as status,
    versions.model_version = {{ var('fraud_model_version') }} as is_pinned,
    case versions.model_version
        when deciding.champion_version
            then 1 - case when deciding.challenger_version is null then 0 else deciding.challenger_share end
        when deciding.challenger_version then deciding.challenger_share
        else 0
    end as traffic_share,
    versions.trained_at,
    versions.trained_because,
    promotions.promoted_at,
    promotions.promoted_because,
    versions.train_starts_at,
    versions.validation_starts_at,
    versions.gap_starts_at,
    versions.test_starts_at,
    versions.test_ends_at,
    versions.training_rows,
    versions.training_frauds,
    versions.feature_count,
    versions.chance_p_value,
    thresholds.alert_probability,
    thresholds.decline_probability,
    thresholds.anomaly_threshold
from {{ ref('int_standing_models') }} as versions
cross join {{ ref('int_deciding_models') }} as deciding
left join {{ ref('int_scoring_versions') }} as scoring on versions.model_version = scoring.model_version
left join {{ ref('promotion_ledger') }} as promotions on versions.model_version = promotions.model_version
left join {{ ref('int_model_thresholds') }} as thresholds on versions.model_version = thresholds.model_version
