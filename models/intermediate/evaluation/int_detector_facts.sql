select
    model_version,
    detector,
    measure,
    item,
    measured
from {{ ref('detector_ledger') }}
where
    arrival_order is null
    and model_version in (select versions.model_version from {{ ref('int_standing_models') }} as versions)
