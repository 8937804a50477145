{{ config(post_hook="{{ report('problem') }}") }}
-- depends_on: {{ ref('rules') }} {{ ref('rule_conditions') }}

{% set confirmed = var('fraud_confirmed_rules') or [] %}
{% set confirmed, forcing = [confirmed] if confirmed is string else confirmed, [] %}
{% for rule in rule_list() if rule.status == 'live' and rule.name not in confirmed %}
    {% if rule.forced_action or rule.weight >= var('fraud_rule_threshold') %}
        {% do forcing.append(dict(rule, action=rule.forced_action or 'review')) %}
    {% endif %}
{% endfor %}

with

recent as (
    select features.*
    from {{ ref('int_features') }} as features
    cross join {{ ref('int_clock') }} as clock
    where features.occurred_at > {{ add_seconds('clock.last_occurred_at', -horizon_seconds()) }}
),

counts as (
    select
        cast(null as string) as rule_name,
        '' as action,
        0 as hits,
        count(*) as transactions
    from recent
    {% for rule in forcing %}
        union all
        select
            {{ text(rule.name) }} as rule_name,
            '{{ rule.action }}' as action,
            {{ count_where(rule.condition) }} as hits,
            count(*) as transactions
        from recent as features
    {% endfor %}
)

select
    *,
    case
        when {{ wilson_bound('hits', 'transactions', 'low') }} > case when action = 'decline' then 0.25 else 0.5 end
            then
                'The live rule ' || rule_name || ' would ' || action || ' ' || cast(hits as string) || ' of the last '
                || cast(transactions as string) || ' transactions, so nothing was decided. Mend its conditions, or '
                || 'set its status to shadow. If this is meant, list its name in the var fraud_confirmed_rules.'
    end as problem
from counts
where rule_name is not null
