{% macro frauds_needed() %}
    {{ return(50) }}
{% endmacro %}


{#- What a row was to a model, or to a plan for one. One that was loaded after training is live here, and reported_split
    tells apart those dated before the end of the model's data. -#}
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


{#- A model has seen what came after a row of late history, so that row cannot judge it. -#}
{% macro reported_split(split, occurred_at, version) -%}
    case when {{ split }} = 'live' and {{ occurred_at }} <= {{ version }}.test_ends_at then 'backfill' else {{ split }} end
{%- endmacro %}


{#- The rows of the model ledger that were trained on no load since taken back. One can decide if it beat chance,
    and all its features still mean what they did, under the same label delay. -#}
{% macro standing_models(ledger) %}
    {% set loads, changes = ref('loads'), ref('feature_changes') %}
    {#- A version that records no definition was trained under the oldest one known. -#}
    {% set records_definition = execute and 'feature_definition' in column_names(stored('model_ledger') or ledger) %}
    select
        versions.*,
        versions.feature_count = coalesce(unchanged.features, 0) as has_same_features,
        versions.beats_chance
        and instr(versions.recipe, '"label_delay_seconds": {{ label_delay_seconds() }},') > 0
        and versions.feature_count = coalesce(unchanged.features, 0) as can_decide
    from {{ ledger }} as versions
    left join (
        select trained.model_version, count(*) as features
        from {{ ledger }} as trained
        inner join {{ changes }} as changes on instr(trained.feature_names, '"' || changes.feature_name || '"') > 0
        where
            coalesce({{ 'changes.feature_definition = trained.feature_definition' if records_definition else 'null' }}, changes.is_oldest)
            and not changes.has_changed
            -- The first days alone, when windows were still empty, would show no change.
            and (changes.is_present or changes.compared_through_on >= cast(trained.validation_starts_at as date))
        group by trained.model_version
    ) as unchanged on versions.model_version = unchanged.model_version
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
