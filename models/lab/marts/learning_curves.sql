select
    model_version,
    detector,
    {{ ratio('step', 100) }} as training_share,
    split,
    average_precision,
    roc_auc,
    rows_used,
    frauds_used,
    seconds as seconds_taken,
    problem
from {{ ref('study_results') }}
where study = 'learning_curves'
