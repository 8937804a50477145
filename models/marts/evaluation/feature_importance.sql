with

features as (
    select
        model_version,
        item as feature_name,
        max(case when measure = 'shap' then measured end) as mean_abs_shap,
        max(case when measure = 'shap_on_frauds' then measured end) as mean_abs_shap_on_frauds,
        max(case when measure = 'gain' then measured end) as gain,
        max(case when measure = 'importance' then measured end) as forest_importance
    from {{ ref('int_detector_facts') }}
    where measure in ('shap', 'shap_on_frauds', 'gain', 'importance')
    group by model_version, item
)

select
    model_version,
    feature_name,
    cast(row_number() over (
        partition by model_version order by mean_abs_shap desc, gain desc, feature_name asc
    ) as integer) as importance_rank,
    mean_abs_shap,
    mean_abs_shap_on_frauds,
    gain,
    {{ ratio('gain', 'sum(gain) over (partition by model_version)') }} as gain_share,
    forest_importance
from features
