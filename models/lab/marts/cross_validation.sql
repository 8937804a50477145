select
    model_version,
    detector,
    setting as scheme,
    step as fold,
    average_precision,
    roc_auc,
    avg(average_precision) over (partition by model_version, detector, setting) as mean_average_precision,
    avg(case when setting = 'stratified' then average_precision end) over (partition by model_version, detector)
    - avg(case when setting = 'forward_in_time' then average_precision end) over (partition by model_version, detector)
        as flattery,
    transactions,
    frauds,
    rows_used,
    frauds_used,
    seconds as seconds_taken,
    problem
from {{ ref('study_results') }}
where study = 'cross_validation'
