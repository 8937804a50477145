{% for mart in [
    'amount_by_hour',
    'cohens_d_ranking',
    'compromised_counterparties',
    'cost_scenarios',
    'data_summary',
    'daily_performance',
    'decision_reasons',
    'decisions',
    'exposed_accounts',
    'feature_catalog',
    'feature_drift',
    'fraud_by_amount_bucket',
    'fraud_by_hour',
    'fraud_by_segment',
    'fraud_timeline',
    'hotspot_zones',
    'hypothesis_tests',
    'label_maturity',
    'load_audit',
    'micro_amounts',
    'model_comparison',
    'model_versions',
    'monitoring_alerts',
    'monthly_summary',
    'policy_versions',
    'predictions',
    'rejected_rows',
    'review_queue',
    'ring_attributes',
    'ring_members',
    'rings',
    'rule_backtest',
    'signal_correlations',
    'signal_histogram',
    'signal_profile',
    'signal_scatter',
    'signal_thresholds',
    'transaction_features',
    'transactions',
    'warehouse_status',
] %}
    -- depends_on: {{ ref(mart).identifier }}
{% endfor %}

{% set withheld = reason_to_withhold() if execute else none %}
{% do require_gate_after_everything() if execute %}

select
    {{ text(withheld) if withheld else 'cast(null as string)' }} as withheld_because,
    {{ var('fraud_publish_parquet') | lower }} as has_parquet,
    {{ text(tojson(published_tables() if execute else [])) }} as marts
