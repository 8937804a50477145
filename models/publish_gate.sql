{#- Publishing must wait for every mart, and dbt has no other way to say so: the graph is not known while refs are
    collected, and an on-run-end hook cannot run the Python that puts the files in place. A build that finds a mart
    missing here stops and names it. -#}
{% set marts = [
    'amount_by_hour', 'calibration', 'cohens_d_ranking', 'compromised_counterparties', 'cost_scenarios',
    'daily_performance', 'data_summary', 'decision_reasons', 'decisions', 'exposed_accounts', 'feature_catalog',
    'feature_drift', 'feature_importance', 'fraud_by_amount_bucket', 'fraud_by_hour', 'fraud_by_segment',
    'fraud_timeline', 'hotspot_zones', 'hypothesis_tests', 'label_maturity', 'load_audit', 'micro_amounts',
    'model_comparison', 'model_leaderboard', 'model_versions', 'monitoring_alerts', 'monthly_summary',
    'policy_versions', 'predictions', 'rejected_rows', 'review_queue', 'ring_attributes', 'ring_members', 'rings',
    'rule_backtest', 'score_distribution', 'signal_correlations', 'signal_histogram',
    'signal_profile', 'signal_scatter', 'signal_thresholds', 'threshold_choices', 'threshold_curves',
    'transaction_features', 'transactions', 'warehouse_status', 'disputes', 'fraud_forecast', 'reviewer_performance',
    'segment_changes', 'review_capacity_curve', 'suggested_rules',
] %}
{% set lab_marts = [
    'autoencoder_loss', 'cross_validation', 'learning_curves', 'parameter_search', 'resampling_comparison',
    'tree_rules',
] if var('fraud_lab') else [] %}
{% for mart in marts + lab_marts %}
    {% do ref(mart) %}
{% endfor %}
{#- The service's policy is made from these. -#}
{% do [ref('rules'), ref('rule_conditions')] %}
{% do ref('publication_copies') %}
{% do require_gate_after_everything() if execute %}

with

tested_days as (
    {% for plan in ['int_days', 'int_feature_days', 'int_score_days', 'int_decision_days', 'int_published_days'] %}
        select day_digest from {{ ref(plan) }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

first_run as (
    select max(whole_build) as whole_build from {{ ref('build_settings') }}
)

select
    case
        when {{ is_dry_run() | lower }} then '--empty and --sample publish nothing.'
        when {{ (execute and is_whole_build()) | lower }} then null
        when {{ (not selected_resources) | lower }} and whole_build = {{ text(selection()) }} then null
        else 'Only a whole `dbt build` publishes, or the `dbt retry` that completes it, because they run every test.'
    end as withheld_because,
    {{ var('fraud_publish_parquet') | lower }} as has_parquet,
    (select string_agg(tested_days.day_digest, ' ') from tested_days) as day_digests,
    {{ text(ref('int_published_days').render()) }} as published_days,
    {{ text(tojson(service_plan() if execute else {})) }} as service_plan,
    {{ text(tojson(published_tables() if execute else [])) }} as marts
from first_run
