-- depends_on: {{ ref('int_mined_conditions') }}

{% set rules = mined_rules() %}
{% set first_tested_at = '(select min(earliest.mined_through_at) from ' ~ ref('int_mining_periods') ~ ' as earliest)' %}

with

rules as (
    select listed.* from (
        values
        {% for rule in rules %}
            (
                {{ loop.index }}, {{ rule.period }}, {{ rule.conditions }},
                {% for key in ['name', 'description', 'shape', 'rules_row', 'conditions_rows'] %}
                    {{ text(rule[key]) }}{{ ',' if not loop.last }}
                {% endfor %}
            ),
        {% endfor %}
        (0, 0, 0, '', '', '', '', '')
    ) as listed (
        rule_number, period_frauds, conditions, rule_name, description, shape, rules_row, rule_conditions_rows
    )
),

-- Only rows later than those that a rule was mined from.
tested as (
    select
        rules.rule_number,
        payments.*,
        coalesce(
            false
            {% for rule in rules %}
                or (rules.rule_number = {{ loop.index }} and {{ rule.condition }})
            {% endfor %},
            false
        ) as is_hit
    from {{ ref('int_let_through') }} as payments
    inner join {{ ref('int_features') }} as features on payments.arrival_order = features.arrival_order
    inner join {{ ref('int_mining_periods') }} as periods on payments.occurred_at > periods.mined_through_at
    inner join rules on periods.period_frauds = rules.period_frauds
    -- So that neither long table is read whole.
    where features.occurred_at > {{ first_tested_at }} and payments.occurred_at > {{ first_tested_at }}
),

outcomes as (
    select
        rule_number,
        max(occurred_at) as tested_through_at,
        bool_and(is_mature) as is_mature,
        {{ days_spanned('occurred_at') }} as days,
        {{ count_where('is_hit') }} as hits,
        {{ count_where('is_fraud') }} as frauds,
        {{ count_where('is_hit and is_fraud') }} as frauds_caught,
        sum(case when is_hit and is_fraud then amount else 0 end) as fraud_amount_stopped,
        count(distinct case when is_hit and is_fraud then case_id end) as accounts_caught,
        sum(case when is_hit then exposure else 0 end) / sum(exposure)
        * count(distinct case when is_fraud then case_id end) as accounts_by_chance
    from tested
    group by rule_number
),

priced as (
    select
        outcomes.*,
        -- The desk gets through this share of the hits.
        least(1e0, {{ var('fraud_review_capacity') }} * outcomes.days / outcomes.hits) * {{ net_savings(
            'costs', 'outcomes.frauds_caught', 'outcomes.fraud_amount_stopped', 'outcomes.hits - outcomes.frauds_caught'
        ) }} as net_savings
    from outcomes
    cross join {{ ref('int_chosen_costs') }} as costs
    -- Luck would catch this many accounts less than once in 10,000 tries.
    where
        outcomes.accounts_caught >= 3
        and {{ surprise('outcomes.accounts_caught', 'outcomes.accounts_by_chance') }} > ln(1e4)
),

-- Of rules that differ only in their limits, the best is kept.
ranked as (
    select
        priced.*,
        row_number() over (
            partition by rules.shape order by round(priced.net_savings / priced.days, 6) desc, priced.rule_number asc
        ) as place
    from priced
    inner join rules on priced.rule_number = rules.rule_number
    where priced.net_savings > 0
)

select
    rules.rule_name,
    rules.description,
    rules.conditions,
    rules.rules_row,
    rules.rule_conditions_rows,
    periods.mined_from_at,
    periods.mined_through_at,
    ranked.tested_through_at,
    ranked.is_mature,
    ranked.hits,
    ranked.hits / ranked.days as hits_per_day,
    ranked.frauds_caught,
    ranked.hits - ranked.frauds_caught as false_alarms,
    {{ ratio('ranked.frauds_caught', 'ranked.hits') }} as alert_precision,
    {{ ratio('ranked.frauds_caught', 'ranked.frauds') }} as fraud_recall,
    ranked.fraud_amount_stopped,
    ranked.net_savings
from ranked
inner join rules on ranked.rule_number = rules.rule_number
inner join {{ ref('int_mining_periods') }} as periods on rules.period_frauds = periods.period_frauds
where ranked.place = 1
