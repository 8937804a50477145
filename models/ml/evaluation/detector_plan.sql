{{ config(materialized='view') }}

select
    versions.*,  -- noqa: AM04
    versions.model_version in (
        select predictions.model_version from {{ ref('prediction_ledger') }} as predictions
    ) as has_predictions,
    versions.model_version in (
        coalesce(deciding.champion_version, 0),
        (select max(newest.model_version) from {{ ref('standing_models') }} as newest)
    ) as is_for_lab
from {{ ref('standing_models') }} as versions
cross join {{ ref('deciding_models') }} as deciding
