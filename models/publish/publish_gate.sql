{% for mart in [
    'decision_reasons',
    'decisions',
    'feature_catalog',
    'load_audit',
    'model_comparison',
    'model_versions',
    'policy_versions',
    'predictions',
    'rejected_rows',
    'review_queue',
    'rule_backtest',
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
