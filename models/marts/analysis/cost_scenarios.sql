with

totals as (
    select
        {{ rows_where('is_fraud') }} as frauds,
        {{ rows_where('not is_fraud') }} as legitimate,
        sum(case when is_fraud then amount else 0 end) as fraud_amount
    from {{ ref('int_daily_volumes') }}
    where is_judged
),

outcomes as (
    select
        scenarios.*,
        totals.frauds * scenarios.fraud_recall as frauds_caught,
        totals.frauds * (1 - scenarios.fraud_recall) as frauds_missed,
        totals.fraud_amount * scenarios.fraud_recall as amount_caught,
        totals.fraud_amount * (1 - scenarios.fraud_recall) as amount_missed,
        coalesce(
            totals.legitimate * scenarios.false_alarm_rate,
            totals.frauds * scenarios.fraud_recall * (1 / scenarios.alert_precision - 1)
        ) as false_alarms
    from {{ ref('detector_scenarios') }} as scenarios
    cross join totals
    where totals.frauds + totals.legitimate > 0
)

select
    outcomes.scenario_order,
    outcomes.scenario,
    costs.cost_model,
    outcomes.frauds_caught,
    outcomes.frauds_missed,
    outcomes.false_alarms,
    {{ total_cost('costs', frauds_missed='frauds_missed', amount_missed='amount_missed') }} as missed_fraud_cost,
    {{ total_cost('costs', false_alarms='false_alarms') }} as false_alarm_cost,
    {{ total_cost('costs', alerts='frauds_caught + false_alarms') }} as review_cost,
    {{ total_cost('costs', 'frauds_missed', 'amount_missed', 'false_alarms', 'frauds_caught + false_alarms') }}
        as total_cost,
    {{ net_savings('costs', 'frauds_caught', 'amount_caught', 'false_alarms') }} as net_savings,
    {{ total_cost(
        'costs', 'frauds_missed', 'amount_missed', 'false_alarms',
        'case when notebook_charges_reviews then frauds_caught else 0 end'
    ) }} as notebook_cost,
    outcomes.business_impact
from outcomes
cross join {{ ref('cost_models') }} as costs
