{{ config(materialized='ephemeral') }}
-- depends_on: {{ ref('rules') }} {{ ref('rule_conditions') }}

{% set rules = rule_list() %}
{% set live = rules | selectattr('status', 'eq', 'live') | list %}

with

entries as (
    select * from {{ ref('list_entries') }}
    where {{ applies_to_layout() }}
)

select
    features.arrival_order,
    features.transaction_id,
    features.account_id,
    {% for column, status in [('rules_fired', 'live'), ('shadow_rules_fired', 'shadow')] %}
        nullif(concat_ws(
            ', ',
            {% for rule in rules if rule.status == status %}
                case when {{ rule.condition }} then {{ listed_name(rule.name) }} end,
            {% endfor %}
            cast(null as string)
        ), '') as {{ column }},
    {% endfor %}
    {{ rule_weight(live) }} as rule_weight,
    case
        {% for action in ['decline', 'review', 'monitor', 'approve'] %}
            when {{ any_rule(live | selectattr('forced_action', 'eq', action)) }} then '{{ action }}'
        {% endfor %}
    end as forced_action,
    {% for list_name in ['block', 'allow'] %}
        coalesce(
            false
            {% for entity, column in listed_entities().items() %}
                or features.{{ column }} in (
                    select entries.entity_id from entries
                    where entries.list_name = '{{ list_name }}' and entries.entity = '{{ entity }}'
                )
            {% endfor %},
            false
        ) as is_on_{{ list_name }}_list,
    {% endfor %}
    features.amount
from {{ ref('int_features') }} as features
inner join {{ ref('int_undecided_rows') }} as undecided on features.arrival_order = undecided.arrival_order
