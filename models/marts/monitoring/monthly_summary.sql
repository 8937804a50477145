with

volumes as (
    select
        cast(date_trunc('month', occurred_on) as date) as month_start,
        bool_and(is_mature) as is_mature,
        {{ rows_where('true') }} as transactions,
        {{ rows_where("outcome <> 'paid'") }} as unpaid_transactions,
        sum(paid_amount) as amount,
        sum(refunded_amount) as refunded_amount,
        {{ rows_where('is_fraud is not null') }} as labelled,
        {{ rows_where('is_fraud') }} as frauds,
        sum(case when is_fraud then paid_amount else 0 end) as fraud_amount,
        sum(fraud_loss) as fraud_loss,
        {{ ratio(rows_where('is_judged and is_fraud'), rows_where('is_judged')) }} as fraud_rate,
        10000 * {{ ratio(
            'sum(case when is_judged and is_fraud then amount else 0 end)', 'sum(case when is_judged then amount end)'
        ) }} as fraud_basis_points
    from {{ ref('int_daily_volumes') }}
    group by cast(date_trunc('month', occurred_on) as date)
),

decisions as (
    select
        cast(date_trunc('month', occurred_on) as date) as month_start,
        {% for name in [
            'transactions', 'served_transactions', 'reviewed', 'declined', 'reviews_over_capacity', 'young_frauds',
            'judged_transactions', 'frauds_caught', 'frauds_missed', 'false_alarms',
        ] %}
            cast(sum({{ name }}) as bigint) as {{ name }},
        {% endfor %}
        bool_or(is_backtest) as is_backtest,
        sum(fraud_amount_stopped) as fraud_amount_stopped,
        sum(fraud_amount_lost) as fraud_amount_lost,
        sum(total_cost) as total_cost,
        sum(net_savings) as net_savings
    from {{ ref('daily_performance') }}
    group by cast(date_trunc('month', occurred_on) as date)
),

declines as (
    select
        {% for name in [
            'judged_declines', 'frauds_declined', 'declines_by_holdout', 'unjudged_declines', 'expected_frauds_declined',
        ] %}
            sum({{ name }}) as {{ name }},
        {% endfor %}
        cast(date_trunc('month', occurred_on) as date) as month_start
    from {{ ref('int_daily_outcomes') }}
    group by cast(date_trunc('month', occurred_on) as date)
)

select
    volumes.month_start,
    volumes.is_mature,
    {{ layout().is_simulated | lower }} as is_simulated,
    volumes.transactions,
    volumes.unpaid_transactions,
    volumes.amount,
    volumes.refunded_amount,
    case when volumes.labelled > 0 then volumes.frauds end as frauds,
    case when volumes.labelled > 0 then volumes.fraud_amount end as fraud_amount,
    case when volumes.labelled > 0 then volumes.fraud_loss end as fraud_loss,
    case when volumes.is_mature then volumes.fraud_rate end as fraud_rate,
    case when volumes.is_mature then volumes.fraud_basis_points end as fraud_basis_points,
    coalesce(decisions.transactions, 0) as test_and_live_transactions,
    coalesce(decisions.served_transactions, 0) as served_transactions,
    coalesce(decisions.is_backtest, true) as is_backtest,
    decisions.reviewed,
    decisions.declined,
    decisions.reviews_over_capacity,
    {{ ratio('decisions.reviewed + decisions.declined', 'decisions.transactions') }} as alert_rate,
    coalesce(outcomes.judged_transactions, 0) as judged_transactions,
    outcomes.frauds_caught,
    outcomes.frauds_missed,
    outcomes.false_alarms,
    {{ ratio('outcomes.frauds_caught', 'outcomes.frauds_caught + outcomes.false_alarms') }} as alert_precision,
    {{ ratio('outcomes.frauds_caught', 'outcomes.frauds_caught + outcomes.frauds_missed') }} as fraud_recall,
    {{ decline_precision_columns('declines') }},
    outcomes.fraud_amount_stopped,
    outcomes.fraud_amount_lost,
    outcomes.total_cost,
    outcomes.net_savings
from volumes
left join decisions on volumes.month_start = decisions.month_start
left join declines on volumes.month_start = declines.month_start
-- The mature days of a month do not speak for it once frauds are known in its young ones.
left join decisions as outcomes on volumes.month_start = outcomes.month_start and outcomes.young_frauds = 0
