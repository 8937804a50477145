with

volumes as (
    select
        cast(date_trunc('month', occurred_local_at) as date) as month_start,
        bool_and(is_mature) as is_mature,
        count(*) as transactions,
        sum(amount) as amount,
        {{ count_where('is_mature and is_fraud is not null') }} as labelled,
        sum(case when is_mature and is_fraud is not null then amount end) as labelled_amount,
        {{ count_where('is_mature and is_fraud') }} as frauds,
        sum(case when is_mature and is_fraud then amount else 0 end) as fraud_amount
    from {{ ref('labelled_transactions') }}
    group by cast(date_trunc('month', occurred_local_at) as date)
),

outcomes as (
    select
        cast(date_trunc('month', occurred_on) as date) as month_start,
        {% for name in [
            'transactions', 'reviewed', 'declined', 'frauds_caught', 'frauds_missed', 'false_alarms',
        ] %}
            cast(sum({{ name }}) as bigint) as {{ name }},
        {% endfor %}
        sum(fraud_amount_stopped) as fraud_amount_stopped,
        sum(fraud_amount_lost) as fraud_amount_lost,
        sum(total_cost) as total_cost,
        sum(net_savings) as net_savings
    from {{ ref('daily_performance') }}
    group by cast(date_trunc('month', occurred_on) as date)
)

select
    volumes.month_start,
    volumes.is_mature,
    {{ layout().is_simulated | lower }} as is_simulated,
    volumes.transactions,
    volumes.amount,
    case when volumes.labelled > 0 then volumes.frauds end as frauds,
    case when volumes.labelled > 0 then volumes.fraud_amount end as fraud_amount,
    {{ ratio('volumes.frauds', 'volumes.labelled') }} as fraud_rate,
    10000 * {{ ratio('volumes.fraud_amount', 'volumes.labelled_amount') }} as fraud_basis_points,
    coalesce(outcomes.transactions, 0) as test_and_live_transactions,
    outcomes.reviewed,
    outcomes.declined,
    {{ ratio('outcomes.reviewed + outcomes.declined', 'outcomes.transactions') }} as alert_rate,
    outcomes.frauds_caught,
    outcomes.frauds_missed,
    outcomes.false_alarms,
    {{ ratio('outcomes.frauds_caught', 'outcomes.frauds_caught + outcomes.false_alarms') }} as alert_precision,
    {{ ratio('outcomes.frauds_caught', 'outcomes.frauds_caught + outcomes.frauds_missed') }} as fraud_recall,
    outcomes.fraud_amount_stopped,
    outcomes.fraud_amount_lost,
    outcomes.total_cost,
    outcomes.net_savings
from volumes
left join outcomes on volumes.month_start = outcomes.month_start
