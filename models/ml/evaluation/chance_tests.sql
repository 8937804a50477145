{{ config(materialized='ephemeral') }}

with

-- Ranks are centred on zero, and rows that tie share the mean of theirs.
ranks as (
    select
        steps.model_version,
        steps.detector,
        steps.sampled_rows,
        steps.sampled_frauds,
        (totals.sampled_rows + steps.sampled_rows) / 2e0 - steps.sampled_alerts as centred_rank
    from {{ ref('score_steps') }} as steps
    inner join {{ ref('step_totals') }} as totals on {{ same_detector('steps', 'totals') }}
    where steps.split = 'validation'
),

sums as (
    select
        model_version,
        detector,
        sum(sampled_rows) as sampled_rows,
        sum(sampled_frauds) as frauds,
        sum(sampled_frauds * centred_rank) as excess,
        sum(sampled_rows * centred_rank * centred_rank) / sum(sampled_rows) as rank_variance,
        max(centred_rank) as top_rank,
        max(sampled_rows) > 0.8 * sum(sampled_rows) as is_mostly_tied
    from ranks
    group by model_version, detector
),

scaled as (
    select
        *,
        (excess - 0.5)
        / nullif(sqrt(rank_variance * frauds * (sampled_rows - frauds) / greatest(sampled_rows - 1, 1)), 0) as z_score,
        {{ ratio('frauds * rank_variance', 'top_rank * top_rank') }} as spread,
        {{ ratio('greatest(excess, 0) * top_rank', 'frauds * rank_variance') }} as surprise
    from sums
),

-- Where nearly all scores tie, as with a rule that seldom fires, the normal curve takes one lucky hit for proof.
-- Bennett's inequality holds there too.
tested as (
    select
        model_version,
        detector,
        case
            when z_score is null then 1
            when is_mostly_tied then exp(-spread * ((1 + surprise) * ln(1 + surprise) - surprise))
            else {{ normal_tail('z_score') }}
        end as chance_p_value
    from scaled
),

parts as (
    select
        model_version,
        min(chance_p_value) as lower_p_value,
        max(chance_p_value) as higher_p_value
    from tested
    where detector in ('xgboost', 'isolation_forest')
    group by model_version
)

-- The combined detectors are made of thresholds that saw the validation labels, so their parts must pass as well.
select
    tested.model_version,
    tested.detector,
    greatest(tested.chance_p_value, case tested.detector
        when 'either_alerts' then least(1, 2 * parts.lower_p_value)
        when 'both_alert' then parts.higher_p_value
        else 0
    end) as chance_p_value
from tested
left join parts on tested.model_version = parts.model_version
