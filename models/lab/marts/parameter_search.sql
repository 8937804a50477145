select
    model_version,
    detector,
    setting as parameters,  -- noqa: RF04
    problem is null and row_number() over (
        partition by model_version, detector order by average_precision desc nulls last, step asc
    ) = 1 as is_best_on_validation,
    average_precision,
    roc_auc,
    rows_used,
    frauds_used,
    seconds as seconds_taken,
    problem
from {{ ref('study_results') }}
where study = 'parameter_search'
