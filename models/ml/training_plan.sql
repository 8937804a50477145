-- depends_on: {{ ref('feature_changes') }}

{% set request = text(var('fraud_retrain') or '') %}
{% set recipe = {
    'parameters': var('fraud_xgboost_params'),
    'seed': var('fraud_seed'),
    'hub_accounts': var('fraud_hub_accounts'),
    'label_delay_seconds': label_delay_seconds(),
    'training_rows': var('fraud_training_rows'),
    'features': numeric_features(),
} %}
{% do recipe.update(resampling=var('fraud_resampling')) if var('fraud_resampling') not in ['none', none] %}
{% set recipe = text(tojson(recipe, sort_keys=true)) %}
{% set ledger = stored('model_ledger') %}

with

plan as (
    select
        split_plan.*,
        clock.now_at as trained_at
    from {{ ref('split_plan') }} as split_plan
    cross join {{ ref('clock') }} as clock
),

earlier as (
    {% if ledger %}
        select
            coalesce(bool_or(can_decide), false) as has_model,
            coalesce(bool_or(request = {{ request }}), false) as has_request,
            max(test_ends_at) as test_ends_at,
            max_by(recipe, model_version) as recipe,
            max_by(has_same_features, model_version) as has_same_features,
            max_by(labels_digest, model_version) as labels_digest,
            (select coalesce(max(every.model_version), 0) from {{ ledger }} as every) as model_version
        from ({{ standing_models(ledger) }}) as standing
    {% else %}
        select
            false as has_model,
            false as has_request,
            cast(null as timestamp) as test_ends_at,
            '' as recipe,
            true as has_same_features,
            '' as labels_digest,
            0 as model_version
    {% endif %}
),

sources as (
    select string_agg(loads.load_id, ' ') as load_ids
    from {{ ref('loads') }} as loads
    cross join plan
    where loads.is_active and (loads.load_kind = 'labels' or loads.first_occurred_at <= plan.test_ends_at)
)

select
    plan.*,
    sources.load_ids,
    earlier.model_version + 1 as model_version,
    {{ request }} as request,
    {{ recipe }} as recipe,
    {{ text(feature_definition()) }} as feature_definition,
    case
        when plan.mature_frauds < {{ frauds_needed() }} then null
        when earlier.test_ends_at is null then 'first model'
        when {{ request }} <> '' and not earlier.has_request then 'requested'
        when earlier.recipe <> {{ recipe }} or not earlier.has_same_features then 'features or settings changed'
        when earlier.labels_digest = plan.labels_digest then null
        when not earlier.has_model then 'new labels'
        when cast(earlier.test_ends_at as date) + {{ var('fraud_retrain_days') }} <= plan.test_ends_at then 'scheduled'
    end as trained_because
from plan
cross join earlier
cross join sources
