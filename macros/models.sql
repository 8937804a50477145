{% macro frauds_needed() %}
    {{ return(50) }}
{% endmacro %}


{#- What a row was to a model, or to a plan for one. A row loaded after training is live, whatever its date. -#}
{% macro split_of(transaction, plan) -%}
    case
        when {{ transaction }}.load_number > {{ plan }}.last_load_number then 'live'
        when {{ transaction }}.occurred_at > {{ plan }}.test_ends_at then 'live'
        when {{ transaction }}.occurred_at >= {{ plan }}.test_starts_at then 'test'
        when {{ transaction }}.occurred_at >= {{ plan }}.gap_starts_at then 'gap'
        when {{ transaction }}.occurred_at >= {{ plan }}.validation_starts_at then 'validation'
        else 'train'
    end
{%- endmacro %}


{#- The rows of the model ledger that were trained on no load since taken back. One can decide if it beat
    chance, all its features still exist, and the label delay that gave them their meaning has not changed. -#}
{% macro standing_models(ledger) %}
    {% set loads, catalog = ref('loads'), ref('feature_catalog') %}
    select
        versions.*,
        versions.beats_chance
        and instr(versions.recipe, '"label_delay_seconds": {{ label_delay_seconds() }},') > 0
        and versions.feature_count = (
            select count(*) from {{ catalog }} as features
            where instr(versions.feature_names, '"' || features.feature_name || '"') > 0
        ) as can_decide
    from {{ ledger }} as versions
    where not exists (
        select 1 from {{ loads }} as loads
        where not loads.is_active and instr(versions.load_ids, loads.load_id) > 0
    )
{% endmacro %}


{#- Whether a probability gets at least `share` of the way to an alert. `policy` has the costs and alert_probability,
    which is null where the amount decides. -#}
{% macro is_alert(policy, probability, amount, share=1) -%}
    case
        when {{ policy }}.alert_probability is not null then {{ probability }} >= {{ share }} * {{ policy }}.alert_probability
        else {{ expected_loss(policy, probability, amount) }} > {{ share }} * {{ expected_alert_cost(policy, probability) }}
    end
{%- endmacro %}


{#- What alerting on one labelled transaction saves. -#}
{% macro alert_savings(costs, transaction) -%}
    case
        when {{ transaction }}.is_fraud then {{ net_savings(costs, 1, transaction ~ '.amount', 0) }}
        else {{ net_savings(costs, 0, 0, 1) }}
    end
{%- endmacro %}


{#- A post-hook: log the messages in a column of the model's table, or stop on them if it is named `problem`. -#}
{% macro report(column) %}
    {% if execute and not is_dry_run() %}
        {% for row in run_query('select distinct ' ~ column ~ ' from ' ~ this ~ ' where ' ~ column ~ ' is not null') %}
            {% do stop(row[0]) if column == 'problem' else log(row[0], info=true) %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{% macro decision_columns() %}
    {{ return([
        'action', 'decided_by', 'fraud_probability', 'anomaly_score', 'expected_loss',
        'rules_fired', 'shadow_rules_fired', 'model_version', 'policy_version', 'split',
    ]) }}
{% endmacro %}
