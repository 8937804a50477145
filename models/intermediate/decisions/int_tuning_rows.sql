{{ config(materialized='view') }}

-- The base version's validation always counts, as the declines of later weeks may have hidden their labels.
{% for part in ['validation', 'later'] %}
    select
        versions.model_version,
        scored.arrival_order,
        scored.occurred_at,
        scored.occurred_on,
        scored.account_id,
        scored.amount,
        scored.is_fraud,
        scored.holdout_weight,
        scored.fraud_probability,
        scored.anomaly_score,
        scored.is_judged and scored.occurred_at <= versions.test_ends_at as is_judged
    from {{ ref('int_scored_transactions') }} as scored
    inner join {{ ref('int_tuned_versions') }} as versions on scored.base_version = versions.base_version
    {% if part == 'validation' %}
        where scored.split = 'validation'
        union all
    {% else %}
        where
            versions.is_refit
            and scored.is_in_turn
            and scored.split not in ('train', 'validation', 'backfill')
            and scored.load_number <= versions.last_load_number
            and scored.occurred_at between versions.validation_starts_at and versions.tuning_ends_at
    {% endif %}
{% endfor %}
