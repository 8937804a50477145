{% set capacity, sizes = var('fraud_review_capacity'), [] %}
{% for multiple in [0, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2, 4] %}
    {% do sizes.append((multiple * capacity) | round(0, 'ceil') | int) %}
{% endfor %}

with

{% set is_judged = 'decided.is_judged and decided.is_out_of_sample' %}
latest as (
    select {{ add_seconds('max(decided.occurred_at)', -28 * 86400) }} as starts_at
    from {{ ref('int_decided_transactions') }} as decided
    where {{ is_judged }}
),

period as (
    select
        min(decided.occurred_on) as first_day,
        max(decided.occurred_on) as last_day,
        {{ days_spanned('decided.occurred_at') }} as days,
        sum(case when decided.is_fraud then decided.holdout_weight else 0 end) as frauds
    from {{ ref('int_decided_transactions') }} as decided
    inner join latest on decided.occurred_at > latest.starts_at
    where {{ is_judged }}
    having count(*) > 0
),

priced as (
    select
        decided.*,
        costs.*,
        policy.decline_probability
    from {{ ref('int_decided_transactions') }} as decided
    inner join latest on decided.occurred_at > latest.starts_at
    cross join {{ ref('int_chosen_costs') }} as costs
    left join {{ ref('policy_ledger') }} as policy on decided.policy_version = policy.policy_version
    where {{ is_judged }} and (decided.is_alert or decided.decided_by in ('desk_full', 'holdout'))
),

-- Only the model's alerts are decided again. What rules and lists called for stands.
alerts as (
    select
        priced.*,
        1 as desk,
        priced.action = 'review' and priced.decided_by <> 'model' as is_ruled,
        priced.decided_by in ('model', 'desk_full', 'holdout') as is_scored,
        case
            when priced.decided_by in ('model', 'desk_full', 'holdout')
                then {{ review_gain('priced', 'fraud_probability', 'amount') }}
        end as review_gain
    from priced
),

cases as (
    {{ ranked_cases('alerts', 'desk') }}
),

bars as (
    select
        sizes.review_capacity,
        cases.review_gain as review_bar
    from (values ({{ sizes | unique | join('), (') }})) as sizes (review_capacity)
    cross join period
    left join cases on cases.place = floor(sizes.review_capacity * period.days) + 1
),

redecided as (
    select
        bars.review_capacity,
        alerts.occurred_on,
        alerts.arrival_order,
        alerts.account_id,
        alerts.expected_loss,
        alerts.is_fraud,
        alerts.amount,
        alerts.holdout_weight,
        case
            when alerts.is_scored then {{ alert_action('alerts', 'fraud_probability', 'amount', 'bars.review_bar') }}
            else alerts.action
        end as action
    from alerts
    cross join bars
),

worked as (
    {{ within_desk_capacity('redecided', ['review_capacity'], 'review_capacity') }}
),

outcomes as (
    select
        worked.review_capacity,
        count(distinct case when worked.action = 'review' then worked.item_order end) as reviews,
        sum(case when worked.action = 'decline' then worked.holdout_weight else 0 end) as declines,
        sum(case when worked.is_fraud then worked.holdout_weight else 0 end) as frauds_caught,
        sum(case when worked.is_fraud then 0 else worked.holdout_weight end) as false_alarms,
        sum(worked.holdout_weight * {{ alert_savings('costs', 'worked', "worked.action = 'decline'") }}) as savings
    from worked
    cross join {{ ref('int_chosen_costs') }} as costs
    where worked.is_acted_on
    group by worked.review_capacity
)

select
    cast(bars.review_capacity as bigint) as review_capacity,
    bars.review_capacity = {{ capacity }} as is_current,
    period.first_day,
    period.last_day,
    bars.review_bar,
    coalesce(outcomes.reviews, 0) / period.days as reviews_per_day,
    coalesce(outcomes.declines, 0) / period.days as declines_per_day,
    {{ whole('coalesce(outcomes.frauds_caught, 0)') }} as frauds_caught,
    {{ whole('coalesce(outcomes.false_alarms, 0)') }} as false_alarms,
    {{ ratio('coalesce(outcomes.frauds_caught, 0)', 'period.frauds') }} as fraud_recall,
    coalesce(outcomes.savings, 0) as net_savings,
    coalesce(outcomes.savings, 0) / period.days as net_savings_per_day
from bars
cross join period
left join outcomes on bars.review_capacity = outcomes.review_capacity
-- A desk that rules alone would overfill is no choice that the bar can make.
where coalesce(bars.review_bar < 1e300, true)
