{% do check_vars() %}

{% set python_vars = {} %}
{% for name in [
    'fraud_demo_days',
    'fraud_demo_new_fraud_day',
    'fraud_demo_rows',
    'fraud_horizon_days',
    'fraud_keep_rows',
    'fraud_lab',
    'fraud_max_file_gb',
    'fraud_max_unreadable_share',
    'fraud_reread',
    'fraud_seed',
    'fraud_shop_days',
    'fraud_shop_orders',
    'fraud_shop_seed',
] %}
    {% do python_vars.update({name: var(name)}) %}
{% endfor %}

{% set declared = declared_features().columns %}
{% set settings = {
    'layout': layout(),
    'layout_as_written': toyaml((var('fraud_layouts') or {}).get(layout_name(), {})),
    'declared_columns': dict(zip(declared, declared.values() | map(attribute='type'))),
    'decision_columns': decision_columns(),
    'vars': python_vars,
    'warehouse': env_var('FRAUD_WAREHOUSE', '') or 'warehouse/' ~ layout_name(),
    'marts': env_var('FRAUD_MARTS', '') or none,
    'input': env_var('FRAUD_INPUT', '') or none,
    'labels': env_var('FRAUD_LABELS', '') or none,
    'is_dry_run': is_dry_run(),
    'is_on_spark': target.type == 'spark',
    'transactions_relation': host_relation('fraud_transactions_model'),
    'labels_relation': host_relation('fraud_labels_model'),
} %}

{% set is_whole = is_whole_build() if execute %}

select
    {{ text(tojson(settings)) }} as settings,
    -- For the publish gate of a `dbt retry` that completes this build.
    {{ text(selection() if is_whole else '') }} as whole_build,
    (
        select max_by(publications.day_digests, publications.published_at)
        from {{ source('fraud_history', 'publications') }} as publications
    ) as published_digests
