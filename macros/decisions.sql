{#- What a decision records, with its types: in the ledgers, the marts and the service. -#}
{% macro decision_columns() %}
    {{ return({
        'action': 'string', 'decided_by': 'string', 'fraud_probability': 'double', 'anomaly_score': 'double',
        'expected_loss': 'double', 'rules_fired': 'string', 'shadow_rules_fired': 'string', 'model_version': 'integer',
        'policy_version': 'string', 'holdout_probability': 'double',
    }) }}
{% endmacro %}


{#- Keeps a row-level mart to the latest transactions and the open alerts. -#}
{% macro is_published(alias) -%}
    (
        {{ alias }}.occurred_on in (select days.occurred_on from {{ ref('int_published_days') }} as days where days.is_whole_day)
        or {{ alias }}.arrival_order in (select published.arrival_order from {{ ref('int_published_rows') }} as published)
    )
{%- endmacro %}
