select
    model_version,
    detector,
    setting as resampling,
    split,
    setting = first_value(setting) over (
        partition by model_version, detector
        order by split = 'validation' desc, average_precision desc nulls last, setting = 'none' desc, setting asc
    ) and problem is null as is_best_on_validation,
    average_precision,
    roc_auc,
    frauds_caught,
    frauds - frauds_caught as frauds_missed,
    false_alarms,
    {{ ratio('frauds_caught', 'frauds_caught + false_alarms') }} as alert_precision,
    {{ ratio('frauds_caught', 'frauds') }} as fraud_recall,
    {{ f_score(1, 'frauds_caught', 'frauds - frauds_caught', 'false_alarms') }} as f1,
    rows_used,
    frauds_used,
    seconds as seconds_taken,
    problem
from {{ ref('study_results') }}
where study = 'resampling_comparison'
