select
    steps.model_version,
    steps.detector,
    steps.split,
    coalesce(sum(
        {{ ratio('steps.frauds', 'totals.frauds') }} * steps.caught / (steps.caught + steps.false_alarms)
    ), 0) as average_precision,
    -- The share of pairs in which the fraud scores higher. A tie counts half.
    {{ ratio('sum(steps.legitimate * (steps.caught - steps.frauds / 2))', 'max(totals.frauds * totals.legitimate)') }}
        as roc_auc,
    max(case
        when totals.legitimate = 0 or totals.frauds = 0 then null
        when steps.false_alarms * 100 <= totals.legitimate then steps.caught / totals.frauds
        else 0
    end) as recall_at_1_percent_fpr
from {{ ref('score_steps') }} as steps
inner join {{ ref('step_totals') }} as totals on {{ same_detector('steps', 'totals') }}
group by steps.model_version, steps.detector, steps.split
